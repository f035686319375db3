package script

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/python"
)

// reload takes up an edit of a Python provider's files, and plays the lines so far again. If the task no longer starts, nothing changes.
func (s *Session) reload(out *Output, _ string) error {
	py := python.InUse()
	if py == nil {
		return errors.New("reload takes up edits of a Python provider; a compiled one has to be built again, so save, and run the script")
	}
	c := s.game.Case
	c.Fingerprint = ""
	var last *Output
	options := s.Options
	options.Out = io.Discard
	options.Notices = io.Discard
	options.Timeline = nil
	options.After = func(_ *Session, printed *Output) { last = printed }
	fresh := New(options)
	if err := py.Reload(func() error { return fresh.Start(&c) }); err != nil {
		return fmt.Errorf("nothing was reloaded: %w", err)
	}
	out.line("RELOADED: the provider's files, and played " + count(len(s.lines), "command") + " again")
	for _, line := range s.lines {
		err := fresh.Exec(line)
		if blame.Of(err) == blame.Interruption {
			return err
		}
		if err != nil {
			problem, _, _ := strings.Cut(err.Error(), "\n")
			out.line("  " + line + " fails: " + problem)
		}
	}
	if len(s.lines) > 0 {
		out.line("> " + last.Command)
	}
	out.Lines = append(out.Lines, last.Lines...)
	out.Steps = last.Steps
	fresh.Options = s.Options
	fresh.lines = s.lines
	*s = *fresh
	return nil
}
