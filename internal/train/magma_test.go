//go:build peer

package train_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// useMAGMA makes the test's commands play Python providers: MAGMA's own, and the one that goes wrong on demand.
func useMAGMA(t *testing.T) {
	t.Helper()
	interpreter := os.Getenv("SCENARIOS_PEER_PYTHON")
	if interpreter == "" {
		t.Fatal("SCENARIOS_PEER_PYTHON is not set: see .ci/setup-peer")
	}
	providers, err := filepath.Abs("../python/testdata/providers")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("SCENARIOS_PYTHON", interpreter)
	t.Setenv("PYTHONPATH", providers)
}

func TestPeerEveryCommandHoldsOneDialogueWithAPythonProvider(t *testing.T) {
	useMAGMA(t)
	const component = "press_button.Definition -r --max-stages 5"
	rows, pairs := exported(t, component+" --count 3")
	if len(rows) != 3 || len(pairs) != 3 {
		t.Fatalf("got %d rows and %d pairs", len(rows), len(pairs))
	}
	recite(t, component+" --count 3", rows)
	s := startServer(t, component+" --workers 1")
	playRows(t, s, rows)
	playPairs(t, s, pairs)
	playOverMCP(t, startMCP(t, component), rows[0])
}

func TestPeerAPythonFaultEndsItsEpisodeAlone(t *testing.T) {
	useMAGMA(t)
	s := startServer(t, "troubles.Bench --size 2 --no-faults --workers 1 --timeout 8s")
	innocent := s.dial()
	innocent.reset(nil)
	innocent.step(call("add_shelf", "name", "low"))
	guilty := s.dial()
	for how, logged := range map[string]string{"raise": "KeyError", "segfault": "bench.py:34", "hang": "bench.py:36) hangs"} {
		guilty.reset(nil)
		if got := guilty.step(call("fail", "how", how)); got.Observation.Cause != "scenario_error" || strings.Contains(got.raw, "bench.py") {
			t.Errorf("%s: %s", how, got.raw)
		}
		s.awaitLog(logged)
	}
	if got := innocent.step(object{"say": "two"}); got.Observation.StagesPassed != 2 || !strings.Contains(got.raw, "Load 2 ") {
		t.Errorf("the episode that waited gives %s", got.raw)
	}
	load := object{"calls": []object{{"tool": "load_", "arguments": object{"from_": 1, "times": 1}}}}
	if got := innocent.step(load); !got.Observation.Success {
		t.Errorf("it ends with %s", got.raw)
	}
}
