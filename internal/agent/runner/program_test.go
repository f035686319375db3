//go:build unix

package runner_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/config"
)

func command(t *testing.T, args ...string) runner.Runner {
	return build(t, runner.Spec{Type: "command", Command: args}, config.Default())
}

func TestProgramGetsPromptAndSkillWithNoShell(t *testing.T) {
	t.Setenv("SOME_API_KEY", "sk-0123456789")
	s := &runner.Session{Skills: []runner.Skill{{Dir: "/a b/$HOME"}}}
	r := command(t, "sh", "-c", `cat; echo "$0 $SOME_API_KEY"`, "{skill_dir}/x")
	reply, err := s.Ask(t.Context(), r, runner.Turn{Instruction: "hi;\r\n"})
	if err != nil || reply.Say != "hi;\n/a b/$HOME/x [redacted]" || s.Observed {
		t.Errorf("%q, %v", reply.Say, err)
	}
}

func TestProgramEvents(t *testing.T) {
	for name, c := range map[string]struct{ stdout, want string }{
		"ours": {`{"type": "file_read", "path": "/s/folder/SKILL.md"}

{"type": "command", "command": "ls"}
{"type": "message", "text": "Hi."}`, "read:    /s/folder/SKILL.md\nskill:   greet\ncommand: ls\nagent:   Hi.\n"},
		"Codex": {`{"type": "thread.started"}
{"type": "item.completed", "item": {"type": "agent_message", "text": "Wait."}}
{"type": "item.started", "item": {"type": "command_execution", "command": "cat other/SKILL.md"}}
{"type": "item.completed", "item": {"type": "command_execution", "command": "cat other/SKILL.md"}}
{"type": "item.completed", "item": {"type": "agent_message", "text": "Hi."}}`, "agent:   Wait.\ncommand: cat other/SKILL.md\nskill:   other\nagent:   Hi.\n"},
		"Claude": {`{"type": "assistant", "message": {"content": [{"type": "tool_use", "name": "Skill", "input": {"skill": "kit:greet"}}]}}
{"type": "assistant", "message": {"content": [{"type": "tool_use", "name": "Read", "input": {"file_path": "/x.md"}}]}}
{"type": "result", "result": "Hi."}`, "call:    Skill\nskill:   greet\ncall:    Read\nread:    /x.md\nagent:   Hi.\n"},
		"Codex's other items": {`{"type": "item.completed", "item": {"type": "mcp_tool_call", "server": "docs", "tool": "find"}}
{"type": "item.completed", "item": {"type": "web_search", "query": "a b"}}
{"type": "item.completed", "item": {"type": "command_execution", "command": "cat other/SKILL.md", "status": "failed"}}`,
			"call:    mcp_tool_call docs.find\ncall:    web_search a b\ncommand: cat other/SKILL.md (failed)\n"},
		"Claude's failed read": {`{"type": "assistant", "message": {"content": [{"type": "tool_use", "id": "1", "name": "Read", "input": {"file_path": "a/SKILL.md"}}]}}
{"type": "user", "message": {"content": [{"type": "tool_result", "tool_use_id": "1", "is_error": true}]}}`, "call:    Read (failed)\nnote:    could not read a/SKILL.md\n"},
		"an answer in JSON": {`{"type": "invoice"}`, "agent:   {\"type\": \"invoice\"}\n"},
	} {
		s := &runner.Session{Skills: []runner.Skill{{Name: "greet", Dir: "/s/folder"}}}
		_, err := s.Ask(t.Context(), command(t, "cat"), runner.Turn{Instruction: c.stdout})
		if got := runner.Transcript(s.Events[1:]); err != nil || got != c.want || s.Observed != (len(s.Events) > 2) {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
	}
}

func TestProgramFailures(t *testing.T) {
	for script, want := range map[string]string{
		"echo first >&2; echo last >&2; exit 4": "sh ended with exit status 4: last",
		"yes":                                   "more than the limit",
		`echo '{"type": "result", "is_error": true, "result": "log in"}'`: "reported an error: log in",
	} {
		_, err := new(runner.Session).Ask(t.Context(), command(t, "sh", "-c", script), runner.Turn{})
		if wantIn(t, fmt.Sprint(err), want); blame.IsUnreachable(err) {
			t.Errorf("%s is blamed on the infrastructure", script)
		}
	}
	if err := command(t, "./no-such-program").Probe(t.Context()); !blame.IsUnreachable(err) {
		t.Error(err)
	}
}

// expiring is a context whose deadline passes when it is cancelled.
type expiring struct{ context.Context }

func (e expiring) Err() error {
	if e.Context.Err() != nil {
		return context.DeadlineExceeded
	}
	return nil
}

func TestATimeoutWhileAProgramWaitsForItsServerIsNotTheAgents(t *testing.T) {
	const claude = `{"type": "system", "subtype": "api_retry", "error_status": 429, "error": "rate_limit"}` + "\n"
	const codex = `{"type": "turn.started"}` + "\n" + `{"type": "error", "message": "Reconnecting... 1/5"}` + "\n"
	for events, servers := range map[string]bool{
		claude: true, codex: true,
		claude + `{"type": "assistant", "message": {"content": []}}`:        false,
		codex + `{"type": "item.completed", "item": {"type": "reasoning"}}`: false,
	} {
		pipe := filepath.Join(t.TempDir(), "pipe")
		if err := syscall.Mkfifo(pipe, 0o600); err != nil {
			t.Fatal(err)
		}
		ctx, expire := context.WithCancel(t.Context())
		go func() {
			_, _ = os.ReadFile(pipe) // it ends once the events are written
			expire()
		}()
		_, err := new(runner.Session).Ask(expiring{ctx}, command(t, "sh", "-c", `cat; echo >"$0"; exec sleep 60`, pipe), runner.Turn{Instruction: events})
		if err == nil || blame.IsUnreachable(err) != servers {
			t.Errorf("%s: %v", events, err)
		}
	}
}

func TestCancellingEndsTheProcessGroup(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	childEnded := make(chan error, 1)
	go func() { // the pipe opens when the grandchild starts, and ends when it does
		f, err := os.Open(pipe)
		if cancel(); err == nil {
			_, err = io.ReadAll(f)
		}
		childEnded <- errors.Join(err, f.Close())
	}()
	_, err := new(runner.Session).Ask(ctx, command(t, "sh", "-c", `sleep 60 >"$0" & wait`, pipe), runner.Turn{})
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	select {
	case err := <-childEnded:
		if err != nil {
			t.Error(err)
		}
	case <-time.After(30 * time.Second):
		t.Error("the program's child outlived it")
	}
}

func TestSplitCommand(t *testing.T) {
	got, err := runner.SplitCommand(` C:\run  "a b"c '' '"$x' `)
	if want := []string{`C:\run`, "a bc", "", `"$x`}; err != nil || !slices.Equal(got, want) {
		t.Errorf("%q, %v", got, err)
	}
	if _, err := runner.SplitCommand(`a '|' > b`); !strings.Contains(fmt.Sprint(err), "so > means nothing") {
		t.Error(err)
	}
	if _, err := runner.SplitCommand(`a "b`); err == nil {
		t.Error("an open quote is accepted")
	}
}

func TestProgramOutputLosesABackendsKey(t *testing.T) {
	t.Setenv("LAB_ACCESS", "a-long-credential")
	cfg := config.Config{Backends: map[string]config.Backend{"lab": {KeyEnv: "LAB_ACCESS"}}}
	r, err := runner.New(runner.Spec{Type: runner.TypeCommand, Command: []string{"sh", "-c", "echo $LAB_ACCESS"}}, cfg)
	if err != nil {
		t.Fatal(err)
	}
	if reply, err := new(runner.Session).Ask(t.Context(), r, runner.Turn{}); err != nil || reply.Say != "[redacted]" {
		t.Errorf("%q, %v", reply.Say, err)
	}
}
