package cli_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestPlannerScripts runs testdata/planner. $PATHLESS is a planner that finds no path, $OTHER is no planner,
// "planner ADDRESS" prints a config file, and "requests N" checks how many requests have come since the last check.
func TestPlannerScripts(t *testing.T) {
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch requests.Add(1); r.URL.Path {
		case "/init":
			_, _ = io.WriteString(w, `"OK"`)
		case "/plan":
			_, _ = io.WriteString(w, `{"status": "Failure", "position": null}`)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/planner",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATHLESS", server.URL)
			env.Setenv("OTHER", server.URL+"/other")
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"requests": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := strconv.FormatInt(requests.Swap(0), 10); got != args[0] {
					ts.Fatalf("%s requests, want %s", got, args[0])
				}
			},
			"planner": func(ts *testscript.TestScript, _ bool, args []string) {
				_, err := io.WriteString(ts.Stdout(), "magma_planner_address: "+args[0]+"\n")
				ts.Check(err)
			},
		},
	})
}
