package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/call"
	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/scenario"
)

// MaxLine is the longest line, in bytes.
const MaxLine = 1 << 20

var (
	errLongLine = fmt.Errorf("the line is longer than the limit of %d bytes", MaxLine)
	errLateCase = errors.New("a case line must come before every command")
)

// statement is a parsed line.
type statement struct {
	text    string
	command *command
	rest    string
	step    scenario.Step
	header  *play.Case
}

func (st statement) blank() bool { return st.text == "" }

func (s *Session) parse(line string) (st statement, err error) {
	if len(line) > MaxLine {
		return st, errLongLine
	}
	if !utf8.ValidString(line) {
		return st, textfile.ErrNotUTF8
	}
	line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
	// A file whose lines end in CR alone would otherwise be one long comment, and pass.
	if strings.Contains(line, "\r") {
		return st, errors.New("its lines end in a bare carriage return: save it with LF or CRLF")
	}
	if line == "" || line[0] == '#' {
		return st, nil
	}
	st.text = line
	word := strings.Fields(line)[0]
	st.rest = strings.TrimSpace(line[len(word):])
	// Python's habit of writing reset() is the command too, unless a tool has that name.
	if name, called := strings.CutSuffix(word, "()"); called && !strings.HasPrefix(st.rest, ";") && s.tool(name) == nil {
		word = name
	}
	word = strings.ToLower(word)
	if word == "quit" {
		word = "exit"
	}
	if word == "case" && strings.HasPrefix(st.rest, "{") {
		header, err := play.ParseCase([]byte(st.rest))
		st.header = &header
		return st, err
	}
	all := commands()
	if i := slices.IndexFunc(all, func(c command) bool { return c.name == word }); i >= 0 && !strings.HasPrefix(st.rest, "(") {
		st.command = &all[i]
		return st, s.parseArgs(&st)
	}
	if !strings.Contains(line, "(") {
		return st, s.notACommand(word)
	}
	st.step, err = s.parseCall(line)
	return st, err
}

// parseArgs checks what follows a command, so that a script's mistakes show before it runs.
func (s *Session) parseArgs(st *statement) (err error) {
	c := st.command
	if c.name == "cut" {
		_, err = s.parseCall(st.rest)
		return err
	}
	if c.name == "verdict" {
		_, err = judge.ParseStored(st.rest)
		return err
	}
	if strings.HasPrefix(st.rest, "#") {
		st.rest = ""
	}
	st.rest, _, _ = strings.Cut(strings.ReplaceAll(st.rest, "\t#", " #"), " #")
	st.rest = strings.TrimSpace(st.rest)
	switch {
	case c.name == "expect":
		_, err = parseExpectation(st.rest)
	case c.name == "screenshot":
		_, err = parseScreenshot(st.rest)
	case c.name == "pose":
	case c.name == "solve" && (st.rest == "" || strings.EqualFold(st.rest, "stage")):
	case c.args == "" && st.rest != "":
		err = errors.New(c.name + " takes nothing after it")
	case c.name == "solve" || c.args != "" && st.rest == "":
		err = errors.New("write " + c.name + " " + c.args)
	}
	return err
}

func (s *Session) notACommand(word string) error {
	var known []string
	for _, c := range commands() {
		known = append(known, c.name)
	}
	for _, t := range s.signatures() {
		known = append(known, t.Name)
		if withoutRobot := word[strings.IndexByte(word, '.')+1:]; strings.EqualFold(t.Name, withoutRobot) {
			return fmt.Errorf("%s is a tool: write %s", t.Name, usage(t))
		}
	}
	if word == "say" {
		return errors.New(`write say("your words")`)
	}
	if near := suggest.Nearest(word, known); len(near) > 0 {
		return fmt.Errorf("%.80q is neither a command nor a call: did you mean %s?", word, strings.Join(near, " or "))
	}
	return fmt.Errorf("%.80q is neither a command nor a call; type help", word)
}

func (s *Session) signatures() []scenario.Signature {
	if s.game == nil {
		return nil
	}
	return s.envs[0].Tools()
}

func (s *Session) tool(name string) *scenario.Signature {
	for _, t := range s.signatures() {
		if t.Name == name {
			return &t
		}
	}
	return nil
}

func (s *Session) parseCall(line string) (scenario.Step, error) {
	return call.Parse(call.Unpad(line, s.paramType), s.paramNames)
}

func (s *Session) paramType(tool, param string) string {
	if i := slices.Index(s.paramNames(tool), param); i >= 0 {
		return s.tool(tool).Params[i].Type
	}
	return ""
}

func (s *Session) paramNames(tool string) []string {
	if t := s.tool(tool); t != nil {
		return t.Params.Names()
	}
	return nil
}
