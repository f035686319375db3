package planner_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/scenarios/scenarios/internal/play/planner"
	"github.com/scenarios/scenarios/sim"
)

func serve(t *testing.T, handler http.HandlerFunc) planner.Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return planner.Client{Address: server.URL + "/", Timeout: planner.Timeout}
}

func say(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
}

func hang(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // the server sees the client leave only after the body
	<-r.Context().Done()
}

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Error(err)
	}
	return value
}

// The file holds requests of magma-core 2.0.1's client, and mplib's replies to them.
func TestRecordedExchange(t *testing.T) {
	data, err := os.ReadFile("testdata/exchange.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, x := range decode[[]struct {
		Route             string
		Request, Response json.RawMessage
	}](t, data) {
		client := serve(t, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			want := decode[map[string]any](t, x.Request)
			delete(want, "env_id") // it is optional, and only logged
			if options, ok := want["options"].(map[string]any); ok {
				delete(options, "control_timesteps") // the server ignores it
			}
			if diff := cmp.Diff(want, decode[map[string]any](t, body), cmpopts.EquateApprox(0, 1e-6)); diff != "" || r.URL.Path != x.Route {
				t.Errorf("sent to %s for %s (-MAGMA +ours):\n%s", r.URL.Path, x.Route, diff)
			}
			_, _ = w.Write(x.Response)
		})
		if x.Route == "/init" {
			if err := client.Init(t.Context()); err != nil {
				t.Error(err)
			}
			continue
		}
		asked := decode[struct {
			Pose   sim.Vec
			Base   sim.Vec    `json:"base_pose"`
			Joints sim.Joints `json:"robot_qpos"`
			Index  int        `json:"waypoint_index"`
		}](t, x.Request)
		base := sim.Pose{Pos: asked.Base}
		rows, err := client.Plan(t.Context(), sim.Waypoint{Robot: "panda", Index: asked.Index, Base: base, Joints: asked.Joints, Target: sim.Pose{Pos: asked.Pose}})
		if err != nil || !cmp.Equal(rows, decode[struct{ Position []sim.Joints }](t, x.Response).Position) {
			t.Fatalf("got %d rows and %v, want the recorded rows", len(rows), err)
		}
		hand := rows[len(rows)-1].Links(base)[9]
		if miss := hand.Col(3).Add(hand.Col(2).Mul(0.1034)).Vec3().Sub(asked.Pose).Len(); miss > 0.01 {
			t.Errorf("on our arm, mplib's rows end %.4f m from their target", miss)
		}
	}
}

// lift raises an arm through a planner, and returns how far it rose.
func lift(t *testing.T, plan sim.Planner) (float64, error) {
	t.Helper()
	world, err := sim.NewWorld(sim.Scene{Robots: []sim.Robot{{Name: "panda"}}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	before, _ := world.Snapshot().Robot("panda")
	jobs := []sim.Job{{Robot: "panda", Motion: sim.Motion{sim.Lift(0.03), sim.Lift(0.02)}}}
	world.Run(jobs, sim.RunOptions{Planner: plan})
	after, _ := world.Snapshot().Robot("panda")
	return after.Hand.Pos[2] - before.Hand.Pos[2], jobs[0].Err
}

type badServer struct {
	name    string
	handler http.HandlerFunc
	want    string
}

func badServers() []badServer {
	return []badServer{
		{"hangs", hang, "no reply in"},
		{"404", http.NotFound, "HTTP 404"},
		{"redirects", http.RedirectHandler("/elsewhere", http.StatusTemporaryRedirect).ServeHTTP, "HTTP 307"},
		{"web page", say("<html>hello</html>"), "no planner's reply"},
		{"empty", say(""), "no planner's reply"},
		{"null", say("null"), `""`},
		{"endless", say(strings.Repeat(" ", 5<<20)), "longer than the limit"},
	}
}

func TestNoPlannerAtFirstMeansTheBuiltInOne(t *testing.T) {
	for _, c := range badServers() {
		t.Run(c.name, func(t *testing.T) {
			client := serve(t, c.handler)
			if c.name == "hangs" {
				client.Timeout = 20 * time.Millisecond
			}
			var told []error
			plan := client.Lazy(t.Context(), func(err error) { told = append(told, err) })
			if len(told) > 0 {
				t.Fatal("it connected before any motion")
			}
			if rise, err := lift(t, plan); err != nil || rise < 0.049 {
				t.Errorf("the arm rose %g m, with %v", rise, err)
			}
			if len(told) != 1 || told[0] == nil || !strings.Contains(told[0].Error(), c.want) {
				t.Errorf("told %v, want once, with %q", told, c.want)
			}
		})
	}
}

func TestALaterFailureIsAPlannerError(t *testing.T) {
	rows := func(text string) http.HandlerFunc { return say(`{"status": "Success", "position": ` + text + `}`) }
	for _, c := range append(badServers(),
		badServer{"no path", say(`{"status": "Failure", "position": null}`), "found no path"},
		badServer{"short row", rows("[[0, 0, 0]]"), "has 3 joints"},
		badServer{"past a limit", rows("[[0, 0, 0, 1, 0, 0, 0]]"), "past its limit"},
		badServer{"a jump", rows("[[2, 0, 0, -2, 0, 2, 0]]"), "faster than its limit"},
		badServer{"goes nowhere", rows("[]"), "from its target"},
	) {
		t.Run(c.name, func(t *testing.T) {
			client := serve(t, c.handler)
			if c.name == "hangs" {
				client.Timeout = 20 * time.Millisecond
			}
			rise, err := lift(t, func(w sim.Waypoint) ([]sim.Joints, error) { return client.Plan(t.Context(), w) })
			if !errors.Is(err, sim.ErrPlanner) || !strings.Contains(err.Error(), c.want) || rise != 0 {
				t.Errorf("the arm rose %g m with %v, want a planner error with %q", rise, err, c.want)
			}
		})
	}
}

func TestAnInterruptIsNotAMissingPlanner(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	client := serve(t, func(w http.ResponseWriter, r *http.Request) {
		cancel()
		hang(w, r)
	})
	if _, err := lift(t, client.Lazy(ctx, func(err error) { t.Errorf("told %v", err) })); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
