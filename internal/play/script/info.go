package script

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/record"
	"github.com/scenarios/scenarios/scenario"
)

const shownLog = 10

func usage(t scenario.Signature) string {
	parts := make([]string, len(t.Params))
	for i, p := range t.Params {
		parts[i] = p.Name + "=<" + p.Type + ">"
		if p.Optional {
			parts[i] = "[" + parts[i] + "]"
		}
	}
	return t.Name + "(" + strings.Join(parts, ", ") + ")"
}

// banner puts the tools, attributes and memory before what the start has printed.
func (s *Session) banner(out *Output) {
	e := s.envs[0]
	c := s.game.Case
	opening := out.Lines
	out.Lines = nil
	out.line(fmt.Sprintf("%s, seed %d, task %d: %s in %s", c.Component, c.Seed, c.Task, count(len(e.Task.Stages), "stage"), count(c.Envs, "environment")))
	s.listTools(out, false)
	out.line("Attributes:")
	for _, line := range attributeLines(e.Attributes()) {
		out.line(line)
	}
	if memory := e.Memory(); len(memory) > 0 {
		out.line("Memory:")
		for _, fact := range memory {
			out.line("  " + fact)
		}
	}
	out.Lines = append(out.Lines, opening...)
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

func attributeLines(attributes scenario.Attributes) (lines []string) {
	for _, key := range attributes.Keys() {
		lines = append(lines, "  "+key+": "+strings.Join(attributes[key], ", "))
	}
	return lines
}

func (s *Session) listTools(out *Output, params bool) {
	e := s.envs[s.selected[0]]
	out.line("Available tools:")
	for _, t := range e.Tools() {
		out.line("  " + usage(t) + "  " + t.Description)
		if s.JSON {
			out.Tools = append(out.Tools, toolJSON{t.Name, t.Description, t.Params.Schema()})
		}
		for i := 0; params && i < len(t.Params); i++ {
			text := "      " + t.Params[i].Name + ": " + t.Params[i].Doc
			if values := e.Values(t.Params[i]); len(values) > 0 {
				text += " (" + strings.Join(values, ", ") + ")"
			}
			out.line(text)
		}
	}
}

func (s *Session) tools(out *Output, _ string) error {
	s.listTools(out, true)
	return nil
}

func (s *Session) help(out *Output, _ string) error {
	row := func(what, help string) { out.line(fmt.Sprintf("  %-26s %s", what, help)) }
	row("tool(name=value)", "call a tool; Tab completes names and values")
	row("robot.tool(name=value)", "call it on one robot; join calls with ; to run them together")
	row(`say("words")`, "answer the user, in a run with --answers")
	for _, c := range commands() {
		row(c.name+" "+c.args, c.help)
	}
	return nil
}

func (s *Session) status(out *Output, _ string) error {
	return s.each(out, func(e *env) ([]string, error) {
		status, err := e.Status()
		return append(statusText(status, e.Episode), conversationText(record.ConversationOf(e.Episode, e.answers))...), err
	})
}

// conversationText leaves out a dialogue that is only the one instruction, which the status has shown already.
func conversationText(talk record.Conversation) []string {
	var lines []string
	section := func(title string, items []string) {
		if len(items) > 0 {
			lines = append(lines, "  "+title+":")
		}
		for _, item := range items {
			lines = append(lines, "    "+item)
		}
	}
	section("memory", talk.Memory)
	if len(talk.Lines) > 1 {
		var said []string
		for _, line := range talk.Lines {
			said = append(said, fmt.Sprintf("stage %d, %s: %s", line.Stage, line.Speaker, line.Text))
		}
		section("dialogue", said)
	}
	section("rules in force before this request", talk.Rules)
	return lines
}

func statusText(st episode.Status, e *episode.Episode) []string {
	lines := []string{fmt.Sprintf("STATUS: stage %d of %d (%s)", st.Stage, st.Stages, e.Vocabulary().Text(st.Name))}
	// add adds a line for each value that is not empty.
	add := func(format string, values ...string) {
		for _, value := range values {
			if value != "" {
				lines = append(lines, "  "+fmt.Sprintf(format, value))
			}
		}
	}
	if st.Finished {
		lines[0] = "STATUS: finished"
	} else {
		add("instruction: %s", st.Instruction)
		for _, g := range st.Goals {
			add("%s", goalStates[g.Reward]+" "+goalName(g, e.Vocabulary())+": "+g.Reason)
		}
		add("answer due: %s", st.Awaits)
		add("budget: %s", st.Budget.String())
	}
	add("stage failed: %s", st.Failure)
	add("injected fault: %s", st.Faults...)
	add("skill on hold: %s", st.Held...)
	picture, _ := e.Picture() // Status has reported any error
	for robot := range picture.Robots() {
		add(robot.Name+" holds %s", e.Vocabulary().Text(robot.Holding))
	}
	if earlier := len(st.Log) - shownLog; earlier > 0 {
		add("log: %s earlier", fmt.Sprint(earlier))
	}
	for _, entry := range st.Log[max(0, len(st.Log)-shownLog):] {
		add("log: %s", fmt.Sprintf("stage %d, %s.%s: %s", entry.Stage, entry.Robot, entry.Tool, cmp.Or(entry.String(), "done")))
	}
	return append(lines, attributeLines(st.Attributes)...)
}
