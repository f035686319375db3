package script_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"
)

// Every example is played in new names, with each call also made twice and with its arguments crossed, to draw out refusals and lost stages.
func TestNoRealNameShows(t *testing.T) {
	for _, r := range scenario.Registered() {
		for _, component := range play.Components(r.Provider) {
			var out strings.Builder
			s, c := session("", 1, &out), play.NewCase(component.Name())
			c.Randomized, c.Faults, c.Answers, c.Skills, c.Seed = true, true, true, true, 1
			s.JSON = true
			if err := s.Start(&c); err != nil {
				t.Fatal(err)
			} else if s.Episode(0).Vocabulary() == nil {
				continue
			}
			exec := func(lines ...string) {
				for _, line := range lines {
					if err := s.Exec(line); err != nil {
						t.Fatalf("%s: %s: %v", c.Component, line, err)
					}
				}
			}
			for exec("tools"); !s.Episode(0).Over(); {
				step, _, _ := s.Episode(0).Hint()
				exec("hint", `say("Hm.")`, "status", "undo", step.String(), step.String(), "status", "undo")
				for _, made := range step.Calls {
					for _, arg := range made.Args {
						crossed := scenario.Call{Robot: made.Robot, Tool: made.Tool}
						for _, other := range made.Args {
							crossed.Args = append(crossed.Args, scenario.Arg{Name: other.Name, Value: arg.Value})
						}
						exec(crossed.String(), "undo")
					}
				}
			}
			reals, aliases := s.Episode(0).Vocabulary().Renamed()
			for _, tool := range s.Game().Task.Env.Tools {
				if alias := s.Episode(0).Vocabulary().Tool(tool.Name); alias != tool.Name && strings.Contains(tool.Name, "_") {
					reals, aliases = append(reals, tool.Name), append(aliases, alias)
				}
			}
			shown := strings.ReplaceAll(out.String(), c.Component, "") // which keeps its name
			for _, name := range words.Of(shown).Find(append(aliases, reals...)) {
				if slices.Contains(reals, name) {
					t.Errorf("%s shows %s", c.Component, name)
				}
			}
		}
	}
}
