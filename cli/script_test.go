package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/charmap"

	"github.com/scenarios/scenarios/cli"

	_ "github.com/scenarios/scenarios/examples/all"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"scenarios": cli.Main, "broken": brokenMain, "workshop": workshopMain, "edited": editedMain})
}

// TestScripts runs testdata/script. In a script $REPO is the module's root, and "exits N PROGRAM ..." is exec with an exit code.
func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

// TestReleased opens files that a released binary stored. They are a promise to users, so never edit them to make this pass.
func TestReleased(t *testing.T) { runScripts(t, "testdata/released") }

func runScripts(t *testing.T, dir string) {
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", root)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "latin1": latin1},
	})
}

// latin1 saves a file of the script again in that encoding.
func latin1(ts *testscript.TestScript, _ bool, args []string) {
	text, err := charmap.ISO8859_1.NewEncoder().String(ts.ReadFile(args[0]))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err, ended := ts.Exec(args[1], args[2:]...), new(exec.ExitError); errors.As(err, &ended) {
		code = ended.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
