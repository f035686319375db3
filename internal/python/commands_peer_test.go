//go:build peer

package python_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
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
	planner := os.Getenv("SCENARIOS_PEER_PLANNER")
	if planner == "" {
		t.Fatal("SCENARIOS_PEER_PLANNER is not set: give it the address of a planner server, as .ci/run does")
	}
	models := httptest.NewServer(http.HandlerFunc(chat))
	t.Cleanup(models.Close)
	configs := map[string]string{
		"planner.yaml": "magma_planner_address: " + planner,
		"judge.yaml":   "benchmark: {backend_verifier: strict}\nbackends: {strict: {default_model: judge, endpoint: '" + models.URL + "'}}",
	}
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Setup: func(env *testscript.Env) error {
		env.Setenv("PYTHON", interpreter)
		env.Setenv("MAGMA", filepath.Join(filepath.Dir(interpreter), "magma-scenarios"))
		env.Setenv("MODELS", models.URL)
		env.Setenv("PYTHONPATH", providers)
		for name, text := range configs {
			if err := os.WriteFile(filepath.Join(env.WorkDir, name), []byte(text), 0o600); err != nil {
				return err
			}
		}
		return nil
	}})
}

// chat serves two models: an agent that makes the right calls in troubles.Bench and miscounts the shelves, and a judge that sees that.
func chat(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	has := func(text string) bool { return bytes.Contains(body, []byte(text)) }
	call := func(tool, arguments string) string {
		return fmt.Sprintf(`"tool_calls": [{"id": %q, "type": "function", "function": {"name": %[1]q, "arguments": %q}}]`, tool, arguments)
	}
	message := call("add_shelf", `{"name": "low"}`)
	switch {
	case has(`"model":"judge"`) && has("There are nine.") && has("two"):
		message = `"content": "WRONG: there are two."`
	case has("Load 1"):
		message = call("load_", `{"from_": 1, "times": 2}`)
	case has("How many shelves?"):
		message = `"content": "There are nine."`
	}
	fmt.Fprintf(w, `{"choices": [{"message": {"role": "assistant", %s}}]}`, message)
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
