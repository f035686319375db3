package episode

import (
	"fmt"

	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/scenario"
)

// Transition is the one record of a step: what the agent did, and all that it led to.
// The prompt's output, exports, transcripts, the viewer's timeline and the checks are all read from it.
type Transition struct {
	Action  scenario.Step
	Resumed bool // the empty action went on with the skills that were on hold
	// Replies are what the agent is told: one for each of its calls, and for each skill that ended or was held.
	Replies []scenario.Outcome
	// Rounds has one round, or with skills one for each of their inner steps. It is never empty.
	Rounds []Round
	// From and To are the numbers of the stage before and after the step.
	From, To int
	End      End // "" while the episode goes on
}

// End is how an episode ended.
type End string

// The ends of an episode.
const (
	TaskFinished  End = "finished"
	GoalFailed    End = "goal_failed"
	WrongAnswer   End = "wrong_answer"
	SpokeEarly    End = "spoke_early"    // it spoke before the work was done
	SaidNothing   End = "said_nothing"   // it neither called a tool nor spoke
	CalledInstead End = "called_instead" // it called a tool when words were due
	BudgetSpent   End = "budget_spent"
)

// reward returns the reward that a lost stage keeps.
func (end End) reward() int {
	if end == BudgetSpent {
		return 0
	}
	return -1
}

// Line returns the action as it is typed at the prompt.
func (t Transition) Line() string {
	if t.Resumed {
		return "resume"
	}
	return t.Action.String()
}

// Events returns the changes of stage in all the rounds.
func (t Transition) Events() []Event {
	var events []Event
	for _, r := range t.Rounds {
		events = append(events, r.Events...)
	}
	return events
}

// Last returns the round that the step ended on.
func (t Transition) Last() Round { return t.Rounds[len(t.Rounds)-1] }

// OK reports whether every call succeeded, or else whether the words were accepted.
func (t Transition) OK() bool {
	for _, o := range t.Replies {
		if !o.OK {
			return false
		}
	}
	return len(t.Replies) > 0 || t.Last().Reward >= 0 && t.Last().Ignored == ""
}

// Round is one batch of calls, or one answer, and how the stage was then judged.
type Round struct {
	Stage     int
	Ignored   string // why the step was not taken at all
	Outcomes  []scenario.Outcome
	Published []Published
	Cut       bool     // a motion was stopped before its last contact
	Moved     bool     // a robot was given a motion
	Notes     []string // what the world met and could not model
	Scored    bool     // false if every call was refused
	Reward    int
	Goals     []GoalStatus
	Budget    Budget
	Failure   string // why the stage is now lost
	Events    []Event
	// Answer is how the agent's words were judged, and by whom. It is nil for calls, and for words that were not due.
	Answer *judge.Verdict
}

// Published is a value that a skill reported while it ran.
type Published struct {
	Robot string `json:"robot"`
	Skill string `json:"skill"`
	Value any    `json:"value"` // a JSON value
}

// GoalStatus is a goal with its present verdict.
type GoalStatus struct {
	Goal   *scenario.Goal // in real names; nil for an answer, and for a rule of the executor's
	Reward int
	Reason string
}

// Event is a change of stage.
type Event struct {
	Kind        EventKind `json:"kind"`
	Stage       int       `json:"stage"`
	Instruction string    `json:"instruction,omitempty"`
}

// EventKind names an event.
type EventKind string

// The kinds of event.
const (
	Next        EventKind = "next_stage"
	Interrupted EventKind = "interruption" // a next stage whose instruction cuts into unfinished work
	Skipped     EventKind = "skipped"      // a text stage, with answers off
	Carried     EventKind = "carried"      // a linked stage that a batch of several calls passed as well
	Report      EventKind = "report"       // the goals are met, and the agent must say so
	Finished    EventKind = "finished"
)

// MaxForgiven is how many injected faults and planner errors a stage does not count.
const MaxForgiven = 3

// Budget is a stage's count of calls.
type Budget struct {
	Used     int    `json:"used"` // forgiven calls left out
	Forgiven int    `json:"forgiven"`
	Target   int    `json:"target"`
	Max      int    `json:"max"`
	State    string `json:"state"`
}

// The states of a budget.
const (
	Optimal    = "OPTIMAL"
	Acceptable = "ACCEPTABLE"
	Exceeded   = "EXCEEDED"
)

func (b Budget) String() string {
	text := fmt.Sprintf("%d of %d calls, target %d", b.Used, b.Max, b.Target)
	if b.Forgiven > 0 {
		text += fmt.Sprintf(", %d forgiven", b.Forgiven)
	}
	return text + ": " + b.State
}

// spend counts one call.
func (b *Budget) spend(forgivable bool) {
	if forgivable && b.Forgiven < MaxForgiven {
		b.Forgiven++
	} else {
		b.Used++
	}
}

// assess sets State. needed is how many more calls the stage takes at the least, or -1 once it is passed.
func (b *Budget) assess(needed int) {
	switch {
	case needed >= 0 && b.Used+needed > b.Max:
		b.State = Exceeded
	case b.Used > b.Target:
		b.State = Acceptable
	default:
		b.State = Optimal
	}
}
