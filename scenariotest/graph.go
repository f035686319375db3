package scenariotest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/skills/graph"
	"github.com/scenarios/scenarios/internal/skills/skillcheck"
	"github.com/scenarios/scenarios/scenario"
)

// CheckGraph fails the test with every error in a workflow graph or bare subgraph, by GaP's rules. Warnings are logged, and pass.
//
// The graph is a string that names a file, or a folder with a workflow.json; JSON as a []byte; or any value with a JSON form.
// With providers, it is also held against their tools and skills.
func CheckGraph(t testing.TB, workflow any, against ...scenario.Provider) {
	t.Helper()
	var known graph.Known
	if len(against) > 0 {
		known = skillcheck.KnownTo(t.Context(), against)
	}
	var data []byte
	var err error
	name := "the graph"
	switch w := workflow.(type) {
	case string:
		if info, err := os.Stat(w); err == nil && info.IsDir() {
			w = filepath.Join(w, graph.FileName)
		}
		name = w
		known.HasScript = graph.ScriptsIn(os.DirFS(filepath.Dir(w)), ".")
		data, err = textfile.Read(w)
	case []byte:
		data = w
	default:
		data, err = json.Marshal(w)
	}
	if err != nil {
		t.Error(err)
		return
	}
	var failures []string
	for _, p := range graph.Check(data, known) {
		if p.Warning {
			t.Logf("%s: warning: %s", name, p)
		} else {
			failures = append(failures, p.String())
		}
	}
	if len(failures) > 0 {
		t.Errorf("%s is not valid:\n%s", name, strings.Join(failures, "\n"))
	}
}
