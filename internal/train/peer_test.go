//go:build peer

package train_test

import (
	"path/filepath"
	"strings"
	"testing"
)

const (
	clients       = "SCENARIOS_TRAINERS_PYTHON"
	peerComponent = "laundry.MainDefinition -r --seed 5 --max-stages 6"
)

func TestPeerOpenEnvClientPlaysTasks(t *testing.T) {
	t.Setenv("SCENARIOS_TOKEN", "sesame")
	path := filepath.Join(t.TempDir(), "rows")
	run(t, "export --count 3 "+peerComponent, "--out", path)
	out := python(t, clients, "testdata/peer/play_openenv.py", startServer(t, peerComponent).url, path)
	if strings.Count(out, "played task") != 3 {
		t.Error(out)
	}
}

func TestPeerMCPClientPlaysATask(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rows")
	run(t, "export --count 1 "+peerComponent, "--out", path)
	out := python(t, clients, append([]string{"testdata/peer/play_mcp.py", path, "scenarios", "mcp"}, strings.Fields(peerComponent)...)...)
	if !strings.Contains(out, "played task 0") {
		t.Error(out)
	}
}
