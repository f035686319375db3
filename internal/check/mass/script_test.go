package mass_test

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/scenarios/scenarios/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"scenarios": cli.Main})
}

// TestScripts runs testdata/script over the provider "broken". There, "save-repeat FILE" writes the last report's first repeating command.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"save-repeat": func(ts *testscript.TestScript, _ bool, args []string) {
			_, rest, _ := strings.Cut(ts.ReadFile("stdout"), "repeat: ")
			command, _, _ := strings.Cut(rest, "\n")
			ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(command), 0o600))
		}},
	})
}

func TestInterruptPrintsWhatIsDone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send Ctrl-C to one process")
	}
	dir := t.TempDir()
	cmd := exec.Command("scenarios", "test-requests", "broken.Sound", "trace", "--count", "100000000", "--out", dir+"/tasks.jsonl")
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	out := bufio.NewReader(pipe)
	for line := ""; !strings.HasPrefix(line, "=== Trace 3 "); {
		if line, err = out.ReadString('\n'); err != nil {
			t.Fatal(err)
		}
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(out)
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("it ended with %v, want exit status 130", cmd.ProcessState)
	}
	_, summary, _ := bytes.Cut(rest, []byte("=== Summary ==="))
	if !regexp.MustCompile(`Tasks: [1-9]\d*/100000000 successful\nErrors: 0\nNot run: \d+ \(interrupted\)`).Match(summary) {
		t.Errorf("the summary is %s", summary)
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}
