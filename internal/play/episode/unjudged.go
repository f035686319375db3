package episode

import (
	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/scenario"
)

// Unjudged returns a clone that stays in the present action stage whatever is called: no goal is judged and no budget runs out.
// It shows what calls would do to the world if the stage did not end first. [Episode.Judge] still works on it.
func (e *Episode) Unjudged() *Episode {
	c := e.Clone()
	c.unjudged = true
	return c
}

// JudgeGoal returns what any goal says of the present state, whichever stage it belongs to. Only the simulator can.
func (e *Episode) JudgeGoal(goal *scenario.Goal) (verdict scenario.Verdict, err error) {
	defer source.Catch(&err)
	if _, ok := e.backend.(*simulator); !ok || goal.Judge == nil {
		return verdict, ErrUnsupported
	}
	return goal.Judge(e.View()), nil
}
