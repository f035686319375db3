package episode

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/scenario"
)

const (
	// looksBeforeReport is how many sensing calls an agent may make between meeting the goals and saying so.
	looksBeforeReport = 3
	// MaxSteps is the most steps that a solution may take in one stage, whatever its budget.
	MaxSteps = 1000
)

// leave ends the present stage and enters the next.
func (e *Episode) leave(events []Event) ([]Event, error) {
	if e.probing {
		e.stage = len(e.Task.Stages)
		return events, nil
	}
	if e.Stage().ResetAtEnd && e.stage+1 < len(e.Task.Stages) {
		e.world = e.reset.Clone()
	}
	return e.enter(e.stage+1, events)
}

func (e *Episode) enter(index int, events []Event) ([]Event, error) {
	e.stage, e.progress = index, progress{logStart: len(e.log)}
	stage := e.Stage()
	if stage == nil {
		return append(events, Event{Kind: Finished, Stage: index}), nil
	}
	if stage.OnEntry != nil {
		if err := e.edit(stage.OnEntry(e.View())); err != nil {
			return events, &SpawnError{fmt.Errorf("stage %d (%s): OnEntry: %w", index, stage.Name, err)}
		}
	}
	event := Event{Next, index, e.config.Vocabulary.Text(stage.Instruction)}
	if stage.IsText() && !e.config.Answers {
		event.Kind = Skipped
		return e.leave(append(events, event))
	}
	if index > 0 && stage.Instruction != "" && stage.Linked {
		if before := &e.Task.Stages[index-1]; !before.IsText() && !before.Report {
			event.Kind = Interrupted
		}
	}
	e.setBudget(stage)
	e.drawFault(stage)
	return append(events, event), nil
}

func (e *Episode) setBudget(stage *scenario.Stage) {
	target := stage.TargetCalls
	if target == scenario.FromSolution && e.config.Uncounted {
		target = MaxSteps
	} else if target == scenario.FromSolution {
		target = e.countSolution()
	}
	e.budget = Budget{Target: target, Max: stage.Budget(target), State: Optimal}
}

// countSolution plays the stage's solution on a copy, with no fault and the built-in planner.
func (e *Episode) countSolution() int {
	c := e.Alone()
	c.config.Planner, c.budget.Max = nil, MaxSteps
	for !c.Over() && !c.reporting {
		step, ok := c.hint()
		if !ok || len(step.Calls) == 0 {
			break
		}
		if _, err := c.Do(step); err != nil {
			break // the real run meets the same error, and reports it
		}
	}
	return c.budget.Used
}

// Alone returns a clone that is finished as soon as it passes the present stage, with the world left as the stage left it.
func (e *Episode) Alone() *Episode {
	c := e.Clone()
	c.probing = true
	return c
}

// judge returns the present stage's reward and verdicts, in real names.
func (e *Episode) judge() (int, []GoalStatus) {
	stage, v := e.Stage(), e.View()
	reward, goals := 1, make([]GoalStatus, len(stage.Goals))
	for i := range stage.Goals {
		verdict := stage.Goals[i].Judge(v)
		goals[i] = GoalStatus{&stage.Goals[i], max(-1, min(1, verdict.Reward)), verdict.Reason}
		reward = min(reward, goals[i].Reward)
	}
	if i := slices.IndexFunc(v.StageLog, func(entry scenario.Entry) bool { return entry.Attribute != "" }); i >= 0 && !stage.EditsAttributes {
		entry := v.StageLog[i]
		return -1, append(goals, GoalStatus{nil, -1, fmt.Sprintf("%s changed %s in %s, which this stage does not ask for", entry.Robot, entry.Value, entry.Attribute)})
	}
	return reward, goals
}

func (e *Episode) shownGoals(goals []GoalStatus) []GoalStatus {
	for i := range goals {
		goals[i].Reason = e.config.Vocabulary.Text(goals[i].Reason)
	}
	return goals
}

// lose fails the stage with the reward -1. The cause is in the agent's words.
func (e *Episode) lose(r *Round, cause string) {
	e.failure, e.lostWith = cause, -1
	r.Scored, r.Reward, r.Failure, r.Budget = true, -1, cause, e.budget
}

// score judges the stage after a batch of calls, of which so many started.
func (e *Episode) score(r *Round, started int) (err error) {
	needed := 0
	if !e.Stage().IsText() && !e.reporting {
		needed = 1
		if r.Scored = started > 0; r.Scored {
			r.Reward, r.Goals = e.judge()
			r.Goals = e.shownGoals(r.Goals)
		}
	}
	if r.Reward == 1 {
		needed = -1
	}
	e.budget.assess(needed)
	r.Budget = e.budget
	switch {
	case r.Reward < 0:
		e.lose(r, r.Goals[slices.IndexFunc(r.Goals, func(g GoalStatus) bool { return g.Reward < 0 })].Reason)
	case r.Reward > 0:
		r.Events, err = e.pass(nil, started > 1)
		for _, event := range r.Events {
			if event.Kind == Carried { // the batch did that stage's work too, so two robots at once are not wasteful
				r.Budget.Target += max(1, e.Task.Stages[event.Stage].TargetCalls)
				r.Budget.Max = max(r.Budget.Max, r.Budget.Target)
				r.Budget.assess(needed)
			}
		}
	case e.budget.State == Exceeded:
		if e.failure = fmt.Sprintf("the budget of %d calls is spent", e.budget.Max); e.budget.Max == 1 {
			e.failure = "the budget of 1 call is spent"
		}
		r.Failure = e.failure
	}
	return err
}

// pass moves on from a stage whose goals are met. After a batch, it also passes the linked stages that already hold.
func (e *Episode) pass(events []Event, batch bool) ([]Event, error) {
	for {
		if e.Stage().Report && e.config.Answers {
			e.reporting = true
			e.budget.Max = max(e.budget.Max, e.budget.Used+looksBeforeReport)
			return append(events, Event{Kind: Report, Stage: e.stage}), nil
		}
		first := len(events)
		var err error
		if events, err = e.leave(events); err != nil || !batch || e.Finished() {
			return events, err
		}
		if stage := e.Stage(); len(events) > first+1 || stage.Instruction != "" || stage.IsText() {
			return events, nil
		}
		if reward, _ := e.judge(); reward < 1 {
			return events, nil
		}
		events[first].Kind = Carried
	}
}

// answer judges the agent's words.
func (e *Episode) answer(r *Round, said string) (err error) {
	stage := e.Stage()
	if !stage.IsText() && !e.reporting {
		cause := "the agent spoke before the work was done"
		if said == "" {
			cause = "the agent neither called a tool nor spoke"
		}
		e.lose(r, cause)
		return nil
	}
	verdict := e.expected().Judge(said)
	r.Goals = []GoalStatus{{nil, verdict.Reward, verdict.Reason}}
	if verdict.Reward < 1 {
		e.lose(r, verdict.Reason)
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
