package runner

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
)

// Agents refuse unknown fields and nulls, so these hold exactly the protocol's fields and no nil map or slice.
type (
	magmaRequest struct {
		ID     string       `json:"request_id"`
		Inputs []magmaInput `json:"inputs"`
	}
	magmaInput struct {
		ID          int              `json:"id"`
		Instruction magmaInstruction `json:"instruction"`
		Tools       []magmaTool      `json:"tools"`
		Attributes  map[string]any   `json:"attributes"`
		Memory      json.RawMessage  `json:"memory"`
		Outputs     int              `json:"num_outputs"`
		Extra       map[string]bool  `json:"extra_keys"`
	}
	magmaInstruction struct {
		Type    string `json:"type"`
		Content string `json:"content"`
	}
	magmaTool struct {
		Name        string `json:"name"`
		Description string `json:"description"`
		// MAGMA-BENCH sends the parameters as arguments. Agents written for our first release read parameters and optional.
		Arguments  map[string]magmaParameter `json:"arguments"`
		Parameters map[string]magmaParameter `json:"parameters"`
		Optional   []string                  `json:"optional,omitempty"`
	}
	magmaParameter struct {
		Description string `json:"description"`
		Type        string `json:"type"`
	}
	magmaCall struct {
		Name      string         `json:"name"`
		Arguments map[string]any `json:"arguments"`
		Robot     string         `json:"target_robot_name,omitempty"`
	}
	magmaCandidate struct {
		RequestID string          `json:"request_id"`
		Source    int             `json:"source_id"`
		Index     int             `json:"candidate_index"`
		Status    string          `json:"status"`
		Memory    json.RawMessage `json:"memory"`
		Output    *struct {
			Say   string      `json:"say"`
			Calls []magmaCall `json:"tool_calls"`
		} `json:"output"`
		Error *struct{ Code, Message string } `json:"error"`
	}
)

// magmaStatus is the message that carries results.
func magmaStatus(results []Result) magmaInstruction {
	var lines []string
	previous := map[string]magmaCall{}
	for _, r := range results {
		if r.NotRun {
			lines = append(lines, fmt.Sprintf("%s: %s failed with message: %s", r.Call.Robot, r.Call.Tool, r))
			continue
		}
		state := "failed"
		if r.OK {
			state = "succeed"
		}
		if r.Message != "" {
			lines = append(lines, fmt.Sprintf("%s: %s %s with message: %s", r.Call.Robot, r.Call.Tool, state, r.Message))
		}
		args := map[string]any{}
		maps.Copy(args, r.Call.Args)
		previous[r.Call.Robot] = magmaCall{Name: r.Call.Tool, Arguments: args}
	}
	if len(lines) == 0 && slices.ContainsFunc(results, func(r Result) bool { return !r.OK }) {
		lines = []string{"The action failed."}
	} else if len(lines) == 0 {
		lines = []string{"The action has completed."}
	}
	content, _ := json.Marshal(struct {
		Infos    string               `json:"infos"`
		Previous map[string]magmaCall `json:"previous_tool_call"`
	}{strings.Join(lines, "\n"), previous})
	return magmaInstruction{"env", string(content)}
}

// magmaTools flattens JSON Schemas to MAGMA's form, which has Python's names for types.
func magmaTools(tools []Tool) []magmaTool {
	python := map[string]string{"string": "str", "integer": "int", "number": "float", "boolean": "bool", "array": "list", "object": "dict"}
	flat := []magmaTool{}
	for _, tool := range tools {
		s := tool.Parameters()
		t := magmaTool{Name: tool.Name, Description: tool.Description, Parameters: map[string]magmaParameter{}}
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			var p struct {
				Description string
				Type        json.RawMessage // a name, or a list of them
			}
			_ = json.Unmarshal(s.Properties[name], &p) // the schema `true` allows anything
			kind := "str"
			for _, word := range strings.Split(string(p.Type), `"`) {
				kind = cmp.Or(python[word], kind)
			}
			t.Parameters[name] = magmaParameter{p.Description, kind}
			if !slices.Contains(s.Required, name) {
				t.Optional = append(t.Optional, name)
			}
		}
		t.Arguments = t.Parameters
		flat = append(flat, t)
	}
	// MAGMA always offers this to an agent that has robots.
	if len(tools) > 0 && !slices.ContainsFunc(tools, func(tool Tool) bool { return tool.Name == scenario.CancelTool }) {
		none := map[string]magmaParameter{}
		flat = append(flat, magmaTool{Name: scenario.CancelTool, Description: "Stop the action that this robot is running.", Arguments: none, Parameters: none})
	}
	return flat
}

// robotStatuses says of each robot whether it is free, or has a skill or a call that an interruption holds.
func robotStatuses(t Turn, held []Call) map[string]string {
	statuses := map[string]string{}
	for _, robot := range t.Robots {
		statuses[robot] = "FREE"
	}
	for _, c := range slices.Backward(slices.Concat(t.Held, held)) {
		if _, known := statuses[c.Robot]; !known {
			continue
		}
		var args []string
		for _, name := range slices.Sorted(maps.Keys(c.Args)) {
			args = append(args, fmt.Sprintf("%s=%v", name, c.Args[name]))
		}
		statuses[c.Robot] = fmt.Sprintf("RUNNING %s(%s)", c.Tool, strings.Join(args, ", "))
	}
	return statuses
}
