package mcp

import (
	"cmp"
	"encoding/base64"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/scenarios/scenarios/internal/play/dialogue"
	"github.com/scenarios/scenarios/internal/train/rollout"
)

// userSays sets the user's words apart from a tool's result, since the protocol has one channel for both.
const userSays = "The user says: "

// status is the structured result of the tool status.
type status struct {
	Instruction  string  `json:"instruction" jsonschema:"what the user said last"`
	System       string  `json:"system" jsonschema:"the system prompt: the scene's names and the standing rules at the start"`
	Done         bool    `json:"done" jsonschema:"the episode is over"`
	Success      bool    `json:"success" jsonschema:"every stage is passed"`
	Terminated   bool    `json:"terminated" jsonschema:"the task is finished or lost"`
	Truncated    bool    `json:"truncated" jsonschema:"a budget or a fault in the scenario's code cut the episode short"`
	Cause        *string `json:"cause" jsonschema:"why the episode ended, or null while it goes on"`
	Reward       float64 `json:"reward" jsonschema:"the share of the stages that are passed"`
	StagesPassed int     `json:"stages_passed"`
	Error        string  `json:"error,omitempty" jsonschema:"with the cause scenario_error, what happened"`
}

// note brings the status up to date with a step.
func (s *status) note(step rollout.Step) {
	o := step.Observation
	for _, m := range o.Messages {
		if m.Role == dialogue.RoleSystem {
			s.System = m.Content
		}
	}
	s.Instruction = cmp.Or(o.Instruction, s.Instruction)
	s.Done = step.Done
	s.Success = o.Success
	s.Terminated = o.Terminated
	s.Truncated = o.Truncated
	s.Cause = (*string)(o.Cause)
	s.Reward += step.Reward
	s.StagesPassed = o.StagesPassed
	s.Error = o.Error
}

func (s *status) ending() string {
	return "The episode is over: " + cmp.Or(s.Error, *s.Cause) + "."
}

// resultOf returns a step's messages as a tool's result, once the step is noted.
func (s *status) resultOf(step rollout.Step) *sdk.CallToolResult {
	result := &sdk.CallToolResult{IsError: step.Observation.Error != ""}
	for _, m := range step.Observation.Messages {
		text := m.Content
		if m.Role == dialogue.RoleUser {
			text = userSays + text
		} else if strings.HasPrefix(text, dialogue.Result{}.String()) { // the words that every failure begins with
			result.IsError = true
		}
		result.Content = append(result.Content, &sdk.TextContent{Text: text})
		for _, url := range m.Images {
			kind, encoded, _ := strings.Cut(strings.TrimPrefix(url, "data:"), ";base64,")
			data, _ := base64.StdEncoding.DecodeString(encoded) // package dialogue encoded it
			result.Content = append(result.Content, &sdk.ImageContent{MIMEType: kind, Data: data})
		}
	}
	if s.Done {
		result.Content = append(result.Content, &sdk.TextContent{Text: s.ending()})
	}
	return result
}

func refusal(text string) *sdk.CallToolResult {
	return &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: text}}}
}
