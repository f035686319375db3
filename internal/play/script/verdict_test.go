package script_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/script"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// talk runs a script on some text stages. If endpoint is not empty, the model there is the judge.
func talk(t *testing.T, endpoint, text string, stages ...scenario.Stage) (string, error) {
	t.Helper()
	var cfg config.Config
	if endpoint != "" {
		cfg = config.Config{Verifier: "j", Backends: map[string]config.Backend{"j": {Endpoint: endpoint, Model: "judge"}}}
	}
	env := kit.ButtonPanel()
	env.Vocabulary = "tools: {}\nattributes:\n  objects:\n    - [red, green, blue, pink, grey]\n"
	var out strings.Builder
	s := script.New(script.Options{Out: &out, Notices: io.Discard, Open: func(*play.Case) (*play.Game, error) {
		c := play.NewCase("talk.Talk")
		c.Answers = true
		c.Randomized = true
		game, err := play.Component{}.Adopt(c, &scenario.Task{Env: env, Stages: stages})
		if err != nil {
			return nil, err
		}
		return game, game.UseVerifier(t.Context(), cfg)
	}})
	err := s.RunText("s", text)
	return out.String(), err
}

func TestASavedScriptNeedsNoModel(t *testing.T) {
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		verdict := "WRONG: it is curt."
		if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), "Sorry") {
			verdict = "RIGHT: it is polite."
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"choices": [{"message": {"role": "assistant", "content": %q}}]}`, verdict)
	}))
	defer model.Close()
	stage := scenario.Stage{Name: "Apology", Instruction: "You are late.", Answer: scenario.Rubric("It apologises."), Says: []string{"Sorry! #1"}}
	const lines = "say(\"So?\")\nexpect stage failed\nundo\nsolve\nexpect finished\n"
	path := filepath.Join(t.TempDir(), "saved.txt")
	live, err := talk(t, model.URL, lines+"save "+path, stage)
	if err != nil || !strings.Contains(live, "the model finds it wrong: it is curt.") {
		t.Fatal(live, err)
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	_, commands, _ := strings.Cut(string(saved), "}\n")
	if replay, err := talk(t, "", commands, stage); err != nil || !strings.HasPrefix(live, replay) {
		t.Errorf("%s\ngave %v:\n%s", saved, err, replay)
	}

	if out, err := talk(t, "", `say("So?")`+"\nexpect finished", stage); err != nil || !strings.Contains(out, "not judged") {
		t.Errorf("with no model: %v\n%s", err, out)
	}
	model.Close()
	if _, err := talk(t, model.URL, lines, stage); !blame.IsUnreachable(err) {
		t.Errorf("with a model that is down: %v", err)
	}
}

func TestAnAuthorsFunctionSeesRealNames(t *testing.T) {
	stage := scenario.Stage{Name: "Own", Instruction: "Name sw1.", Answer: scenario.Function(func(v scenario.View, said string) scenario.Verdict {
		if _, exists := v.World.Body(said); !exists {
			return scenario.Pending("that is no button")
		}
		return scenario.Met("that is " + said)
	})}
	out, err := talk(t, "", "say(\"moon\")\nexpect stage failed\nundo\nsay(\"green\")\nexpect finished", stage)
	if err != nil || !strings.Contains(out, "unsure, counted as wrong: that is no button") || !strings.Contains(out, "that is green") {
		t.Error(out, err)
	}
}
