// Package analysis is the interface between the driver of the checks and the rules. It takes after golang.org/x/tools/go/analysis.
//
// A [Rule] is one thing that can be wrong. An [Analyzer] declares its rules, and reports on one seed at a time through a [Pass].
// A [Mutator] is an analyzer that only proposes plays, each of which must lose or must win.
// The driver names no rule: the list of checks, the waivers and the counts of what was checked all follow from these values.
package analysis

import "github.com/scenarios/scenarios/internal/check/playthrough"

// Check is a group of rules, which --only, --skip and waivers can name together.
type Check struct {
	Name, Doc string
	// Idle says why a component may give it nothing to look at.
	Idle string
	// Robust says that its findings hold even where state leaks between episodes.
	Robust bool
	// Misses, if set, says whether it had any use for the stages that a run did not reach. Nil means that it had.
	Misses func(*playthrough.Run) bool
}

// Severity says whether a finding fails the run.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning" // fails only a strict run
	// ErrorUnlessGuessed is for a rule only. Its findings are errors, but for those that rest on a guess.
	ErrorUnlessGuessed Severity = "error or warning"
)

// Needs is a set of things that a rule cannot do without. The zero value needs only the task.
type Needs uint8

// What a rule may need.
const (
	World     Needs = 1 << iota // a playthrough
	Solutions                   // the author's own ways
	Roles                       // goals that say what they read
	Simulator                   // our simulator: its geometry, cut motions, previews and forced faults
	Python                      // a Python provider. Such a rule is left out of a Go provider's report
)

// Lacking says what is missing, for a rule that is not checked.
func (n Needs) Lacking() string {
	switch {
	case n&World != 0:
		return "it needs a world, and no seed was played"
	case n&Solutions != 0:
		return "it needs the author's solutions"
	case n&Roles != 0:
		return "it needs the roles of goals"
	}
	return "it needs the simulator"
}

// Reach is how much a finding makes untrustworthy.
type Reach int

// The reaches.
const (
	ItsStage     Reach = iota
	LaterStages        // it also explains what it explains on the stages after it
	ItsSeed            // the seed gets no further checks
	ItsComponent       // what other checks find on any seed is dropped, unless they are Robust
)

// Family groups the rules that are symptoms of one mistake. Of a family's findings on one kind of stage, only the plainest is reported.
type Family string

// The families.
const (
	// Meaning is a goal that does not say what the words do.
	Meaning Family = "meaning"
	// Count is a wrong count of calls, which explains nothing else.
	Count Family = "count"
)

// Rule is one thing that can be wrong with a scenario.
type Rule struct {
	Check *Check
	ID    string // with the check's name it gives "check/id"
	Doc   string
	// Idle says why it may have had nothing to try.
	Idle     string
	Severity Severity
	Needs    Needs
	// Deep says that it is costly, and so runs on some seeds only.
	Deep bool
	// ExplainedBy lists the rules whose finding, on the same seed and stage, is the cause of this one's.
	ExplainedBy []*Rule
	Family      Family
	Reach       Reach
}

// String returns "check/id".
func (r *Rule) String() string { return r.Check.Name + "/" + r.ID }

// Analyzer looks for the faults that its rules describe.
type Analyzer struct {
	// Name is unique, and names its notes.
	Name  string
	Rules []*Rule
	// Run looks at one seed, if one of the rules is wanted there. It may be nil.
	Run func(*Pass)
	// Unbuilt, if set, is called in place of Run for a seed whose task could not be built. The Pass then has no playthrough.
	Unbuilt func(*Pass, error)
	// Finish, if set, compares the seeds, from the notes that Run took.
	Finish func(*Summary)
	// MostNotes is how many distinct notes are kept, the earliest first.
	MostNotes int
}
