package scenariotest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/scenarios/scenarios/examples/perception"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/scenariotest"
)

// witness keeps what a helper reports, in place of failing the test.
type witness struct {
	testing.TB
	failures, logs string
}

func (w *witness) Error(args ...any)                 { w.failures += fmt.Sprintln(args...) }
func (w *witness) Errorf(format string, args ...any) { w.Error(fmt.Sprintf(format, args...)) }
func (w *witness) Fatal(args ...any)                 { w.Error(args...); runtime.Goexit() }
func (w *witness) Fatalf(format string, args ...any) { w.Fatal(fmt.Sprintf(format, args...)) }
func (w *witness) Logf(format string, args ...any)   { w.logs += fmt.Sprintf(format, args...) }

// wantFailure checks that use fails its test with each of the words or, given none, that it passes.
func wantFailure(t *testing.T, use func(testing.TB), words ...string) *witness {
	t.Helper()
	w := &witness{TB: t}
	var done sync.WaitGroup
	done.Go(func() { use(w) })
	done.Wait()
	if len(words) == 0 && w.failures != "" {
		t.Errorf("failed with %s", w.failures)
	}
	for _, word := range words {
		if !strings.Contains(w.failures, word) {
			t.Errorf("want a failure with %q, got %q", word, w.failures)
		}
	}
	return w
}

var pressTwo = scenario.NewSkill(scenario.SkillSpec{Name: "press_two", Tools: []string{"press_button"}},
	func(ctx scenario.SkillContext, _ scenario.NoArgs) (result scenario.Result) {
		for _, id := range ctx.Attributes["objects"][:2] {
			result = ctx.Call(kit.PressButton.Call(kit.PressArgs{ID: id}))
			ctx.Publish(id)
		}
		return result
	})

func TestFakeAnswersInEachForm(t *testing.T) {
	fake := scenariotest.NewFake(t)
	ctx := fake.Context()
	fake.Always("a", scenario.Success("same"))
	fake.InTurn("b", scenario.Success("one"), scenario.Failure("two"))
	fake.Func("c", func(c scenario.Call) scenario.Result { return scenario.Success(fmt.Sprint(c, len(fake.Calls()))) })
	var got []string
	for _, tool := range []string{"a", "b", "a", "b", "c"} {
		got = append(got, ctx.Call(scenario.Call{Tool: tool}).Message)
	}
	if want := "[same one same two panda.c() 5]"; fmt.Sprint(got) != want || len(fake.Calls("a", "c")) != 3 {
		t.Errorf("got %v, want %s; calls %v", got, want, fake.Calls())
	}
	if fake.Cancel(); ctx.Err() == nil || ctx.Call(scenario.Call{Tool: "a"}).OK {
		t.Error("it goes on after Cancel")
	}
}

func TestFakeFailsLoudly(t *testing.T) {
	wantFailure(t, func(w testing.TB) {
		fake := scenariotest.NewFake(w)
		fake.InTurn("z")
		fake.Always("a", scenario.Success(""))
		if fake.Context().Call(scenario.Call{Tool: "z"}).OK || fake.Context().Call(scenario.Call{Tool: "b"}).OK || len(fake.Calls()) != 2 {
			t.Error("a call with no answer must fail, and be recorded")
		}
	}, "used up", `panda.b() has no scripted answer; the scripted tools are ["a" "z"]`)
	wantFailure(t, func(w testing.TB) {
		fake, undeclared := scenariotest.NewFake(w), pressTwo.Skill
		undeclared.Tools = nil
		fake.Real(kit.ButtonPanel(), 0)
		fake.Run(undeclared, scenario.Call{})
		fake.Run(undeclared, scenario.Call{Args: scenario.Args{{Name: "x"}}})
	}, "not among its Tools", "unknown argument")
	wantFailure(t, func(w testing.TB) { scenariotest.NewFake(w).Real(kit.ButtonPanel(), 0, "press") }, "press_button")
	wantFailure(t, func(w testing.TB) { scenariotest.NewFake(w).View() }, "call Real first")
}

func TestFakeHandsToolsToTheirRealCode(t *testing.T) {
	fake := scenariotest.NewFake(t)
	fake.Real(kit.ButtonPanel(), 1, "press_button")
	result := fake.Run(pressTwo.Skill, pressTwo.Call(scenario.NoArgs{}))
	if v := fake.View(); !result.OK || !kit.IsDown(v, "sw1") || kit.IsDown(v, "sw2") || fmt.Sprint(fake.Published()) != "[sw0 sw1]" {
		t.Errorf("got %+v, published %v", result, fake.Published())
	}
}

func TestFakeIsSafeForConcurrentUse(t *testing.T) {
	const callers = 50
	fake := scenariotest.NewFake(t)
	var results []scenario.Result
	for i := range callers {
		results = append(results, scenario.Result{Data: i})
	}
	fake.InTurn("next", results...)
	var done sync.WaitGroup
	for range callers {
		done.Go(func() { fake.Context().Publish(fake.Context().Call(scenario.Call{Tool: "next"}).Data) })
	}
	done.Wait()
	seen := map[any]bool{}
	for _, value := range fake.Published() {
		seen[value] = true
	}
	if len(seen) != callers || len(fake.Calls()) != callers {
		t.Errorf("%d different results for %d calls", len(seen), len(fake.Calls()))
	}
}

func TestCheckGraph(t *testing.T) {
	const broken = `{"version": 2, "nodes": {"a": {"type": "tool", "tool": "pick_et"}}, "edges": [["START", "a"]]}`
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "workflow.json"), []byte(broken), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, graph := range []any{dir, filepath.Join(dir, "workflow.json"), []byte(broken)} {
		wantFailure(t, func(w testing.TB) { scenariotest.CheckGraph(w, graph) }, "W1", "has no edge out", "no node of type end")
	}
	wantFailure(t, func(w testing.TB) { scenariotest.CheckGraph(w, filepath.Join(dir, "absent.json")) }, "absent.json")

	type object = map[string]any
	calling := func(tool string, streaming bool) func(testing.TB) {
		graph := object{
			"nodes": object{"a": object{"type": "tool", "tool": tool, "streaming": streaming}},
			"edges": [][]string{{"START", "a"}, {"a", "END"}}, "exit": object{"router_field": "x", "success_values": []string{"ok"}},
		}
		return func(w testing.TB) { scenariotest.CheckGraph(w, graph, perception.Provider) }
	}
	if w := wantFailure(t, calling("pick_et", false)); !strings.Contains(w.logs, "did you mean pick_at") {
		t.Errorf("logged %q", w.logs)
	}
	wantFailure(t, calling("pick_by_sight", true), "S4")
}
