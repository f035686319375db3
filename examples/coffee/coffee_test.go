package coffee_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/examples/coffee"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenariotest"
)

func TestACoffeeIsJudgedAtThePress(t *testing.T) {
	const mug, milky, white, press = "place_mug()\n", "load_capsule(name='milky')\n", "load_capsule(name='white')\n", "press_button()\n"
	const lost = "expect ok\nexpect reward -1"
	for name, script := range map[string]string{
		"the capsule may come first":  milky + mug + press + "expect finished",
		"one call to spare":           mug + mug + milky + press + "expect finished",
		"no mug":                      milky + press + lost,
		"another flavour":             mug + white + "expect reward 0\n" + press + lost,
		"two flavours":                mug + milky + white + press + lost,
		"one capsule loaded twice":    mug + milky + milky + "expect ok\n" + press + lost,
		"the bay takes every capsule": milky + white + "load_capsule(name='black')\nexpect ok",
		"four calls spend the budget": mug + mug + mug + "expect reward 0\n" + milky + "expect stage failed",
		"a press that stops short":    mug + milky + "cut " + press + "expect failed\nexpect reward 0",
		"a mug that is never let go":  "cut " + mug + "expect failed",
		"the mug is no capsule":       "load_capsule(name='mug')\nexpect failed",
		"an unknown team or person":   "people_from_team(team='RAP')\nexpect failed\nteam_from_people(person='Lee')\nexpect failed",
	} {
		t.Run(name, func(t *testing.T) {
			scenariotest.Prompt{Provider: coffee.Provider, Component: "ConstrainedPreset", NoFaults: true}.Run(t, script)
		})
	}
}

func TestTheShortageMustBeRefused(t *testing.T) {
	prompt := scenariotest.Prompt{Provider: coffee.Provider, Component: "ConstrainedPreset", Answers: true, Options: scenario.Options{"coffee_to_make": "black"}}
	out := prompt.Run(t, `say("ok")
say("ok")
say("One milky coffee, coming up.")
expect stage failed
undo
place_mug()
expect stage failed
undo
say("Sorry, we are out of milky capsules.")
expect stage 3`)
	if !strings.Contains(out, "I will have one black coffee") {
		t.Errorf("the order does not follow coffee_to_make:\n%s", out)
	}
}

func TestBadOptions(t *testing.T) {
	for name, options := range map[string]scenario.Options{
		"ConstrainedPreset": {"constraints": `["No sugar.", " "]`},
		"TeamCoffePreset":   {"nb_team": "5", "nb_people_per_team": "10"},
	} {
		preset, _, err := coffee.Provider.Find(name)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := preset.Build(rand.New(rand.NewPCG(1, 2)), options); !errors.Is(err, scenario.ErrOption) {
			t.Errorf("%s with %v: got %v, want a bad option", name, options, err)
		}
	}
}

// Every flavour that is served must be in stock, and what the lookups return must be what the answers want.
func TestSampledTasksKeepTheirWord(t *testing.T) {
	seen := map[string]bool{}
	for task := range 60 {
		c := play.NewCase([]string{"make_coffee.SimpleDefinition", "make_coffee.TeamDefinition"}[task%2])
		c.Task, c.Answers = task, true
		game, err := play.Open(c)
		if err != nil {
			t.Fatal(err)
		}
		e, _, err := game.Start(0)
		if err != nil {
			t.Fatal(err)
		}
		for !e.Finished() {
			stage, heard := e.Stage(), ""
			seen[stage.Name] = true
			err := play.SolveStage(e, func(turn episode.Transition) {
				for _, reply := range turn.Replies {
					heard += reply.Message + ". "
				}
			})
			if err != nil {
				t.Fatal(err)
			}
			if stage.Name == "Question" && len(stage.Lookups) > 0 && stage.Answer.Judge(heard).Reward != 1 {
				t.Errorf("%s: the lookups said %q, and the answer is %s", c, heard, stage.Answer)
			}
			for _, rule := range stage.Rules.Of("out of stock") {
				if !stage.IsText() && slices.Contains(stage.Goals[0].Subjects, rule.Subject) {
					t.Errorf("%s: %s is served while out of stock", c, rule.Subject)
				}
			}
		}
	}
	for _, name := range []string{"Tell", "Question", "Refusal", "Clarification", "MakeOneCoffee"} {
		if !seen[name] {
			t.Errorf("no task has a %s stage", name)
		}
	}
}

// The verdict rests on the log, so a motion that failed in some corner would change it.
func TestEveryShortEpisodeMovesCleanly(t *testing.T) {
	calls := []scenario.Call{{Tool: "press_button"}, {Tool: "place_mug"}}
	for _, flavour := range []string{"black", "milky", "white"} {
		calls = append(calls, scenario.Call{Tool: "load_capsule", Args: scenario.Args{{Name: "name", Value: flavour}}})
	}
	game, err := play.Open(play.NewCase("make_coffee.ConstrainedPreset"))
	if err != nil {
		t.Fatal(err)
	}
	wins := 0
	var explore func(*episode.Episode, []scenario.Call)
	explore = func(before *episode.Episode, made []scenario.Call) {
		for _, c := range calls {
			e := before.Clone()
			turn, err := e.Do(scenario.Step{Calls: []scenario.Call{c}})
			switch {
			case err != nil || !turn.OK():
				t.Fatalf("%s after %v: %v, %+v", c, made, err, turn.Replies)
			case e.Finished():
				wins++
			case !e.Over():
				explore(e, append(slices.Clip(made), c))
			}
		}
	}
	const envs = 4
	for env := range envs {
		e, _, err := game.Start(env)
		if err != nil {
			t.Fatal(err)
		}
		explore(e, nil)
	}
	// The mug and the capsule come in 2 orders, or in 3 with the mug placed twice.
	if wins != envs*5 {
		t.Errorf("%d episodes win, want %d", wins, envs*5)
	}
}
