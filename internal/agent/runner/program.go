package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

const (
	skillPlaceholder = "{skill_dir}"
	// lingering is how long a program's children may hold its output open after it has ended.
	lingering   = time.Second
	stderrShown = 2000
)

// program is the command runner.
type program struct {
	args []string
	dir  string
	keys secrets
}

func (p program) Probe(context.Context) error {
	name := p.args[0]
	if strings.Contains(name, skillPlaceholder) { // known only for a case
		return nil
	}
	if filepath.Base(name) != name && !filepath.IsAbs(name) && p.dir != "" {
		name = filepath.Join(p.dir, name)
	}
	if _, err := exec.LookPath(name); err != nil {
		return unreachable("%v", err)
	}
	return nil
}

func (p program) Declines(s *Session) string {
	needsSkill := slices.ContainsFunc(p.args, func(arg string) bool { return strings.Contains(arg, skillPlaceholder) })
	if !s.Episode && needsSkill && len(s.Skills) == 0 {
		return "the command has " + skillPlaceholder + ", and the case has no skill"
	}
	return promptsOnly(s)
}

func (p program) Next(ctx context.Context, s *Session, t Turn) (Reply, error) {
	prompt := t.Instruction
	if t.Question { // a program keeps no conversation, so it is shown the whole of it
		seen := slices.DeleteFunc(slices.Clone(s.Events), func(e Event) bool { return e.Kind == Note })
		prompt = "You are the agent in this conversation. Answer the user's last message.\n\n" + Transcript(seen)
	}
	args := slices.Clone(p.args)
	for i := range args {
		if len(s.Skills) > 0 {
			args[i] = strings.ReplaceAll(args[i], skillPlaceholder, s.Skills[0].Dir)
		}
	}
	stdout, stderr, err := p.run(ctx, args, prompt)
	if stderr != "" {
		s.Log(Note, "stderr: "+stderr)
	}
	answer, failure := readOutput(s, stdout, prompt, p.dir)
	waitedForServer := errors.Is(ctx.Err(), context.DeadlineExceeded) && blame.IsUnreachable(failure)
	if failure != nil && ctx.Err() == nil || waitedForServer { // it says more than the exit status or the timeout does
		return Reply{Say: answer}, failure
	}
	if err != nil && stderr != "" && ctx.Err() == nil {
		err = fmt.Errorf("%w: %s", err, stderr[strings.LastIndexByte(stderr, '\n')+1:])
	}
	return Reply{Say: answer}, errors.Join(failure, err)
}

func (p program) run(ctx context.Context, args []string, prompt string) (stdout, stderr string, err error) {
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	out := &capped{stop: stop}
	errs := &capped{stop: stop}
	cmd := exec.CommandContext(running, args[0], args[1:]...)
	cmd.Dir = p.dir
	cmd.Stdin = strings.NewReader(prompt)
	cmd.Stdout = out
	cmd.Stderr = errs
	cmd.WaitDelay = lingering
	endGroup := inOwnGroup(cmd)
	if err := cmd.Start(); err != nil {
		return "", "", cmp.Or(ctx.Err(), blame.Unreachable(err))
	}
	err = cmd.Wait()
	if endedBySignal(cmd.ProcessState.ExitCode()) {
		// A scheduler signals all of a job's processes. Ours may come a moment later, and then this is no failure of the agent's.
		select {
		case <-running.Done():
		case <-time.After(lingering):
		}
	}
	switch {
	case running.Err() != nil:
		endGroup() // the program may have ended before its children
		err = context.Cause(running)
	case errors.Is(err, exec.ErrWaitDelay):
		endGroup()
		err = nil
	case err != nil:
		endGroup()
		err = fmt.Errorf("%s ended with %w", filepath.Base(args[0]), err)
	}
	stderr = errs.text(p.keys)
	return out.text(p.keys), strings.ToValidUTF8(stderr[max(0, len(stderr)-stderrShown):], ""), err
}

// endedBySignal reports whether an exit code is that of a signal, or a shell's for SIGHUP, SIGINT or SIGTERM.
func endedBySignal(code int) bool {
	return slices.Contains([]int{-1, 129, 130, 143}, code)
}

// capped keeps a program's output, and ends the program once there is too much.
type capped struct {
	data strings.Builder
	stop context.CancelCauseFunc
}

func (c *capped) Write(p []byte) (int, error) {
	if c.data.Len()+len(p) > maxReply {
		c.data.Reset()
		err := fmt.Errorf("the program printed more than the limit of %d MiB", maxReply>>20)
		c.stop(err)
		return 0, err
	}
	return c.data.Write(p)
}

// text is the output without the keys that the program inherited.
func (c *capped) text(keys secrets) string {
	data, _ := textfile.ReadAll(strings.NewReader(c.data.String())) // in memory, and under its limit
	return strings.TrimSpace(keys.hide(strings.ToValidUTF8(string(data), "\ufffd")))
}
