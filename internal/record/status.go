package record

import "slices"

// Verdict is how a goal or a call stands.
type Verdict int

// The verdicts, which are also the rewards.
const (
	Failed  Verdict = -1
	Pending Verdict = 0
	Met     Verdict = 1
)

// Goal is one of a stage's goals, with the bodies that it reads.
type Goal struct {
	Name, Reason             string
	Verdict                  Verdict
	Subjects, Places, Guards []string
}

// Reads reports whether the goal names a body in any role.
func (g Goal) Reads(body string) bool {
	return slices.Contains(g.Subjects, body) || slices.Contains(g.Places, body) || slices.Contains(g.Guards, body)
}

// Stage is one of a task's stages.
type Stage struct {
	Name    string
	Skipped bool // it waits for words, which this run does not judge
}

// Attribute is a named list that the agent is shown.
type Attribute struct {
	Name   string
	Values []string
}

// MaxLog is how many of the log's entries a Status keeps.
const MaxLog = 8

// MaxLines is how many lines of the dialogue a Status keeps.
const MaxLines = 100

// Status is what the panels show of one environment. It never changes once recorded.
type Status struct {
	Instruction string
	Stages      []Stage
	Stage       int // an index into Stages
	Finished    bool
	Advanced    bool   // Reward was won by the stage before
	Failure     string // why the stage cannot go on, or ""
	Reward      Verdict
	Goals       []Goal

	Calls, TargetCalls, MaxCalls int

	Log        []string // the last MaxLog entries
	Logged     int      // how many there are in all
	Faults     []string
	Attributes []Attribute

	Conversation    Conversation
	HasConversation bool // the task says more than one instruction, now or later
}
