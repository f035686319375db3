package episode_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/play/call"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

type (
	stage  = scenario.Stage
	stages = []scenario.Stage
	word   struct{ W string }
)

// note logs a word with no motion. It refuses "refuse", fails on "fail" and panics on "panic".
var note = scenario.NewTool("note", "", func(_ scenario.View, a word) (scenario.Plan, error) {
	result := scenario.Success("noted " + a.W).Logging(a.W)
	switch a.W {
	case "refuse":
		return scenario.Plan{}, errors.New("will not")
	case "panic":
		panic("boom")
	case "fail":
		result.OK, result.Edits = false, []scenario.Edit{scenario.AddValue("objects", "ghost")}
	}
	plan := scenario.Instantly(result)
	plan.Target = a.W
	return plan, nil
})

var look = scenario.NewSensor("look", "", func(v scenario.View, _ scenario.NoArgs) (scenario.Result, error) {
	return scenario.Success(strings.Join(v.Visible(v.Attributes["objects"]), " ")), nil
})

var add = scenario.NewTool("add", "", func(_ scenario.View, a word) (scenario.Plan, error) {
	return scenario.Instantly(scenario.Success("added").Editing(scenario.AddValue("objects", a.W))), nil
})

// bump presses a button without listing it in Moves.
var bump = scenario.NewTool("bump", "", func(v scenario.View, a word) (scenario.Plan, error) {
	b, _ := v.World.Body(a.W)
	return scenario.Plan{Motion: kit.Press(b)}, nil
})

// spell notes each letter of its word, and publishes it first.
var spell = scenario.NewSkill(scenario.SkillSpec{Name: "spell"}, func(ctx scenario.SkillContext, a word) scenario.Result {
	for _, letter := range strings.Split(a.W, "") {
		ctx.Publish(letter)
		if letter == "!" {
			panic("bad letter")
		}
		if r := ctx.Call(note.Call(word{letter})); !r.OK {
			return r
		}
	}
	return scenario.Success("spelt")
})

func bench(list ...stage) *scenario.Task {
	env := kit.ButtonPanel()
	env.Tools = append(env.Tools, note.Tool, look.Tool, add.Tool, bump.Tool)
	env.Scene.Robots = append(env.Scene.Robots, sim.Robot{Name: "other", Base: sim.Pose{Pos: sim.Vec{0.75, 0, 0}, Yaw: math.Pi}})
	return &scenario.Task{Env: env, Stages: list}
}

// noted is met once the episode's log has the word, and fails once it has "x".
func noted(w string) scenario.Goal {
	return scenario.NewGoal("Noted", scenario.Roles{}, func(v scenario.View) scenario.Verdict {
		has := func(w string) bool {
			return slices.ContainsFunc(v.Log, func(e scenario.Entry) bool { return e.Value == w })
		}
		switch {
		case has("x"):
			return scenario.Failed("x is forbidden")
		case has(w):
			return scenario.Met("it has " + w)
		}
		return scenario.Pending("it lacks " + w)
	})
}

// ask is the stage that wants a word noted, with the changes made to it.
func ask(instruction, w string, changes ...func(*stage)) stage {
	s := stage{Name: "Ask", Instruction: instruction, Goals: []scenario.Goal{noted(w)}, TargetCalls: 1, MaxCalls: 3, Solution: scenario.Calls(note.Call(word{w}))}
	for _, change := range changes {
		change(&s)
	}
	return s
}

func goals(list ...scenario.Goal) func(*stage) { return func(s *stage) { s.Goals = list } }
func faulty(f scenario.Fault) func(*stage)     { return func(s *stage) { s.Faults = []scenario.Fault{f} } }
func calls(target, most int) func(*stage) {
	return func(s *stage) { s.TargetCalls, s.MaxCalls = target, most }
}
func linked(s *stage)   { s.Linked = true }
func reported(s *stage) { s.Report = true }

func begin(t testing.TB, task *scenario.Task, config episode.Config) *episode.Episode {
	t.Helper()
	if err := task.Validate(); err != nil {
		t.Fatal(err)
	}
	e, _, err := episode.New(task, config)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// step parses a line. An empty one is the empty step.
func step(t testing.TB, line string) scenario.Step {
	t.Helper()
	s, err := call.Parse(line, nil)
	if err != nil && line != "" {
		t.Fatal(err)
	}
	return s
}

func do(t testing.TB, e *episode.Episode, line string) episode.Transition {
	t.Helper()
	turn, err := e.Do(step(t, line))
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return turn
}

// told sums up a turn: for each round its reward (or ? if it was not scored), calls used+forgiven, budget state and what followed.
func told(turn episode.Transition) string {
	var rounds []string
	for _, r := range turn.Rounds {
		reward := "?"
		if r.Scored {
			reward = fmt.Sprint(r.Reward)
		}
		parts := []string{reward, strings.TrimSuffix(fmt.Sprintf("%d+%d", r.Budget.Used, r.Budget.Forgiven), "+0"), r.Budget.State}
		for _, ev := range r.Events {
			parts = append(parts, fmt.Sprint(ev.Kind, ":", ev.Stage))
		}
		if r.Failure != "" {
			parts = append(parts, "lost: "+r.Failure)
		}
		if r.Ignored != "" {
			parts = []string{"ignored: " + r.Ignored}
		}
		rounds = append(rounds, strings.Join(parts, " "))
	}
	return strings.Join(rounds, " | ")
}

// play takes lines in turn with what each must lead to: the turn as told, then " / " and a part of its replies, if those matter.
func play(t *testing.T, e *episode.Episode, exchange ...string) {
	t.Helper()
	for pair := range slices.Chunk(exchange, 2) {
		turn := do(t, e, pair[0])
		var replies []string
		for _, o := range turn.Replies {
			replies = append(replies, o.Call.Robot+": "+o.Message)
		}
		want, reply, _ := strings.Cut(pair[1], " / ")
		if got, said := told(turn), strings.Join(replies, "; "); got != want || !strings.Contains(said, reply) {
			t.Fatalf("%s\n got %s / %s\nwant %s", pair[0], got, said, pair[1])
		}
	}
}

func logged(e *episode.Episode) (words string) {
	for _, entry := range e.View().Log {
		words += entry.Value
	}
	return words
}
