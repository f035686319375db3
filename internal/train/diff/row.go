package diff

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/jsonout"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/dialogue"
)

// rowVersion is the format of the rows that this program reads, of either kind.
const rowVersion = 1

// The kinds of file.
const (
	dialogues = "export"
	records   = "test-requests"
)

// row is what a comparison reads of one line of either kind of file.
type row struct {
	Version  int        `json:"version"`
	Case     *play.Case `json:"case"`
	Requests []struct {
		Request string `json:"request"`
	} `json:"requests"`

	// An export has these.
	Messages []message         `json:"messages"`
	Tools    []json.RawMessage `json:"tools"`

	// A file of test-requests has these.
	Attributes map[string][]string          `json:"attributes"`
	Memory     []string                     `json:"memory"`
	Stages     []map[string]json.RawMessage `json:"stages"`
	Steps      []step                       `json:"steps"`
	Solved     *bool                        `json:"solved"`
	Error      *struct {
		Cause string `json:"cause"`
	} `json:"error"`
}

type message struct {
	Role      string          `json:"role"`
	Content   json.RawMessage `json:"content"`
	ToolCalls []struct {
		Function struct {
			Name      string          `json:"name"`
			Arguments json.RawMessage `json:"arguments"`
		} `json:"function"`
	} `json:"tool_calls"`
}

type step struct {
	Say   string `json:"say"`
	Calls []struct {
		Robot     string          `json:"robot"`
		Tool      string          `json:"tool"`
		Arguments json.RawMessage `json:"arguments"`
		OK        bool            `json:"ok"`
		Message   string          `json:"message"`
	} `json:"calls"`
}

// aspect is one side of a task, as lines of text. Aspects are listed with causes before their effects,
// since a task is counted under the first that differs.
type aspect struct {
	name  string
	lines []string
	// unknown says that the row does not tell, so the aspect is not compared.
	unknown bool
	// play says that the aspect belongs to the solution, and not to the task.
	play bool
}

func parseRow(line []byte) (*row, error) {
	r := new(row)
	if err := json.Unmarshal(line, r); err != nil {
		return nil, fmt.Errorf("it is not a row of export or of test-requests --out: %w", err)
	}
	switch {
	case r.Case == nil || r.Messages == nil && r.Stages == nil:
		return nil, errors.New(`it is not a row of export or of test-requests --out, which has "case" and either "messages" or "stages"`)
	case r.Version != rowVersion:
		return nil, fmt.Errorf("it has version %d, and this program reads version %d", r.Version, rowVersion)
	}
	return r, nil
}

func (r *row) kind() string {
	if r.Messages != nil {
		return dialogues
	}
	return records
}

func (r *row) aspects() []aspect {
	var requests []string
	for _, draw := range r.Requests {
		requests = append(requests, draw.Request)
	}
	all := []aspect{{name: "requests", lines: requests}}
	if r.kind() == dialogues {
		return append(all, r.dialogueAspects()...)
	}
	return append(all, r.recordAspects()...)
}

// fingerprintAspect stands for what a row does not spell out, such as the goals of an exported dialogue.
func (r *row) fingerprintAspect(name string) aspect {
	parts := strings.Split(strings.ToLower(r.Case.Fingerprint), "-")
	if len(parts) != len(play.FingerprintParts) {
		return aspect{name: name, unknown: true}
	}
	return aspect{name: name, lines: []string{"fingerprint " + parts[slices.Index(play.FingerprintParts, name)]}}
}

func (r *row) dialogueAspects() []aspect {
	said := map[string][]string{}
	var calls, tools []string
	for _, m := range r.Messages {
		for line := range strings.Lines(m.text()) {
			said[m.Role] = append(said[m.Role], strings.TrimSpace(line))
		}
		for _, call := range m.ToolCalls {
			arguments := call.Function.Arguments
			var text string
			if json.Unmarshal(arguments, &text) == nil { // the openai format has the object as a string
				arguments = []byte(text)
			}
			calls = append(calls, call.Function.Name+" "+canonical(arguments))
		}
	}
	for _, tool := range r.Tools {
		tools = append(tools, canonical(tool))
	}
	return []aspect{
		{name: "tools", lines: tools},
		{name: "system prompt", lines: said["system"]},
		{name: "instructions", lines: slices.DeleteFunc(said["user"], func(line string) bool { return line == dialogue.GoOn })},
		r.fingerprintAspect("instructions"),
		r.fingerprintAspect("tools"),
		r.fingerprintAspect("scene"),
		r.fingerprintAspect("goals"),
		r.fingerprintAspect("budgets and faults"),
		{name: "the solution's calls", lines: calls, play: true},
		{name: "tool results", lines: said["tool"]},
		{name: "the solution's words", lines: said["assistant"], play: true},
	}
}

// text returns a message's words. Pictures are left out, since their pixels differ between processors.
func (m message) text() string {
	var text string
	if json.Unmarshal(m.Content, &text) == nil {
		return text
	}
	var parts []struct {
		Text string `json:"text"`
	}
	_ = json.Unmarshal(m.Content, &parts) // a message with calls may have no content
	for _, part := range parts {
		text += part.Text
	}
	return text
}

func (r *row) recordAspects() []aspect {
	var attributes, calls, results, words []string
	for _, key := range slices.Sorted(maps.Keys(r.Attributes)) {
		attributes = append(attributes, key+": "+strings.Join(r.Attributes[key], ", "))
	}
	for _, s := range r.Steps {
		words = append(words, s.Say)
		for _, call := range s.Calls {
			calls = append(calls, call.Robot+"."+call.Tool+" "+canonical(call.Arguments))
			results = append(results, fmt.Sprintf("%s: ok %t: %s", call.Tool, call.OK, call.Message))
		}
	}
	failure := "no error"
	if r.Error != nil {
		failure = "error: " + r.Error.Cause
	}
	notPlayed := r.Solved == nil
	return []aspect{
		{name: "attributes", lines: attributes},
		{name: "memory", lines: r.Memory},
		{name: "instructions", lines: r.stageLines("instruction", "linked")},
		{name: "goals", lines: r.stageLines("goals", "answer", "lookups", "report", "reset_at_end")},
		{name: "budgets and faults", lines: r.stageLines("target_calls", "max_calls", "faults")},
		{name: "rules", lines: r.stageLines("rules")},
		r.fingerprintAspect("tools"),
		r.fingerprintAspect("scene"),
		r.fingerprintAspect("goals"),
		r.fingerprintAspect("budgets and faults"),
		{name: "errors", lines: []string{failure}},
		{name: "the solution's calls", lines: calls, unknown: notPlayed, play: true},
		{name: "tool results", lines: results, unknown: notPlayed},
		{name: "the solution's words", lines: words, unknown: notPlayed, play: true},
		{name: "the names of stages", lines: r.stageLines("name"), play: true},
	}
}

// stageLines returns a line for each of the keys of each stage.
func (r *row) stageLines(keys ...string) []string {
	var lines []string
	for i, stage := range r.Stages {
		for _, key := range keys {
			lines = append(lines, fmt.Sprintf("stage %d %s: %s", i, key, cmp.Or(canonical(stage[key]), "none")))
		}
	}
	return lines
}

// canonical writes a JSON value with sorted keys and no spaces, so that a file that another program has rewritten compares equal.
func canonical(data json.RawMessage) string {
	var value any
	if json.Unmarshal(data, &value) != nil {
		return string(data)
	}
	text, _ := jsonout.String(value) // it came from JSON
	return text
}
