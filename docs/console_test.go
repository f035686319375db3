//go:build unix

package docs_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/scenarios/scenarios/cli"
	"github.com/scenarios/scenarios/examples/guide"
	"github.com/scenarios/scenarios/scenario"

	_ "github.com/scenarios/scenarios/examples/all"
)

// TestMain puts this binary on the PATH as the commands that the manual uses.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"scenarios": cli.Main,
		"guide": func() {
			scenario.Register(guide.Provider)
			cli.Main()
		},
	})
}

// command is a "$ " line of a console block, and the output shown under it.
type command struct {
	line  int
	text  string
	shown []string
}

func commands(t *testing.T, p page) (all []command) {
	t.Helper()
	for _, b := range p.blocks {
		if b.language != "console" {
			continue
		}
		for n, line := range b.lines {
			switch text, ok := strings.CutPrefix(line, "$ "); {
			case ok:
				all = append(all, command{line: b.line + n + 1, text: text})
			case n == 0:
				t.Fatalf("%s:%d: a console block starts with a command", p.path, b.line)
			default:
				all[len(all)-1].shown = append(all[len(all)-1].shown, line)
			}
		}
	}
	return all
}

// A page's commands run in order under sh, in one copy of the repository. Each must exit 0, unless the next is "echo $?".
func TestConsoleBlocks(t *testing.T) {
	for _, p := range pages(t) {
		all := commands(t, p)
		if len(all) == 0 {
			continue
		}
		t.Run(p.path, func(t *testing.T) {
			t.Parallel()
			dir, code := copyRepository(t), 0
			for i, c := range all {
				sh := exec.CommandContext(t.Context(), "sh", "-c", fmt.Sprintf("(exit %d); %s", code, c.text))
				sh.Dir, sh.Env = dir, append(os.Environ(), "GORACE=atexit_sleep_ms=0", "GITHUB_STEP_SUMMARY=")
				output, err := sh.CombinedOutput()
				code = sh.ProcessState.ExitCode()
				if err != nil && (i+1 == len(all) || all[i+1].text != "echo $?") {
					t.Errorf("%s:%d: %s: %v\n%s", p.path, c.line, c.text, err, output)
				} else if !shows(c.shown, string(output)) {
					t.Errorf("%s:%d: %s printed:\n%s", p.path, c.line, c.text, output)
				}
			}
		})
	}
}

// copyRepository leaves out hidden folders, such as .git.
func copyRepository(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	err := fs.WalkDir(repository, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case d.IsDir() && strings.HasPrefix(d.Name(), "."):
			return fs.SkipDir
		case d.IsDir():
			return os.Mkdir(filepath.Join(dir, name), 0o700)
		case !d.Type().IsRegular():
			return nil
		}
		data, err := fs.ReadFile(repository, name)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, name), data, 0o600)
	})
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// shows reports whether output is the shown lines. A line "..." stands for any lines, and "..." within a line for any text.
// With no lines shown, any output will do.
func shows(shown []string, output string) bool {
	pattern := ""
	for _, line := range shown {
		if strings.TrimSpace(line) == "..." {
			pattern += `(?:.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*") + ` *\n`
		}
	}
	return len(shown) == 0 || regexp.MustCompile(`^`+pattern+`\n*$`).MatchString(output)
}

func TestShows(t *testing.T) {
	for shown, want := range map[string]bool{
		"one|two [2]|three": true, "...|three": true, "one|...|two [2]|...": true, "one|t...]|three": true,
		"one|three": false, "two [2]|...": false, "...|two [2]": false, "...|three|...|one|...": false, "o...e|three": false,
	} {
		if got := shows(strings.Split(shown, "|"), "one\ntwo [2]\nthree\n"); got != want {
			t.Errorf("%s: got %v", shown, got)
		}
	}
}
