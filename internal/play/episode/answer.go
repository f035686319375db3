package episode

import (
	"slices"

	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/scenario"
)

// answer judges the agent's words. After an error that wraps [judge.ErrModel] the episode is as it was.
func (e *Episode) answer(r *Round, said string) error {
	if !e.Stage().IsText() && !e.reporting {
		if said == "" {
			e.lose(r, SaidNothing, "the agent neither called a tool nor spoke")
		} else {
			e.lose(r, SpokeEarly, "the agent spoke before the work was done")
		}
		return nil
	}
	verdict, err := e.config.Panel.Decide(e.stage, e.question(), said, func() judge.Verdict {
		voice := e.config.Vocabulary
		own := e.Stage().Answer.Function(e.View(), voice.RealText(said))
		return judge.OfReward(own.Reward, voice.Text(own.Reason))
	})
	if err != nil {
		return err
	}
	r.Answer = &verdict
	if !verdict.Passed {
		r.Goals = []GoalStatus{{Reward: -1, Reason: verdict.String()}}
		e.lose(r, WrongAnswer, verdict.String())
		return nil
	}
	r.Goals = []GoalStatus{{Reward: 1, Reason: verdict.String()}}
	r.Scored = true
	r.Reward = 1
	r.Events, err = e.leave(nil)
	return err
}

// expected returns the answer that is due, in the agent's words.
func (e *Episode) expected() scenario.Answer {
	if e.reporting {
		return scenario.Answer{Kind: scenario.KindAcknowledge}
	}
	voice := e.config.Vocabulary
	a := e.Stage().Answer
	a.Want = voice.List(a.Want)
	a.Among = voice.List(a.Among)
	a.Reason = voice.Text(a.Reason)
	a.Rubric = voice.Text(a.Rubric)
	if voice != nil && a.Spellings != nil {
		// The other spellings of a name that has been renamed are not spellings of its alias.
		kept := map[string][]string{}
		for name, spellings := range a.Spellings {
			if voice.Text(name) == name {
				kept[name] = spellings
			}
		}
		a.Spellings = kept
	}
	return a
}

// question returns all that a judge is told of the words that are due, in the agent's words.
func (e *Episode) question() judge.Question {
	a := e.expected()
	q := judge.Question{Kind: judge.Kind(a.Kind), Want: a.Want, Among: a.Among, Spellings: a.Spellings, Reason: a.Reason, Rubric: a.Rubric}
	if e.reporting {
		q.Kind = judge.Report
	}
	voice := e.config.Vocabulary
	q.Context = slices.Concat(e.Memory(), e.standingRules())
	for _, stage := range e.Task.Stages[e.interactionStart() : e.stage+1] {
		if stage.Instruction == "" {
			continue
		}
		if q.Instruction != "" {
			q.Context = append(q.Context, q.Instruction)
		}
		q.Instruction = voice.Text(stage.Instruction)
	}
	return q
}

// standingRules returns the rules that are in force, in the agent's words.
func (e *Episode) standingRules() []string {
	var rules []string
	for _, rule := range e.Stage().Rules {
		rule.Pending = false // that is the sampler's note, and no part of the rule
		rules = append(rules, e.config.Vocabulary.Text(rule.String()))
	}
	return rules
}

// interactionStart returns the number of the stage that opened the present interaction.
func (e *Episode) interactionStart() int {
	first := e.stage
	for first > 0 && e.Task.Stages[first].Continues() {
		first--
	}
	return first
}

// VerdictLine returns the line that a script needs before this step to repeat it with no model, or "" if no model judged it.
func (t Transition) VerdictLine() string {
	if len(t.Rounds) == 0 {
		return ""
	}
	r := t.Last()
	if r.Answer == nil || r.Answer.By != judge.ByModel {
		return ""
	}
	return judge.Stored{Stage: r.Stage, Outcome: r.Answer.Outcome, Said: t.Action.Say, Reason: r.Answer.Reason}.String()
}
