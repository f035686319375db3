package train_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/scenarios/scenarios/cli"
	"github.com/scenarios/scenarios/scenario"

	_ "github.com/scenarios/scenarios/examples/all"
)

func TestMain(m *testing.M) {
	// Under the race detector every worker would otherwise sleep for a second as it ends.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	testscript.Main(m, map[string]func(){"scenarios": func() {
		scenario.Register(traps)
		cli.Main()
	}})
}

// TestScripts runs testdata/script. In a script "exits N PROGRAM ..." is exec with an exit code.
func TestScripts(t *testing.T) {
	exits := func(ts *testscript.TestScript, _ bool, args []string) {
		err := ts.Exec(args[1], args[2:]...)
		if ended, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(ended.ExitCode()) != args[0] {
			ts.Fatalf("got %v, want exit code %s", err, args[0])
		}
	}
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits}})
}

// command returns scenarios with these words and more arguments, in a folder of its own.
func command(t *testing.T, words string, more ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "scenarios", append(strings.Fields(words), more...)...)
	cmd.Dir = t.TempDir()
	return cmd
}

func run(t *testing.T, words string, more ...string) {
	t.Helper()
	out, err := command(t, words, more...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", words, err, out)
	}
}

// object is a JSON object.
type object = map[string]any

// row is a line of an export, or of its pairs.
type row struct {
	Messages, Prompt, Chosen, Rejected []object
	Tools                              []object
	Case                               struct{ Task int }
	Faults                             int
	Cause                              string
}

// exported runs export in the openai format, and returns its rows and pairs.
func exported(t *testing.T, words string) (rows, pairs []row) {
	t.Helper()
	dir := t.TempDir()
	run(t, "export --format openai --workers 1 --timeout 5m "+words, "--out", filepath.Join(dir, "rows"), "--rejected", filepath.Join(dir, "pairs"))
	return readRows(t, filepath.Join(dir, "rows")), readRows(t, filepath.Join(dir, "pairs"))
}

func readRows(t *testing.T, path string) (rows []row) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var r row
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		rows = append(rows, r)
	}
	return rows
}

// sharedBuffer holds what a running process has printed.
type sharedBuffer struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (b *sharedBuffer) Write(data []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.Write(data)
}

func (b *sharedBuffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.String()
}
