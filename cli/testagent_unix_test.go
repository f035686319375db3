//go:build unix

package cli_test

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/scenarios/scenarios/internal/base/textfile"
)

// paidRun is a folder with three cases, and an agent that notes each prompt in the file paid.
type paidRun struct {
	t   *testing.T
	dir string
}

// newPaidRun returns a run whose agent also runs the shell commands in trouble, the first time that it is given the second prompt.
func newPaidRun(t *testing.T, trouble string) paidRun {
	r := paidRun{t, t.TempDir()}
	for name, text := range map[string]string{
		"suite.yaml": "[{id: a, prompt: one, expect: one}, {id: b, prompt: two, expect: two}, {id: c, prompt: three, expect: three}]",
		"agent.sh":   "prompt=$(cat); echo $prompt | tee -a paid\nif [ $prompt = two ] && mkdir once; then\n" + trouble + "\nfi",
	} {
		if err := textfile.Write(filepath.Join(r.dir, name), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return r
}

const paidCommand = "exec scenarios test-agent suite.yaml --command 'sh agent.sh' --max-parallel 1 --artifacts out"

func (r paidRun) want(line string, code int, parts ...string) {
	r.t.Helper()
	cmd := exec.CommandContext(r.t.Context(), "sh", "-c", line)
	cmd.Dir = r.dir
	cmd.Env = append(os.Environ(), "CODEX_SANDBOX_NETWORK_DISABLED=", "GORACE=atexit_sleep_ms=0")
	output, _ := cmd.CombinedOutput() // the exit code is checked
	for _, part := range parts {
		if !strings.Contains(string(output), part) || cmd.ProcessState.ExitCode() != code {
			r.t.Errorf("%s: %v, want exit code %d and %q in:\n%s", line, cmd.ProcessState, code, part, output)
		}
	}
}

func (r paidRun) wantResumed() {
	r.t.Helper()
	r.want(paidCommand+" --resume", 0, "command: 3 passed", "resumed: 1 of the attempts")
	r.want("cat paid", 0, "one\ntwo\ntwo\nthree\n")
}

func TestASignalLosesNoAttemptAndEndsEveryChild(t *testing.T) {
	// Under nohup the program would inherit that SIGHUP is ignored.
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)
	for _, name := range []string{"INT", "TERM", "HUP"} {
		t.Run(name, func(t *testing.T) {
			// The agent and its child will not end when they are asked to. The pipe is open for as long as either lives.
			r := newPaidRun(t, "trap '' TERM; exec 3>pipe; sleep 100 & kill -"+name+" $PPID; wait")
			pipe := filepath.Join(r.dir, "pipe")
			if err := syscall.Mkfifo(pipe, 0o600); err != nil {
				t.Fatal(err)
			}
			ended := make(chan struct{})
			go func() {
				defer close(ended)
				if f, err := os.Open(pipe); err == nil {
					_, _ = io.Copy(io.Discard, f)
					f.Close()
				}
			}()
			r.want(paidCommand, 130, "PASS     a", "STOPPED (interrupted) with 2 of the cases unfinished", "--resume --artifacts out")
			select {
			case <-ended:
			case <-time.After(30 * time.Second):
				t.Error("a child of the agent outlived the run")
			}
			r.want("cat out/results.json", 0, `"stopped": "interrupted"`, `"ok": false`, `"case": "a"`)
			r.wantResumed()
		})
	}
}

func TestASignalThatReachesTheAgentFirstIsNoFailure(t *testing.T) {
	r := newPaidRun(t, "(sleep 0.1; kill $PPID) >/dev/null 2>&1 & kill $$")
	r.want(paidCommand, 130, "1 passed\n", "STOPPED (interrupted)")
	r.wantResumed()
}

func TestAKilledRunLeavesNoStaleReport(t *testing.T) {
	r := newPaidRun(t, "kill -KILL $PPID")
	r.want("scenarios test-agent suite.yaml --command cat --artifacts out", 0, "3 passed")
	r.want(paidCommand, -1, "")
	r.want("scenarios compare out out", 2, "out has no results.json")
	r.wantResumed() // which takes none of the first run's attempts for its own
}

// A limit on the size of files stands in for a full disk, which only root could make.
func TestAFullDiskStopsTheRunWithItsReport(t *testing.T) {
	r := newPaidRun(t, "seq 100000")
	r.want("ulimit -f 100; "+paidCommand, 2, "PASS     a", "PASS     b", "STOPPED (write out/b/command/repeat-1/transcript.txt: file too large)")
	r.want("cat out/results.json", 0, `"case": "b"`)
	r.wantResumed()
}

func TestAnUnwritableFolderCostsNoRequest(t *testing.T) {
	r := newPaidRun(t, "true")
	r.want("touch out; "+paidCommand, 2, "the artifacts folder out cannot be written")
	r.want("test -e paid", 1, "")
}
