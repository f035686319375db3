package runner

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/scenarios/scenarios/skill"
)

// codexItem is one thing that Codex did.
type codexItem struct {
	Type, Status        string
	Text, Message       string
	Command             string
	Output              string `json:"aggregated_output"`
	ExitCode            int    `json:"exit_code"`
	Query, Server, Tool string
	Changes             []struct{ Path string }
}

func (st *stream) readCodex(l line) {
	switch l.Type {
	case "thread.started":
		st.loadMentioned()
	case "turn.started", "item.started", "item.updated":
	case "item.completed":
		if l.Item != nil {
			st.readItem(*l.Item)
		}
	case "turn.completed":
		st.count(l.Usage)
		st.failure = nil // Codex also reports the errors that it gets over
	case "turn.failed":
		var cause struct{ Message string }
		_ = json.Unmarshal(l.Error, &cause)
		st.fail(cmp.Or(cause.Message, stringIn(l.Error), "the turn failed"), false)
	case "error":
		// By itself, this could be an answer in JSON.
		if text := stringIn(l.Message); text != "" && st.known {
			st.add(Note, "error: "+text)
			st.fail(text, false)
		}
		return
	default:
		return
	}
	st.known = true
	st.fromCLI = true
}

func (st *stream) readItem(item codexItem) {
	if item.Type != "error" {
		st.failure = nil // the model has been reached since
	}
	switch item.Type {
	case "agent_message":
		st.add(Message, item.Text)
	case "command_execution":
		failed := item.Status == "failed" || item.Status == "declined" || item.ExitCode != 0
		st.events = append(st.events, Event{Kind: Command, Text: item.Command, Failed: failed})
		for _, name := range skillsIn(st.session, item.Command) {
			// One part of a command may fail after another has printed the skill.
			if failed && strings.Contains(item.Output, "\nname: "+name+"\n") {
				st.add(SkillLoaded, name)
			}
		}
	case "web_search":
		st.add(ToolCall, strings.TrimSpace("web_search "+item.Query))
	case "mcp_tool_call":
		st.add(ToolCall, MCPCall+item.Server+"."+item.Tool)
	case "file_change":
		text := item.Type
		for _, change := range item.Changes {
			text += " " + change.Path
		}
		st.add(ToolCall, text)
	case "error":
		st.add(Note, "warning: "+item.Message)
	case "reasoning", "todo_list":
	default: // a kind of tool that is newer than this code
		st.add(ToolCall, item.Type)
	}
}

var mention = regexp.MustCompile(`\$([\w-]+)`)

// loadMentioned notes the skills that the prompt names as $name. Codex puts those into its request, and sends no event.
func (st *stream) loadMentioned() {
	home, _ := os.UserHomeDir()
	folders := []string{
		filepath.Join(st.dir, ".agents"), filepath.Join(st.dir, ".codex"),
		filepath.Join(home, ".agents"), cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home, ".codex")),
	}
	for _, match := range mention.FindAllStringSubmatch(st.prompt, -1) {
		name := match[1]
		found := st.offers(name)
		for _, folder := range folders {
			_, err := os.Stat(filepath.Join(folder, "skills", name, skill.FileName))
			found = found || err == nil
		}
		if found {
			st.add(SkillLoaded, name)
		}
	}
}
