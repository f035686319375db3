package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/scenarios/scenarios/internal/agent/expect"
	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

// ExplainOptions say how an attempt is explained.
type ExplainOptions struct {
	Config        config.Config
	Timeout       time.Duration // for each question
	Rerun         bool          // ask again although there are stored answers
	NoAsk         bool          // show the attempt alone
	AllowExternal bool
}

// Explanation is an attempt, and what its agent says of it.
type Explanation struct {
	Version    int              `json:"version"`
	Case       string           `json:"case"`
	Runner     string           `json:"runner"`
	Status     Status           `json:"status"`
	Failures   []expect.Outcome `json:"failures"`
	Transcript []runner.Event   `json:"transcript"`
	Answers    []Answer         `json:"answers"`
}

// Answer is the agent's reply to one question.
type Answer struct {
	Question string `json:"question"`
	Answer   string `json:"answer"`
}

// Explain shows the attempt in dir on w, and then resumes its conversation with one question for each failure and the case's own.
// The folder may also be that of a run or case with one failed attempt.
func Explain(ctx context.Context, w io.Writer, dir string, o ExplainOptions) (*Explanation, error) {
	dir, a, err := findAttempt(dir)
	if err != nil {
		return nil, err
	}
	say := func(format string, args ...any) { fmt.Fprint(w, textfile.Lines(fmt.Sprintf(format, args...))) }
	ex := &Explanation{version, a.Case, a.Runner.Name, a.Status, a.with(expect.Failed), a.Session.Events, nil}
	say("%s on %s: %s\n\n%s", a.Case, a.Runner.Name, a.Status, runner.Transcript(a.Session.Events))
	if findings := a.findings(); len(findings) > 0 {
		say("\n%s\n", strings.Join(findings, "\n"))
	}
	show := func(x Answer) {
		ex.Answers = append(ex.Answers, x)
		say("\nQ: %s\nA: %s\n", strings.TrimSpace(indented(x.Question)), strings.TrimSpace(indented(x.Answer)))
	}
	var saved Explanation
	path := filepath.Join(dir, explanationsFile)
	switch err := readJSON(path, &saved); {
	case o.NoAsk:
	case a.Status != Failed || len(a.questions()) == 0:
		say("\nThere is nothing to ask about.\n")
	case !a.Runner.Outside():
		say("\nThe %s runner cannot be asked questions.\n", a.Runner.Name)
	case err == nil && !o.Rerun:
		for _, x := range saved.Answers {
			show(x)
		}
		say("\nThese answers are from %s; --rerun asks again.\n", path)
	default:
		if err := a.ask(ctx, o, show); err != nil {
			return nil, err
		}
		return ex, writeJSON(path, ex)
	}
	return ex, nil
}

func (a stored) questions() (list []string) {
	for _, o := range a.with(expect.Failed) {
		if o.Question != "" {
			list = append(list, o.Question)
		}
	}
	return append(list, a.Questions...)
}

func (a stored) ask(ctx context.Context, o ExplainOptions, show func(Answer)) error {
	rn, err := runner.New(a.Runner, o.Config)
	if err != nil {
		return err
	}
	timeout := cmp.Or(o.Timeout, DefaultTimeout)
	if err := leaveSandbox(o.AllowExternal); err != nil {
		return err
	}
	if err := probeWithin(ctx, timeout, "runner "+a.Runner.Name, rn.Probe); err != nil {
		return err
	}
	turn := a.Next
	for _, question := range a.questions() {
		turn.Instruction = question
		turn.Question = true
		timed, cancel := context.WithTimeout(ctx, timeout)
		reply, err := a.Session.Ask(timed, rn, turn)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			err = fmt.Errorf("no answer in %v", timeout)
		}
		if err != nil && blame.Of(err) == blame.Input {
			err = blame.Failed(err)
		}
		if err != nil {
			return fmt.Errorf("ask runner %s: %w", a.Runner.Name, err)
		}
		show(Answer{question, cmp.Or(reply.Say, "(no words)")})
		turn.Results = nil
	}
	return nil
}

// findAttempt reads the attempt in dir, or the one failed attempt under it.
func findAttempt(dir string) (string, stored, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	a, err := readAttempt(dir)
	if !errors.Is(err, fs.ErrNotExist) {
		return dir, a, err
	}
	var failed []string
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == attemptFile {
			if found, unreadable := readAttempt(filepath.Dir(path)); unreadable == nil && found.Status == Failed {
				a = found
				failed = append(failed, filepath.Dir(path))
			}
		}
		return err
	})
	switch {
	case err != nil:
		return "", a, err
	case len(failed) == 0:
		return "", a, fmt.Errorf("%s holds no failed attempt: give a folder that test-agent printed", dir)
	case len(failed) > 1:
		return "", a, fmt.Errorf("%s holds %d failed attempts; choose one, such as:\n%s", dir, len(failed), indented(strings.Join(failed[:min(len(failed), 10)], "\n")))
	}
	return failed[0], a, nil
}

func readAttempt(dir string) (a stored, err error) {
	path := filepath.Join(dir, attemptFile)
	err = readJSON(path, &a)
	if err == nil && a.Session == nil {
		err = fmt.Errorf("read %s: it has no session", path)
	}
	return a, err
}
