package analysis

import (
	"encoding/json"
	"fmt"

	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

// Pass is what an analyzer is given for one seed.
type Pass struct {
	*playthrough.Run
	Output
	Component play.Component
	Case      play.Case
	// Deep says that the seed gets the costly rules, and Thorough that searches get more calls.
	Deep, Thorough bool
	// SearchCalls is the most calls that a search for a way may make.
	SearchCalls int
	// Built is the task's hash from before it was played, and Drew says whether its builder used its stream.
	Built uint64
	Drew  bool
	// Eligible holds the index of each request that had weight while the task was sampled.
	Eligible map[int]bool
	// Build builds a Case of the component afresh. watch, if not nil, sees the sampling.
	Build func(c play.Case, watch func(requests.Event)) (*play.Game, error)
	// Wants reports whether a rule is to be checked on this seed. A report of one that is not is dropped.
	Wants func(*Rule) bool
	// Replayed has the Python tools that earlier seeds have replayed on PhysX. It is nil while seeds are checked apart from each other.
	Replayed map[string]bool
	// Rules are all the rules that there are.
	Rules []*Rule
}

// Summary is what an analyzer is given once all the seeds are done.
type Summary struct {
	Output
	Component play.Component
	// Seeds is how many there were, and Unbuilt how many of them could not be built or met a failure of the author's code.
	Seeds, Unbuilt int
	Notes          []Note
	// Replay plays a seed again. It returns nil if the seed cannot be built.
	Replay func(task int) *playthrough.Run
}

// Note is something that an analyzer has kept from a seed.
type Note struct {
	Task int             `json:"task"` // the first that gave it
	Data json.RawMessage `json:"data"`
}

// Notes yields the summary's notes as the type in which they were taken, each with its task.
func Notes[T any](s *Summary) func(yield func(task int, note T) bool) {
	return func(yield func(int, T) bool) {
		for _, note := range s.Notes {
			var value T
			if json.Unmarshal(note.Data, &value) == nil && !yield(note.Task, value) {
				return
			}
		}
	}
}

// Output is what an analyzer has reported. The driver reads it.
type Output struct {
	Diagnostics []Diagnostic
	Gaps        []Gap
	Plays       map[*Rule]int
	Kept        []json.RawMessage
	Searches    map[string]int
}

// Gap is something that a rule could not look at.
type Gap struct {
	Rule   *Rule
	Reason string
}

// Report records a finding.
func (o *Output) Report(d Diagnostic) { o.Diagnostics = append(o.Diagnostics, d) }

// Gap records something that a rule could not look at.
func (o *Output) Gap(rule *Rule, reason string) { o.Gaps = append(o.Gaps, Gap{rule, reason}) }

// Tried counts the plays that a rule has made, or the things that it has looked at. A rule with none is reported as not checked.
func (o *Output) Tried(rule *Rule, n int) {
	if o.Plays == nil {
		o.Plays = map[*Rule]int{}
	}
	o.Plays[rule] += n
}

// Note keeps a value, which must be plain data, for the analyzer's Finish.
func (o *Output) Note(value any) {
	data, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("a note must be plain data: %v", err))
	}
	o.Kept = append(o.Kept, data)
}

// Diagnostic is a finding on one seed.
type Diagnostic struct {
	Rule    *Rule
	Message string
	// Guess says that it rests on a guess, such as one from the words, and so is at most a warning.
	Guess bool

	// Stage is where it shows, or nil for the task as a whole. Request and StageName say the same where there is no stage to point at.
	Stage              *playthrough.Stage
	Request, StageName string
	// Site is the tool or line at fault, for a cause that is the same on whichever stage it strikes.
	Site string
	// Root, if set, makes it one finding with all others of its provider that have the same, whatever their rule.
	Root string
	// Culprit is what is at fault, if that is known better than the stage.
	Culprit Located

	Script Script
	// Seeds is how many show it, in a report from Finish. 0 means all.
	Seeds int
}

// Located is a goal, a solution, a tool or anything else that knows its place in the author's code.
type Located interface {
	Source() (file string, line int)
}

// Line is a place in the author's code.
type Line struct {
	File string
	Line int
}

// Source returns the place.
func (l Line) Source() (string, int) { return l.File, l.Line }

// Script is what to type to see a finding. The driver puts the steps that lead to From before it.
type Script struct {
	From     *playthrough.Stage // nil for the start of the task
	Moves    []Move
	Commands []string // after the moves
	// Until, if positive, is the stage that the moves wrongly reach. The moves that are not needed for that are dropped.
	Until int
	// Expect is the last line, which fails until the fault is mended. Without it, the script ends by running the rule again.
	Expect     string
	Force      *episode.Force
	Randomized bool
	Physics    bool // it shows only on PhysX
}

// At returns the script that enters a stage and runs the commands.
func At(s *playthrough.Stage, commands ...string) Script { return Script{From: s, Commands: commands} }

// Expecting returns the script with this expectation as its last line.
func (s Script) Expecting(format string, args ...any) Script {
	s.Expect = "expect " + fmt.Sprintf(format, args...)
	return s
}

// Playing returns the script that enters a stage and takes the steps.
func Playing(s *playthrough.Stage, steps ...scenario.Step) Script {
	return Script{From: s, Moves: Mutants(steps...)}
}

// Winning returns the script of steps that meet one stage's goals and should not.
func Winning(s *playthrough.Stage, steps ...scenario.Step) Script {
	script := Playing(s, steps...)
	if s.Report && s.Passed {
		script.Moves = append(script.Moves, Move{Step: s.Steps[len(s.Steps)-1].Action})
	}
	script.Until = s.Index + 1
	return script
}

// Replaying returns the script that plays a stage as it was played.
func Replaying(s *playthrough.Stage) Script { return Script{From: s, Moves: Recorded(s.Steps)} }

// Searched counts a search by why it stopped, so that the report can say how far the explorer got.
func (o *Output) Searched(outcome explore.Outcome) {
	if o.Searches == nil {
		o.Searches = map[string]int{}
	}
	why := string(outcome.Stop)
	if outcome.Stop == explore.Exhausted && outcome.Guessed != "" {
		why = "it tried every call that it could guess"
	}
	o.Searches[why]++
}
