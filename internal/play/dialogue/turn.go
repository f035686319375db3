// Package dialogue turns an episode into the conversation that an agent sees: the system prompt, the tools and the messages.
// Every command that talks to a model, or writes data to train one, goes through it, so the two cannot drift apart.
package dialogue

import (
	"cmp"
	"encoding/json"
)

// GoOn is said to an agent when a stage has no instruction, and it has no results to hear.
const GoOn = "Go on."

// Turn is what an agent is told: the results of its last calls, the user's next words, or both.
type Turn struct {
	Results     []Result            `json:"results,omitempty"` // in the order of the calls
	Instruction string              `json:"instruction,omitempty"`
	Tools       []Tool              `json:"tools,omitempty"`
	Robots      []string            `json:"robots,omitempty"`
	Attributes  map[string][]string `json:"attributes,omitempty"`
	// Holding says that an interruption holds a skill, which an empty reply resumes.
	Holding bool `json:"-"`
	// Held are the calls of those skills.
	Held []Call `json:"-"`
	// Question says that the instruction asks for words alone.
	Question bool `json:"-"`
	// Solution gives the author's own next step. Only the oracle calls it.
	Solution func() (Reply, error) `json:"-"`
}

// Tool is something that a robot can be told to do.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"` // the JSON Schema of its arguments
}

// Reply is an agent's decision: words, calls, or both.
type Reply struct {
	Say   string
	Calls []Call
}

// Call asks a robot to use a tool.
type Call struct {
	Robot string         `json:"robot,omitempty"`
	Tool  string         `json:"tool"`
	Args  map[string]any `json:"args"`
}

// Result is how a call ended.
type Result struct {
	Call    Call   `json:"call"`
	OK      bool   `json:"ok"`
	Message string `json:"message"`
	// NotRun says that the reply was stopped before this call, which cost nothing. Message says why.
	NotRun bool `json:"not_run,omitempty"`
	// Pictures are what the call's cameras saw.
	Pictures []Picture `json:"-"`
}

const notRun = "This call was not run"

// String is the result as an agent reads it.
func (r Result) String() string {
	if r.NotRun {
		return notRun + ": " + r.Message
	}
	if r.OK {
		return cmp.Or(r.Message, "done")
	}
	return "failed: " + r.Message
}
