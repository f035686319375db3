package scenariotest

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

const defaultRobot = "panda"

// Fake stands in for the executor under a skill: it answers calls from a script, and records them.
// A call with no answer fails the test. Its methods are safe for concurrent use. Make one with [NewFake].
type Fake struct {
	// Robot and Attributes are what the skill is told. Set them before it runs.
	Robot      string
	Attributes scenario.Attributes

	t      testing.TB
	ctx    context.Context
	cancel context.CancelFunc

	mu        sync.Mutex
	answers   map[string]func(scenario.Call) scenario.Result
	calls     []scenario.Call
	published []any
	world     *episode.Episode
}

// NewFake returns a Fake for the robot panda, with no tool scripted.
func NewFake(t testing.TB) *Fake {
	f := &Fake{Robot: defaultRobot, t: t, answers: map[string]func(scenario.Call) scenario.Result{}}
	f.ctx, f.cancel = context.WithCancel(context.Background())
	t.Cleanup(f.cancel)
	return f
}

// Func answers each call of the tool with a function, which may use the Fake. It replaces any earlier script for the tool.
func (f *Fake) Func(tool string, answer func(scenario.Call) scenario.Result) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.answers[tool] = answer
}

// Always answers every call of the tool with one result.
func (f *Fake) Always(tool string, result scenario.Result) {
	f.Func(tool, func(scenario.Call) scenario.Result { return result })
}

// InTurn answers the calls of the tool with the results, one each. A call after the last fails the test.
func (f *Fake) InTurn(tool string, results ...scenario.Result) {
	queue := make(chan scenario.Result, len(results))
	for _, r := range results {
		queue <- r
	}
	close(queue)
	f.Func(tool, func(c scenario.Call) scenario.Result {
		if r, ok := <-queue; ok {
			return r
		}
		return f.fail("%s: its %d scripted results are used up", c, cap(queue))
	})
}

// Real hands the named tools of env, or with no names all of them, to their real code, in a simulated world that the seed scatters.
// It also sets the Fake's Attributes to those of env. If env lacks the Fake's Robot, that becomes the first robot of env.
func (f *Fake) Real(env scenario.Env, seed int64, tools ...string) {
	f.t.Helper()
	endless := scenario.NewGoal("Endless", scenario.Roles{}, func(scenario.View) scenario.Verdict { return scenario.Pending("the test goes on") })
	task := &scenario.Task{Env: env, Stages: []scenario.Stage{
		{Name: "Fake", Instruction: "Run the skill.", Goals: []scenario.Goal{endless}, EditsAttributes: true, TargetCalls: 1, MaxCalls: math.MaxInt32},
	}}
	if err := task.Validate(); err != nil {
		f.t.Fatal(err)
	}
	world, _, err := episode.New(task, episode.Config{Seed: seed})
	if err != nil {
		f.t.Fatal(err)
	}
	f.mu.Lock()
	f.world = world
	f.Attributes = env.Attributes
	if !slices.Contains(world.Robots(), f.Robot) {
		f.Robot = world.Robots()[0]
	}
	f.mu.Unlock()
	var known []string
	for _, tool := range env.Tools {
		known = append(known, tool.Name)
	}
	if len(tools) == 0 {
		tools = known
	}
	for _, name := range tools {
		if !slices.Contains(known, name) {
			f.t.Fatal(suggest.Unknown("tool", name, known))
		}
		f.Func(name, f.execute)
	}
}

func (f *Fake) execute(c scenario.Call) scenario.Result {
	f.mu.Lock()
	defer f.mu.Unlock()
	turn, err := f.world.Do(scenario.Step{Calls: []scenario.Call{c}})
	if err != nil {
		return f.fail("%s: %v", c, err)
	}
	if len(turn.Replies) == 0 {
		return f.fail("%s: %s", c, turn.Last().Ignored)
	}
	reply := turn.Replies[0]
	return scenario.Result{OK: reply.OK, Message: reply.Message, Data: reply.Data}
}

// View returns the world of [Fake.Real] as it is now.
func (f *Fake) View() scenario.View {
	f.t.Helper()
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.world == nil {
		f.t.Fatal("the fake has no world: call Real first")
	}
	return f.world.Clone().View()
}

// Context returns the context to hand to a skill's code.
func (f *Fake) Context() scenario.SkillContext {
	return scenario.SkillContext{Context: f.ctx, Robot: f.Robot, Attributes: f.Attributes, Call: f.call, Publish: func(value any) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.published = append(f.published, value)
	}}
}

// Run runs a skill with the arguments of call. Bad arguments fail the test, as does a tool that is not among the skill's Tools.
func (f *Fake) Run(s scenario.Skill, call scenario.Call) scenario.Result {
	f.t.Helper()
	code, err := s.Bind(call.Args)
	if err != nil {
		return f.fail("%s: %v", call, err)
	}
	ctx := f.Context()
	ctx.Call = func(c scenario.Call) scenario.Result {
		if !slices.Contains(s.Tools, c.Tool) {
			f.fail("%s calls %s, which is not among its Tools", s.Name, c.Tool)
		}
		return f.call(c)
	}
	return code(ctx)
}

// Cancel cancels the context. Later calls are recorded, and fail without an answer, as under the executor.
func (f *Fake) Cancel() { f.cancel() }

// Calls returns the calls so far of the named tools, or of all, in order. Those that failed count too.
func (f *Fake) Calls(tools ...string) []scenario.Call {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(f.calls), func(c scenario.Call) bool { return len(tools) > 0 && !slices.Contains(tools, c.Tool) })
}

// Published returns the values published so far, in order.
func (f *Fake) Published() []any {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.published)
}

func (f *Fake) call(c scenario.Call) scenario.Result {
	f.mu.Lock()
	c = c.On(f.Robot)
	f.calls = append(f.calls, c)
	answer := f.answers[c.Tool]
	scripted := slices.Sorted(maps.Keys(f.answers))
	f.mu.Unlock()
	switch {
	case f.ctx.Err() != nil:
		return scenario.Failure("the skill was cancelled")
	case answer == nil:
		return f.fail("%s has no scripted answer; the scripted tools are %q", c, scripted)
	}
	return answer(c)
}

// fail does not stop the test, since a skill may call from any goroutine.
func (f *Fake) fail(format string, args ...any) scenario.Result {
	message := fmt.Sprintf(format, args...)
	f.t.Error(message)
	return scenario.Failure(message)
}
