package script

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/call"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/suggest"
	"github.com/scenarios/scenarios/internal/textfile"
	"github.com/scenarios/scenarios/scenario"
)

// MaxLine is the longest line, in bytes.
const MaxLine = 1 << 20

// command is one word of the language.
type command struct {
	name, args, help string
	saved            bool // it belongs in a saved script
	run              func(s *Session, out *Output, rest string) error
}

func commands() []command {
	return []command{
		{"help", "", "show this list", false, (*Session).help},
		{"tools", "", "list the tools and their arguments", false, (*Session).tools},
		{"status", "", "show the stage, each goal and why, the budget, faults, the log and the attributes", false, (*Session).status},
		{"hint", "", "show the solution's next step", false, (*Session).hint},
		{"solve", "[stage]", "play the solution to the end of the task, or of the stage", true, (*Session).solve},
		{"skip", "", "move on to the next stage without judging this one", true, (*Session).skip},
		{"resume", "", "carry on with the skills that an interruption holds", true, (*Session).resume},
		{"cut", "CALL", "make a call, but stop its motion before its last push, grasp or release", true, (*Session).cut},
		{"settle", "", "let time pass until nothing moves", true, (*Session).settle},
		{"undo", "", "take back the last command that changed something", true, (*Session).undo},
		{"reset", "", "start again: world, stage, logs and budget", true, (*Session).reset},
		{"select", "0,2|all", "choose the environments that get the calls", true, (*Session).choose},
		{"expect", "WHAT", "fail unless: reward N, stage N, stage below N, stage failed, finished, ok or failed", true, (*Session).expect},
		{"save", "FILE", "write this run as a script that repeats it", false, (*Session).save},
		{"screenshot", "FILE.png [WxH]", "write a picture of the scene and its panels", false, (*Session).screenshot},
		{"exit", "", "leave; so do quit and the end of input", false, func(*Session, *Output, string) error { return ErrQuit }},
	}
}

// motionless are the commands that change what there is to see without taking a step.
var motionless = []string{"skip", "settle", "undo", "reset", "select"}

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
		return st, fmt.Errorf("the line is longer than the limit of %d bytes", MaxLine)
	}
	if line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); line == "" || line[0] == '#' {
		return st, nil
	}
	st.text = line
	word := strings.Fields(line)[0]
	st.rest = strings.TrimSpace(line[len(word):])
	if word = strings.ToLower(word); word == "quit" || word == "quit()" || word == "exit()" {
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
	if !strings.ContainsAny(line, "(=") {
		return st, s.notACommand(word)
	}
	st.step, err = call.Parse(line, s.paramNames)
	return st, err
}

// parseArgs checks what follows a command, so that a script's mistakes show before it runs.
func (s *Session) parseArgs(st *statement) (err error) {
	c := st.command
	if c.name == "cut" {
		_, err = call.Parse(st.rest, s.paramNames)
		return err
	}
	if strings.HasPrefix(st.rest, "#") {
		st.rest = ""
	}
	st.rest, _, _ = strings.Cut(strings.ReplaceAll(st.rest, "\t#", " #"), " #")
	switch st.rest = strings.TrimSpace(st.rest); {
	case c.name == "expect":
		_, err = parseExpectation(st.rest)
	case c.name == "screenshot":
		_, _, err = parseScreenshot(st.rest)
	case c.name == "solve" && (st.rest == "" || strings.EqualFold(st.rest, "stage")):
	case c.name == "solve" || (c.args == "") != (st.rest == ""):
		err = errors.New(strings.TrimSpace("write " + c.name + " " + c.args))
	}
	return err
}

func (s *Session) notACommand(word string) error {
	var known []string
	for _, c := range commands() {
		known = append(known, c.name)
	}
	for _, t := range s.signatures() {
		if known = append(known, t.Name); strings.EqualFold(t.Name, word) {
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

func (s *Session) paramNames(tool string) []string {
	for _, t := range s.signatures() {
		if t.Name == tool {
			return t.Params.Names()
		}
	}
	return nil
}

// Exec runs one line in a session that has started. Its error is ErrQuit, or has the exit code that ends a script.
func (s *Session) Exec(line string) error {
	st, err := s.parse(line)
	if st.blank() && err == nil {
		return nil
	}
	if st.header != nil && err == nil {
		if len(s.lines) == 0 {
			return s.Start(st.header)
		}
		err = errors.New("a case line must come before every command")
	}
	out := &Output{Command: st.text}
	switch {
	case err != nil:
	case st.command != nil:
		if err = st.command.run(s, out, st.rest); err == nil && slices.Contains(motionless, st.command.name) {
			s.still(s.Timeline, st.text)
		}
	default:
		err = s.step(out, st.step, false)
	}
	if errors.Is(err, ErrQuit) {
		return err
	}
	if err != nil {
		out.Error = err.Error()
	}
	// A call that panicked is kept, so that a saved script shows the panic again.
	if st.command == nil && st.step.Calls != nil || err == nil && (st.command == nil || st.command.saved) {
		s.lines = append(s.lines, st.text)
	}
	return errors.Join(err, s.print(out))
}

func (s *Session) choose(out *Output, rest string) error {
	selected := everyone(len(s.envs))
	if !strings.EqualFold(rest, "all") {
		selected = nil
		for _, field := range strings.FieldsFunc(rest, func(r rune) bool { return r == ',' || r == ' ' }) {
			i, err := strconv.Atoi(field)
			if err != nil || i < 0 || i >= len(s.envs) {
				return fmt.Errorf("there is no environment %.20s: they are numbered 0 to %d", field, len(s.envs)-1)
			}
			selected = append(selected, i)
		}
	}
	if len(selected) == 0 {
		return errors.New("write select 0,2 or select all")
	}
	slices.Sort(selected)
	s.selected = slices.Compact(selected)
	out.line("SELECTED: " + numbers(s.selected))
	return nil
}

// Format returns the script that plays the lines in a Case.
func Format(c play.Case, lines []string) []byte {
	return []byte("# Run with: scenarios test-tools --script FILE\ncase " + c.String() + "\n" + strings.Join(append(slices.Clip(lines), ""), "\n"))
}

// Path returns a command's file argument without the quotes that a user may have put round it.
func Path(rest string) string { return strings.Trim(rest, `"'`) }

func (s *Session) save(out *Output, rest string) error {
	if err := textfile.Write(Path(rest), Format(s.game.Case, s.lines)); err != nil {
		return err
	}
	out.line(fmt.Sprintf("SAVED: %d commands to %s", len(s.lines), Path(rest)))
	return nil
}
