package episode

import (
	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/scenario"
)

// Backend is the world below the executor: it runs tools and judges goals. The executor keeps stages, budgets, answers and skills.
// All that a backend takes and returns is in real names. An error from it is a fault in the author's code.
type Backend interface {
	// Clone returns a backend that goes on by itself from here.
	Clone() Backend
	// Enter begins a stage: it puts the world back if reset is set, makes the stage's transition, and draws its fault.
	// A stage past the last one ends the task.
	Enter(stage int, reset bool) error
	// Round plans, moves and verifies the calls of a batch that are not yet refused, and fills in their outcomes.
	Round(batch Batch) (Ran, error)
	// Judge returns the present stage's reward and the verdicts behind it.
	Judge() (int, []GoalStatus, error)
	// View returns the bodies, the attributes, the log and the stage's outcomes.
	View() scenario.View
	// Faults describes the injected faults that are in force.
	Faults() []ActiveFault
	// Key sums up the state, but for the stage's number; grain is as for [sim.World.Key].
	Key(grain float64) uint64
	// Settle lets time pass until nothing moves, and reports whether anything did.
	Settle() (bool, error)
	// Picture returns what there is to draw. With an error it returns an empty scene.
	Picture() (frame.Frame, error)
}

// Forcer is a backend that can make a chosen fault strike.
type Forcer interface {
	// Force replaces the fault of the stage that was just entered. It reports false if that fault finds nothing to strike.
	Force(fault int) (bool, error)
}

// Previewer is a backend that can say what a call would do without doing it.
type Previewer interface {
	// Preview returns the tool's plan, or its refusal.
	Preview(call scenario.Call) (scenario.Plan, error)
}

// Batch is the calls that run together in one round.
type Batch struct {
	Calls []*Attempt
	Spent int  // the calls that the stage has had before these, forgiven ones too
	Cut   bool // stop each motion before its last push, grasp or release
	// Watch, if set, sees the world after every tick of motion.
	Watch func(frame.Frame)
}

// Attempt is one call of a batch, and how it went.
type Attempt struct {
	scenario.Outcome
	Refusal       error // why the tool refused the call, if it did
	PlannerFailed bool  // the motion planner gave no answer, which is forgiven
}

// Refuse ends the attempt before it has started.
func (a *Attempt) Refuse(reason error) {
	a.Refused = true
	a.Refusal = reason
	a.Message = reason.Error()
}

// Ran is what a backend says of a round as a whole.
type Ran struct {
	Started int  // how many calls got past their plan and the faults
	Cut     bool // a motion was stopped before its last contact
}

// ActiveFault is an injected fault that is in force.
type ActiveFault struct {
	Name    string
	Targets []string
	Struck  int // how often it has struck, or -1 if the backend cannot tell
}
