package runner

import (
	"regexp"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/play/dialogue"
)

// thoughtMark matches what opens or closes a reasoning model's thoughts, in the templates that leave them in the answer.
var thoughtMark = regexp.MustCompile(`(?i)</?(?:seed:)?(?:think|thinking|thought|thoughts)>|\[/?think\]|◁/?think▷|` +
	`<\|(?:begin|end)_of_thought\|>|<\|channel\|>(?:analysis|final)<\|message\|>`)

func closesThoughts(mark string) bool {
	return strings.Contains(mark, "/") || strings.Contains(mark, "end_of") || strings.Contains(mark, "final")
}

// withoutThoughts returns what follows a model's thoughts, or "" if they never end.
// It also reports whether they had no opening mark, which some templates write into the prompt.
func withoutThoughts(text string, cutOff bool) (answer string, unopened bool) {
	var kept strings.Builder
	from := 0    // where the text starts that is neither kept nor dropped yet
	opened := -1 // where the thoughts began, while they go on
	first := true
	for _, at := range thoughtMark.FindAllStringIndex(text, -1) {
		closes := closesThoughts(text[at[0]:at[1]])
		quoted := strings.HasSuffix(text[:at[0]], "`") && strings.HasPrefix(text[at[1]:], "`")
		switch {
		case quoted:
			continue
		case !closes && opened < 0:
			opened = at[0]
		case closes && opened >= 0:
			kept.WriteString(text[from:opened])
			from = at[1]
			opened = -1
		case closes && first:
			from = at[1]
			unopened = true
		}
		first = false
	}
	// An opening mark in the middle of a whole answer is part of the answer.
	if opened >= 0 && (cutOff || strings.TrimSpace(text[from:opened]) == "") {
		return kept.String() + text[from:opened], unopened
	}
	return kept.String() + text[from:], unopened
}

const (
	callMark = `<tool_call>|<\|tool_call|\[TOOL_CALLS\]|<function[=_>]|<\|python_tag\|>|<tools?>|<invoke `
	// ParserHint is the likely cause of a call that arrives as text.
	ParserHint = "the model wrote a tool call as text, and the server did not read it as one: check the server's tool parser " +
		"and chat template (--jinja for llama.cpp, --enable-auto-tool-choice and --tool-call-parser for vLLM)"
)

var (
	callShape    = regexp.MustCompile(callMark + `|["'](?:arguments|parameters|args|input)["']\s*:`)
	startsAsCall = regexp.MustCompile("^\\s*(?:```\\w*\\s*)?(?:[{\\[]|" + callMark + ")")
)

// holdsCall reports whether words hold a call of one of the tools, in one of the forms that a server should have parsed.
func holdsCall(words string, tools []dialogue.ChatTool) bool {
	shaped := callShape.MatchString(words)
	return slices.ContainsFunc(tools, func(tool dialogue.ChatTool) bool {
		name := tool.Function.Name
		return shaped && strings.Contains(words, name) || strings.HasPrefix(strings.TrimSpace(words), "["+name+"(")
	})
}
