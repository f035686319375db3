package runner

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/skill"
)

// line is one JSON Lines event: ours, or one from `codex exec --json` or `claude --output-format stream-json`.
type line struct {
	Type, Text, Path, Command, Name string

	Item *line // Codex

	Message json.RawMessage // Claude's content blocks
	Input   struct {
		File           string `json:"file_path"`
		Command, Skill string
	}
	Result  string
	IsError bool `json:"is_error"`
}

// readOutput returns a program's answer. If the output is events it logs them, and the answer is the last message.
func readOutput(s *Session, stdout string) (answer string, err error) {
	var events []Event
	for text := range strings.Lines(stdout) {
		if strings.TrimSpace(text) == "" {
			continue
		}
		var l line
		if _ = json.Unmarshal([]byte(text), &l); l.Type == "" { // a field of another shape is only left empty
			return stdout, nil
		}
		if l.Type == "result" && l.IsError {
			err = fmt.Errorf("the program reported an error: %.600s", l.Result)
		}
		events = append(events, l.events()...)
	}
	events = slices.DeleteFunc(events, func(e Event) bool { return e.Text == "" })
	if len(events) == 0 { // the answer itself is JSON
		return stdout, err
	}
	s.Observed = true
	for i, e := range slices.Backward(events) {
		if e.Kind == Message {
			answer, events = e.Text, slices.Delete(events, i, i+1)
			break
		}
	}
	for _, e := range events {
		s.Log(e.Kind, e.Text)
		if e.Kind == FileRead || e.Kind == Command {
			logSkillsIn(s, e.Text)
		}
	}
	return answer, err
}

func (l line) events() (events []Event) {
	switch l.Type {
	case "message", "agent_message":
		return []Event{{Message, l.Text}}
	case "result":
		return []Event{{Message, l.Result}}
	case "file_read":
		return []Event{{FileRead, l.Path}}
	case "command", "command_execution":
		return []Event{{Command, l.Command}}
	case "tool_call", "tool_use":
		name := l.Input.Skill[strings.LastIndexByte(l.Input.Skill, ':')+1:] // without its plugin
		events = []Event{{ToolCall, l.Name}, {Command, l.Input.Command}, {SkillLoaded, name}}
		if l.Name == "Read" {
			events = append(events, Event{FileRead, l.Input.File})
		}
	case "item.completed":
		if l.Item != nil {
			return l.Item.events()
		}
	case "assistant":
		var message struct{ Content []line }
		_ = json.Unmarshal(l.Message, &message)
		for _, block := range message.Content {
			if block.Type == "tool_use" {
				events = append(events, block.events()...)
			}
		}
	}
	return events
}

// logSkillsIn notes each SKILL.md that a path or a command names.
func logSkillsIn(s *Session, text string) {
	parts := strings.Split(strings.ReplaceAll(text, `\`, "/"), "/"+skill.FileName)
	for _, before := range parts[:len(parts)-1] {
		folder, name := before[strings.LastIndexAny(before, `/ "'=`)+1:], ""
		for _, offered := range s.Skills {
			if strings.HasSuffix(before, filepath.ToSlash(offered.Dir)) || folder == filepath.Base(offered.Dir) {
				name = offered.Name
			}
		}
		s.Log(SkillLoaded, cmp.Or(name, folder))
	}
}
