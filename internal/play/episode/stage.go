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
	reset := e.Stage().ResetAtEnd && e.stage+1 < len(e.Task.Stages)
	return e.enter(e.stage+1, reset, events)
}

func (e *Episode) enter(index int, reset bool, events []Event) ([]Event, error) {
	e.stage = index
	e.progress = progress{}
	if err := e.backend.Enter(index, reset); err != nil {
		return events, err
	}
	stage := e.Stage()
	if stage == nil {
		return append(events, Event{Kind: Finished, Stage: index}), nil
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
	e.setBudget(stage, !e.config.Uncounted)
	return append(events, event), nil
}

// setBudget gives a stage its budget. A FromSolution target takes a trial run, which is made only if counted is set.
func (e *Episode) setBudget(stage *scenario.Stage, counted bool) {
	target := stage.TargetCalls
	if target == scenario.FromSolution && !counted {
		target = MaxSteps
	} else if target == scenario.FromSolution {
		target = e.countSolution()
	}
	e.budget = Budget{Target: target, Max: stage.Budget(target), State: Optimal}
}

// countSolution plays the stage's solution on a copy, with no fault and the built-in planner.
func (e *Episode) countSolution() int {
	c := e.Alone()
	c.budget.Max = MaxSteps
	if s, ok := c.backend.(*simulator); ok {
		s.rehearse()
	}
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

func (e *Episode) shownGoals(goals []GoalStatus) []GoalStatus {
	for i := range goals {
		goals[i].Reason = e.config.Vocabulary.Text(goals[i].Reason)
	}
	return goals
}

// lose fails the stage with the reward -1. The cause is in the agent's words.
func (e *Episode) lose(r *Round, end End, cause string) {
	e.failure = cause
	e.lostBy = end
	r.Scored = true
	r.Reward = -1
	r.Failure = cause
	r.Budget = e.budget
}

// score judges the stage after a batch of calls.
func (e *Episode) score(r *Round, ran Ran) (err error) {
	if e.unjudged {
		return nil
	}
	needed := 0
	if !e.Stage().IsText() && !e.reporting {
		needed = 1
		r.Scored = ran.Started > 0
		if r.Scored {
			r.Reward, r.Goals, err = e.backend.Judge()
			if err != nil {
				return err
			}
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
		failed := slices.IndexFunc(r.Goals, func(g GoalStatus) bool { return g.Reward < 0 })
		e.lose(r, GoalFailed, r.Goals[failed].Reason)
	case r.Reward > 0:
		r.Events, err = e.pass(nil, ran.MayCarry)
		for _, event := range r.Events {
			if event.Kind == Carried { // the batch did that stage's work too, so two robots at once are not wasteful
				r.Budget.Target += max(1, e.Task.Stages[event.Stage].TargetCalls)
				r.Budget.Max = max(r.Budget.Max, r.Budget.Target)
				r.Budget.assess(needed)
			}
		}
	case e.budget.State == Exceeded:
		e.lostBy = BudgetSpent
		e.failure = fmt.Sprintf("the budget of %d calls is spent", e.budget.Max)
		if e.budget.Max == 1 {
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
		if reward, _, err := e.backend.Judge(); err != nil || reward < 1 {
			return events, err
		}
		events[first].Kind = Carried
	}
}
