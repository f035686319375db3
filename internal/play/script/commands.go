package script

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/play"
)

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
		{"status", "", "show the stage, each goal and why, the budget, faults, the log, the attributes, the dialogue and the rules", false, (*Session).status},
		{"pose", "[NAME]", "show where a body or robot is, or all of them", false, (*Session).pose},
		{"hint", "", "show the solution's next step", false, (*Session).hint},
		{"solve", "[stage]", "play the solution to the end of the task, or of the stage", true, (*Session).solve},
		{"skip", "", "move on to the next stage without judging this one", true, (*Session).skip},
		{"resume", "", "carry on with the skills that an interruption holds", true, (*Session).resume},
		{"cut", "CALL", "make a call, but stop its motion before its last push, grasp or release", true, (*Session).cut},
		{"settle", "", "let time pass until nothing moves", true, (*Session).settle},
		{"undo", "", "take back the last command that changed something", true, (*Session).undo},
		{"reset", "", "start again: world, stage, logs and budget", true, (*Session).reset},
		{"reload", "", "take up an edit of a Python provider's files, and play the commands so far again", false, (*Session).reload},
		{"select", "0,2|all", "choose the environments that get the calls", true, (*Session).choose},
		{"expect", "WHAT", "fail unless: reward N, stage N, stage below N, stage failed, goals pending, finished, ok, failed or no CHECK/RULE", true, (*Session).expect},
		{"verdict", `N WHAT "WORDS"`, "store a model's verdict (right, wrong or unsure) on these words at stage N; save writes it", true, (*Session).verdict},
		{"save", "FILE", "write this run as a script that repeats it", false, (*Session).save},
		{"screenshot", "FILE.png [WxH] [CAMERA]", "write a picture; a camera is top, front, back, left, right, yaw=N, pitch=N, zoom=N or at=NAME", false, (*Session).screenshot},
		{"exit", "", "leave; so do quit and the end of input", false, func(*Session, *Output, string) error { return ErrQuit }},
	}
}

// motionless are the commands that change what there is to see without taking a step.
var motionless = []string{"skip", "settle", "undo", "reset", "reload", "select"}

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
		err = errLateCase
	}
	out := &Output{Command: st.text}
	switch {
	case err != nil:
	case st.command != nil:
		err = st.command.run(s, out, st.rest)
		if err == nil && slices.Contains(motionless, st.command.name) {
			s.still(s.Timeline, st.text)
		}
	default:
		err = s.step(out, st.step, false)
	}
	if errors.Is(err, ErrQuit) {
		return err
	}
	if blame.Of(err) == blame.Interruption {
		// The command has been taken back, so what it printed on the way no longer holds.
		out = &Output{Command: st.text}
		s.still(s.Timeline, "stopped")
	}
	if err != nil {
		out.Error = err.Error()
	}
	// A line that met an author's panic is kept, so that a saved script shows the panic again.
	panicked := blame.IsFailure(err) && (st.command == nil || st.command.name != "expect")
	saved := st.command == nil || st.command.saved
	if panicked || (err == nil && saved) {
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
				return fmt.Errorf("there is no environment %.20q: they are numbered 0 to %d", field, len(s.envs)-1)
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

// Path returns a command's file argument as a shell would: without quotes round it, and with ~/ as the home folder.
func Path(rest string) string {
	path := strings.Trim(rest, `"'“”‘’`)
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[1:])
	}
	return path
}

func (s *Session) save(out *Output, rest string) error {
	if err := textfile.Write(Path(rest), Format(s.game.Stamped(), s.lines)); err != nil {
		return err
	}
	out.line("SAVED: " + count(len(s.lines), "command") + " to " + Path(rest))
	return nil
}
