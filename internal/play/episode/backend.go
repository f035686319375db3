package episode

import (
	"github.com/scenarios/scenarios/internal/base/stream"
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

// Guesser is a backend whose parameters declare no values.
type Guesser interface {
	// Guess returns names that a parameter may take. It proves nothing: some are refused, and others are missing.
	Guess(p scenario.Param) []string
}

// KeyOf adds the attributes and a stage's log to the key of a world.
func KeyOf(world uint64, attributes scenario.Attributes, stageLog []scenario.Entry) uint64 {
	var sum stream.Hash // a map has no order
	for key, values := range attributes {
		list := stream.Hash(0).Text(key)
		for _, value := range values {
			list = list.Text(value)
		}
		sum += list
	}
	h := stream.Hash(world)
	for _, entry := range stageLog {
		h = h.Text(entry.Tool).Text(entry.Robot).Text(entry.Value)
		for _, item := range entry.Items {
			h = h.Text(item)
		}
	}
	return uint64(h.Add(uint64(sum)))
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
	Moved   bool // a robot was given a motion
	// MayCarry lets the round also pass the linked stages that already hold. MAGMA passes one stage a round.
	MayCarry bool
	Loses    string   // why the stage is lost, whatever its goals say
	Notes    []string // what the world met and could not model
}

// ActiveFault is an injected fault that is in force.
type ActiveFault struct {
	Name    string
	Targets []string
	Struck  int // how often it has struck, or -1 if the backend cannot tell
}
