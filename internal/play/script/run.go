package script

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

// RunText runs a whole script in a session that has not started. Every line is parsed before any is run.
// Errors begin with name and the line's number.
func (s *Session) RunText(name, text string) error {
	lines := strings.Split(text, "\n")
	first, err := s.startFrom(name, lines)
	if err != nil {
		return err
	}
	for n := first; n < len(lines); n++ {
		if st, err := s.parse(lines[n]); err != nil {
			return located(name, n, err)
		} else if st.header != nil {
			return located(name, n, errLateCase)
		}
	}
	for n := first; n < len(lines); n++ {
		if done, err := s.runLine(name, n, lines[n]); done {
			return err
		}
	}
	return nil
}

// startFrom starts the session, from the script's case line if it opens with one, and returns the line to go on from.
func (s *Session) startFrom(name string, lines []string) (int, error) {
	for n, line := range lines {
		st, err := s.parse(line)
		switch {
		case err != nil && (st.header != nil || st.blank()):
			return 0, located(name, n, err)
		case st.header != nil:
			return n + 1, s.Start(st.header)
		case !st.blank():
			return n, s.Start(nil)
		}
	}
	return len(lines), s.Start(nil)
}

// RunStream is RunText for input that arrives line by line, as from a pipe: each line runs as soon as it is read.
// A session that has not started does so at its first command.
func (s *Session) RunStream(name string, r io.Reader) error {
	lines := bufio.NewScanner(textfile.Decode(r))
	lines.Buffer(nil, MaxLine+2)
	n := 0
	for ; lines.Scan(); n++ {
		st, _ := s.parse(lines.Text()) // Running the line reports any error.
		if s.game == nil && st.header == nil && !st.blank() {
			if err := s.Start(nil); err != nil {
				return err
			}
		} else if s.game == nil && st.header != nil {
			// The blank lines put the case line at its number, for an error's sake.
			if _, err := s.startFrom(name, append(make([]string, n), lines.Text())); err != nil {
				return err
			}
			continue
		}
		if done, err := s.runLine(name, n, lines.Text()); done {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return located(name, n, errLongLine)
	}
	if lines.Err() == nil && s.game == nil {
		return s.Start(nil)
	}
	return lines.Err()
}

func (s *Session) runLine(name string, n int, line string) (done bool, err error) {
	if err := s.Context.Err(); err != nil {
		return true, err
	}
	err = s.Exec(line)
	if err == nil {
		return false, nil
	}
	if errors.Is(err, ErrQuit) {
		return true, nil
	}
	err = located(name, n, err)
	if s.Timeline != nil && blame.IsFailure(err) {
		s.Timeline.Flag(strings.Split(err.Error(), "\n")[0])
	}
	return true, err
}

func located(name string, index int, err error) error {
	return fmt.Errorf("%s:%d: %w", name, index+1, err)
}
