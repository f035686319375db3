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

// MCPCall starts the event of a call that Codex makes to an MCP server. The server and the tool follow, as server.tool.
const MCPCall = "mcp_tool_call "

// line is one JSON Lines event: ours, or one from `codex exec --json` or `claude --output-format stream-json`.
// A field that has another shape in some event is only left empty.
type line struct {
	Type, Path, Command, Name string
	Text                      *string
	Message, Error            json.RawMessage
	Usage                     json.RawMessage

	Item *codexItem
	claudeFields
}

// stream is what a program's events have shown so far.
type stream struct {
	session *Session
	prompt  string
	dir     string // where the program ran

	events  []Event
	known   bool  // some line was an event, so the output is not itself the answer
	fromCLI bool  // a line that is no event is noise, and not a sign of a plain answer
	failure error // what the program reported
	// uses are Claude's calls that await their results, each with where its events lie.
	uses map[string][2]int
}

// readOutput returns a program's answer. If the output is events it logs them, and the answer is the last message.
func readOutput(s *Session, stdout, prompt, dir string) (answer string, err error) {
	st := &stream{session: s, prompt: prompt, dir: dir, uses: map[string][2]int{}}
	plain := false
	for text := range strings.Lines(stdout) {
		var l line
		_ = json.Unmarshal([]byte(text), &l)
		if l.Type != "" {
			st.read(l)
		} else if strings.TrimSpace(text) != "" {
			plain = true
		}
	}
	if !st.known || plain && !st.fromCLI {
		return stdout, nil
	}
	s.Observed = true
	for i, e := range slices.Backward(st.events) {
		if e.Kind == Message {
			answer = e.Text
			st.events = slices.Delete(st.events, i, i+1)
			break
		}
	}
	for _, e := range st.events {
		if e.Failed && e.Kind != Command && e.Kind != ToolCall {
			e = Event{Kind: Note, Text: "could not read " + e.Text}
		}
		s.Events = append(s.Events, e)
		if !e.Failed && (e.Kind == FileRead || e.Kind == Command) {
			for _, name := range skillsIn(s, e.Text) {
				s.Log(SkillLoaded, name)
			}
		}
	}
	return answer, st.failure
}

func (st *stream) add(kind Kind, text string) {
	if text != "" {
		st.known = true
		st.events = append(st.events, Event{Kind: kind, Text: text})
	}
}

func (st *stream) read(l line) {
	switch l.Type {
	case "message", "agent_message":
		if l.Text != nil {
			st.known = true
			st.add(Message, *l.Text)
		}
	case "file_read":
		st.add(FileRead, l.Path)
	case "command", "command_execution":
		st.add(Command, l.Command)
	case "tool_call", "tool_use":
		st.use(l)
	case "system", "assistant", "user", "result":
		st.readClaude(l)
	default:
		st.readCodex(l)
	}
}

// count adds the tokens of a CLI's usage. Claude counts those of its cache apart.
func (st *stream) count(usage json.RawMessage) {
	var cache struct {
		Read    int `json:"cache_read_input_tokens"`
		Written int `json:"cache_creation_input_tokens"`
	}
	_ = json.Unmarshal(usage, &cache)
	input, output := tokensIn(usage)
	st.session.Usage.Add(Usage{InputTokens: input + cache.Read + cache.Written, OutputTokens: output})
}

// serverTrouble matches the words in which the CLIs say that their model could not be reached.
// When a server refuses a request with a 400, Codex gives only the JSON that it sent.
const serverTrouble = `^\s*\{|^reconnecting|(status:?|api error:?) [45]\d\d|stream disconnected|error sending request|connection (error|refused|failed)|unable to connect|` +
	`rate.limit|usage limit|quota|high demand|overloaded|at capacity|not logged in|/login|missing environment variable|credit balance`

// fail takes the error with which a program ended its turn, and finds whose it is. fromAPI says that its model's server caused it.
func (st *stream) fail(text string, fromAPI bool) {
	st.known = true
	st.failure = fmt.Errorf("the program reported an error: %.600s", text)
	said := complaint{all: strings.ToLower(text)}
	for _, known := range modelFailures {
		if said.mentions(known.pattern) {
			st.failure = &Failure{known.cause, st.failure.Error()}
			return
		}
	}
	if fromAPI || said.mentions(serverTrouble) {
		st.failure = unreachable("the program could not reach its model: %.600s", text)
	}
}

// skillsIn returns the skill of each SKILL.md that a path or a command names.
func skillsIn(s *Session, text string) []string {
	var names []string
	parts := strings.Split(strings.ReplaceAll(text, `\`, "/"), "/"+skill.FileName)
	for _, before := range parts[:len(parts)-1] {
		folder := before[strings.LastIndexAny(before, `/ "'=`)+1:]
		name := ""
		for _, offered := range s.Skills {
			if strings.HasSuffix(before, filepath.ToSlash(offered.Dir)) || folder == filepath.Base(offered.Dir) {
				name = offered.Name
			}
		}
		names = append(names, cmp.Or(name, folder))
	}
	return names
}

// offers reports whether the case offers a skill of this name.
func (st *stream) offers(name string) bool {
	return slices.ContainsFunc(st.session.Skills, func(offered Skill) bool { return offered.Name == name })
}
