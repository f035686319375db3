//go:build peer

package python_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/script"
	"github.com/scenarios/scenarios/internal/python"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

// lockedBuffer takes what the Python process writes, which arrives on a goroutine of its own.
type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(data)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func peerPython(t testing.TB) string {
	t.Helper()
	path := os.Getenv("SCENARIOS_PEER_PYTHON")
	if path == "" {
		t.Fatal(`SCENARIOS_PEER_PYTHON is not set: run eval "$(.ci/setup-peer)"`)
	}
	return path
}

// troubles is an interpreter that has a copy of the test's providers, which a test may edit.
type troubles struct {
	dir     string
	notices *lockedBuffer
}

// TestProviders shares one Python process among its parts, since importing torch takes seconds.
func TestProviders(t *testing.T) {
	p := troubles{t.TempDir(), new(lockedBuffer)}
	if err := os.CopyFS(p.dir, os.DirFS("testdata/providers")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PYTHONPATH", p.dir)
	defer python.Use(context.Background(), peerPython(t), p.notices).Stop()
	t.Run("a broken provider spoils no other", p.testBroken)
	t.Run("options have their constructor's types", p.testOptions)
	t.Run("calls, edits and undo", p.testPlay)
	t.Run("renaming", p.testRenaming)
	t.Run("an author's fault has its line and breaks nothing", p.testFaults)
	t.Run("a state that Python has dropped is made again", p.testDropped)
	t.Run("one task does not leak into the next", p.testShared)
	t.Run("set-up", p.testSetup)
	t.Run("drawing ahead changes no task", testDrawingAhead)
	t.Run("injected errors", testInjectedErrors)
	t.Run("the example's own tools and joints", testConsole)
	t.Run("a planner server that falls silent", testSilentPlanner)
	t.Run("every official component", testOfficial)
	t.Run("reload", p.testReload)
}

// place returns FILE:LINE of the line that ends on a comment.
func (p troubles) place(t *testing.T, file, comment string) string {
	t.Helper()
	path := filepath.Join(p.dir, "troubles", file)
	data, err := os.ReadFile(path)
	before, _, found := strings.Cut(string(data), "# "+comment+"\n")
	if err != nil || !found {
		t.Fatalf("%s has no comment %q: %v", file, comment, err)
	}
	return fmt.Sprintf("%s:%d", path, strings.Count(before, "\n")+1)
}

// prompt is a session, and what it has printed.
type prompt struct {
	*script.Session
	t   *testing.T
	out *strings.Builder
}

func open(t *testing.T, c play.Case) prompt {
	t.Helper()
	return openWith(t, c, func(*play.Game) {})
}

// openWith is open for a game that is adjusted before it starts.
func openWith(t *testing.T, c play.Case, adjust func(*play.Game)) prompt {
	t.Helper()
	out := new(strings.Builder)
	s := script.New(script.Options{Out: out, Notices: io.Discard, Open: func(header *play.Case) (*play.Game, error) {
		game, err := play.Open(*header)
		if err == nil {
			adjust(game)
		}
		return game, err
	}})
	if err := s.Start(&c); err != nil {
		t.Fatal(err)
	}
	return prompt{s, t, out}
}

// run types a line, and wants these texts in what it prints or in its error.
func (p prompt) run(line string, wants ...string) string {
	p.t.Helper()
	p.out.Reset()
	err := p.Exec(line)
	if err != nil && len(wants) == 0 {
		p.t.Fatalf("%s: %v", line, err)
	}
	got := fmt.Sprint(p.out, err)
	contains(p.t, got, wants...)
	return got
}

func contains(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%s\nlacks %s", got, want)
		}
	}
}

func (p troubles) testBroken(t *testing.T) {
	at := p.place(t, "unimportable.py", "the import")
	_, err := play.Find("unimportable.Task")
	contains(t, fmt.Sprint(err), `provider "unimportable" of the package troubles cannot be imported`, at, "a_module_that_is_not_there")
	_, err = play.Find("troubles.Misspelt")
	contains(t, fmt.Sprint(err), "troubles.Misspelt cannot be loaded", at)
	_, err = play.Find("troubles.juggle")
	contains(t, fmt.Sprint(err), "skills are not supported")
	_, err = play.Find("troubles.Benhc")
	contains(t, fmt.Sprint(err), "did you mean Bench")
	provider, err := play.Lookup("troubles")
	if err != nil || len(provider.Presets) != 4 {
		t.Errorf("the provider has %d presets: %v", len(provider.Presets), err)
	}
}

func (troubles) testOptions(t *testing.T) {
	c := play.NewCase("troubles.Bench")
	c.Options = scenario.Options{"size": "08", "names": "7", "loud": "TRUE"}
	game, err := play.Open(c)
	if err != nil {
		t.Fatal(err)
	}
	contains(t, game.Task.Stages[2].Instruction, "Load 8 ['7'] True.")
	component, _ := play.Find(c.Component)
	contains(t, string(component.Info().Options.Schema()), `"size":{"type":"integer","description":"how large it is"}`)
	for want, options := range map[string]scenario.Options{"too large": {"size": "10"}, "not a valid int": {"size": "x"}, "did you mean size": {"sise": "1"}} {
		c.Options = options
		_, err := play.Open(c)
		if !errors.Is(err, scenario.ErrOption) || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v, and not a bad option with %q", options, err, want)
		}
	}
}

func (troubles) testPlay(t *testing.T) {
	c := play.NewCase("troubles.Bench")
	c.Envs = 2
	c.Answers = true
	s := open(t, c)
	contains(t, s.out.String(), "load_(from_=<float>, times=<int>, [items=<list>])", "Be careful.")
	s.run("count()", "hello 1", "unmet goal ModifAttributesBaseStage.verif_log_completion(): it gives 0 (bench.py:")
	s.run("count()", "hello 2")
	s.run("undo")
	s.run("count()", "hello 2")
	s.run("select 1")
	s.run(`add_shelf(name="wrong")`, "REWARD:  [0, -1]")
	s.run("select 0")
	s.run(`add_shelf(name="low")`, "NEXT STAGE : 1")
	s.run(`say("There are two.")`, "not judged", "NEXT STAGE : 2")
	s.run(`load_(from_=1, times="x")`, "failed (refused)", "must be of type int")
	s.run(`load_(from_=1, times=2, items=["a", 3])`, "{'from': 1.0, 'items': ['a', 3], 'times': 2} ['top', 'low']", "FINISHED TASK")
	s.run("reset")
	s.run("status", "shelves: top\n")
}

func (troubles) testRenaming(t *testing.T) {
	c := play.NewCase("troubles.Bench")
	c.Randomized = true
	s := open(t, c)
	contains(t, s.out.String(), "Add the shelf under.", "shelves: upper")
	s.run(`new_rack(name="under")`, "REWARD:  [1]")
}

func (p troubles) testFaults(t *testing.T) {
	s := open(t, play.NewCase("troubles.Bench"))
	s.run("count()", "hello 1")
	s.run(`fail(how="raise")`, "exception at "+p.place(t, "bench.py", "the exception")+": KeyError: 'missing'")
	s.run(`fail(how="none")`, "exception at "+p.place(t, "bench.py", "the tool"), "for the tool fail")
	s.run(`fail(how="step")`, "exception at "+p.place(t, "bench.py", "the tool"), "a step must be a sapien.Pose", "one is a list")
	open(t, play.NewCase("troubles.Astray")).run("count()", "exception at "+p.place(t, "bench.py", "the goal")+": KeyError: 'nowhere'", "the goal At")
	s.run(`fail(how="exit")`, "crash at "+p.place(t, "bench.py", "the exit"), "the code 7")
	s.run(`fail(how="segfault")`, "crash at "+p.place(t, "bench.py", "the segfault"), "SIGSEGV")
	s.run(`fail(how="hang")`, "hang at "+p.place(t, "bench.py", "the hang"))
	s.run(`fail(how="print")`, "survived")
	contains(t, p.notices.String(), "print at "+p.place(t, "bench.py", "the print")+": { not JSON")
	s.run("count()", "hello 2")
	if err := s.Exec(`fail(how="raise")`); !blame.IsFailure(err) {
		t.Errorf("an exception is put down to %s", blame.Of(err))
	}
}

func (troubles) testDropped(t *testing.T) {
	waiting := open(t, play.NewCase("troubles.Bench"))
	waiting.run("count()", "hello 1")
	busy := open(t, play.NewCase("troubles.Bench"))
	for range 1100 {
		busy.run("count()", "hello 1")
		busy.run("undo")
	}
	waiting.run("count()", "hello 2")
}

func (troubles) testShared(t *testing.T) {
	first := open(t, play.NewCase("troubles.Hoarder"))
	second := open(t, play.NewCase("troubles.Hoarder"))
	for _, s := range []prompt{first, second} {
		s.run("reset")
		s.run("load_(from_=0, times=0)", "['one more']")
	}
}

func (troubles) testSetup(t *testing.T) {
	c := play.NewCase("troubles.Orders")
	c.Setup = []string{"shelve"}
	c.MaxStages = 1
	open(t, c).run("load_(from_=0, times=0)", "['top', 'shelf", "FINISHED TASK")
}

func testDrawingAhead(t *testing.T) {
	component, err := play.Find("press_button.Definition")
	if err != nil {
		t.Fatal(err)
	}
	ahead, _ := requests.New(*component.Definition, requests.Config{MaxStages: 60})
	// A sampler that is watched asks for each draw in turn.
	inTurn, _ := requests.New(*component.Definition, requests.Config{MaxStages: 60})
	inTurn.Watch = func(requests.Event) {}
	for task := range 20 {
		var got, want requests.Chain
		if err := errors.Join(ahead.Sample(task, &got), inTurn.Sample(task, &want)); err != nil {
			t.Fatal(err)
		}
		sameWords := func(a, b scenario.Stage) bool { return a.Instruction == b.Instruction }
		if !slices.Equal(got.Draws, want.Draws) || !slices.EqualFunc(got.Task.Stages, want.Task.Stages, sameWords) {
			t.Errorf("task %d has the draws %v, and %v when they are made in turn", task, got.Draws, want.Draws)
		}
	}
}

func testInjectedErrors(t *testing.T) {
	for _, faults := range []bool{true, false} {
		c := play.NewCase("press_button.ButtonPressOrdered")
		c.Envs = 40
		c.Faults = faults
		s := open(t, c)
		got := s.run(`press_button(id="sw0")`, "ok panda")
		if strings.Contains(got, "injected OneShotToolFailureError") != faults {
			t.Errorf("with faults %v:\n%s", faults, got)
		}
		s.run("undo")
		if again := s.run(`press_button(id="sw0")`); again != got {
			t.Errorf("after undo the same call gave\n%s\nand not\n%s", again, got)
		}
	}
}

func testConsole(t *testing.T) {
	for _, physics := range []bool{false, true} {
		c := play.NewCase("my_buttons.Console")
		c.Physics = physics
		s := open(t, c)
		s.run("pose fader", "x -0.150  y 0.120  z 0.000 m", "; fader_joint slides: at 0.0 mm, from 0.0 to 160.0")
		s.run("press_keys(numbers=[1, 3])", "NEXT STAGE : 1")
		s.run("set_fader(level=0.5)", "NEXT STAGE : 2")
		s.run("set_gate(open=true)", "FINISHED TASK")
		s.run("pose gate", "gate_joint turns: at 1.")
	}
}

func testSilentPlanner(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	c := play.NewCase("my_buttons.FirstTask")
	c.Physics = true
	s := openWith(t, c, func(game *play.Game) { game.PlannerAddress = server.URL })
	before := s.run("pose")
	s.run("press_button(id=sw0)", "the server at magma_planner_address gave no usable answer", "1 forgiven")
	s.run("pose", strings.TrimSuffix(before, "<nil>"))
}

// testOfficial opens each of MAGMA's components, draws it, and samples each definition twice from one seed.
func testOfficial(t *testing.T) {
	providers, err := play.List()
	if err != nil {
		t.Fatal(err)
	}
	opened := 0
	var empty []string
	for _, provider := range providers {
		if m, _ := python.InUse().Manifest(provider.ID); m.Package != "magma_scenarios" {
			continue
		}
		for _, name := range provider.Components {
			c := play.NewCase(provider.ID + "." + name)
			c.Randomized = true
			game, err := play.Open(c)
			if err != nil {
				empty = append(empty, c.Component)
				contains(t, err.Error(), "it has no stages")
				continue
			}
			opened++
			if again, err := play.Open(c); err != nil || again.Fingerprint() != game.Fingerprint() {
				t.Errorf("%s is another task the second time: %v", c.Component, err)
			}
			e, _, err := game.Start(0)
			if err != nil {
				t.Errorf("%s: %v", c.Component, err)
				continue
			}
			picture, err := e.Picture()
			if err != nil || len(picture.Shapes.Parts) < 5 || len(picture.Shapes.Arms) != len(e.Robots()) {
				t.Errorf("%s is not drawn whole: %v", c.Component, err)
			}
			if len(slices.Collect(picture.Bodies())) == 0 {
				t.Errorf("%s has no body to label or pick", c.Component)
			}
		}
	}
	if opened != 53 || len(empty) != 4 {
		t.Errorf("%d components open, and these do not: %v", opened, empty)
	}
}

func (p troubles) testReload(t *testing.T) {
	path := filepath.Join(p.dir, "troubles", "bench.py")
	original, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	greet := func(expression string) {
		if err := os.WriteFile(path, bytes.Replace(original, []byte(`"hello"`), []byte(expression), 1), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := open(t, play.NewCase("troubles.Bench"))
	s.run("count()", "hello 1")
	s.run("count()", "hello 2")
	greet(`"howdy"`)
	s.run("reload", "played 2 commands again", "howdy 2")
	greet(`"unclosed`)
	s.run("reload", "nothing was reloaded", "bench.py:11: SyntaxError")
	s.run("count()", "howdy 3")
}
