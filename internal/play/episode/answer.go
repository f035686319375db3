package episode

import "github.com/scenarios/scenarios/scenario"

// answer judges the agent's words.
func (e *Episode) answer(r *Round, said string) (err error) {
	stage := e.Stage()
	if !stage.IsText() && !e.reporting {
		if said == "" {
			e.lose(r, SaidNothing, "the agent neither called a tool nor spoke")
		} else {
			e.lose(r, SpokeEarly, "the agent spoke before the work was done")
		}
		return nil
	}
	verdict := e.expected().Judge(said)
	r.Goals = []GoalStatus{{nil, verdict.Reward, verdict.Reason}}
	if verdict.Reward < 1 {
		e.lose(r, WrongAnswer, verdict.Reason)
		return nil
	}
	r.Scored, r.Reward = true, 1
	r.Events, err = e.leave(nil)
	return err
}

// expected returns the answer that is due, in the agent's words.
func (e *Episode) expected() scenario.Answer {
	if e.reporting {
		return scenario.Answer{Kind: scenario.KindAcknowledge}
	}
	a := e.Stage().Answer
	a.Want, a.Among = e.config.Vocabulary.List(a.Want), e.config.Vocabulary.List(a.Among)
	return a
}
