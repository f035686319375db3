package episode

import "slices"

// round runs one batch on the backend, spends the budget and scores the stage.
func (e *Episode) round(r *Round, calls []pending, cut bool) error {
	if cause := e.forbidden(calls); cause != "" {
		for i := range calls {
			calls[i].refuse(cause, true)
			r.Outcomes = append(r.Outcomes, e.show(&calls[i]))
			e.budget.spend(false)
		}
		e.budget.assess(0)
		e.lose(r, CalledInstead, cause)
		return nil
	}
	batch := Batch{Calls: make([]*Attempt, len(calls)), Spent: e.budget.Used + e.budget.Forgiven, Cut: cut, Watch: e.Watch}
	for i := range calls {
		batch.Calls[i] = &calls[i].Attempt
	}
	ran, err := e.backend.Round(batch)
	if err != nil {
		return err
	}
	r.Cut = ran.Cut
	r.Moved = ran.Moved
	r.Notes = e.config.Vocabulary.List(ran.Notes)
	for i := range calls {
		p := &calls[i]
		if p.Refusal != nil {
			e.refuseFor(p, p.Refusal)
		}
		e.budget.spend(p.Fault != "" || p.PlannerFailed)
		r.Outcomes = append(r.Outcomes, e.show(p))
	}
	if ran.Loses != "" {
		e.budget.assess(0)
		e.lose(r, GoalFailed, ran.Loses)
		return nil
	}
	return e.score(r, ran)
}

// forbidden returns why the calls lose a stage that waits for words, or "".
func (e *Episode) forbidden(calls []pending) string {
	stage := e.Stage()
	if !stage.IsText() && !e.reporting {
		return ""
	}
	for i := range calls {
		name := calls[i].Call.Tool
		if tool := e.Task.Env.Tool(name); e.reporting && (tool == nil || !tool.Senses) {
			return "the work is done, and the user waits to be told so, not for " + calls[i].shown.Tool
		}
		if !e.reporting && !slices.Contains(stage.Lookups, name) {
			return "the user waits for an answer, not for " + calls[i].shown.Tool
		}
	}
	return ""
}
