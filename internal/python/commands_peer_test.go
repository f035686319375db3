//go:build peer

package python_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestCommands runs testdata/script, in which the providers of testdata/providers are installed.
func TestCommands(t *testing.T) {
	providers, err := filepath.Abs("testdata/providers")
	if err != nil {
		t.Fatal(err)
	}
	interpreter := peerPython(t)
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Setup: func(env *testscript.Env) error {
		env.Setenv("PYTHON", interpreter)
		env.Setenv("PYTHONPATH", providers)
		return nil
	}})
}

// marked returns the processes that have a text in their environment.
func marked(mark string) []string {
	var found []string
	all, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range all {
		if environment, _ := os.ReadFile(path); strings.Contains(string(environment), mark) {
			found = append(found, path)
		}
	}
	return found
}

func TestNoPythonOutlivesAKilledCommand(t *testing.T) {
	temporary := t.TempDir()
	providers, _ := filepath.Abs("testdata/providers")
	cmd := exec.CommandContext(t.Context(), "scenarios", "--python", peerPython(t), "test-tools", "troubles.Bench")
	cmd.Env = append(os.Environ(), "PYTHONPATH="+providers, "TMPDIR="+temporary)
	cmd.Stdin = strings.NewReader("count()\nfail(how=\"hang\")\n")
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if strings.Contains(lines.Text(), "hello 1") {
			break
		}
	}
	if running := marked("TMPDIR=" + temporary); len(running) < 4 {
		t.Errorf("the command, the server, its watcher and a worker should be running, and there are %v", running)
	}
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	for deadline := time.Now().Add(time.Minute); len(marked("TMPDIR="+temporary)) > 0; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("these are still running: %v", marked("TMPDIR="+temporary))
		}
	}
	if left, _ := filepath.Glob(filepath.Join(temporary, "scenarios-*")); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}
