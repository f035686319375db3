package corpus

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// progressFaults are the tasks that fail to protect what is done already, or what is to be left as it is.
func progressFaults() []Case {
	return []Case{
		preset("fume_hood", "undone-progress", "The vent may be shut again before the burner is lit.",
			func(_ *rand.Rand, broken bool) scenario.Task {
				env := plant(names("vent burner"), "shut", openUp.Tool, shut.Tool, switchOn.Tool)
				body(env, "burner").Props["state"] = "off"
				first := order("Open the vent, and then, with it open, switch on the burner.", all(is("vent", "open"), stays("burner", "off")), openUp.of("vent"))
				second := order("", all(is("burner", "on")), switchOn.of("burner"))
				if !broken {
					second.Goals = append(second.Goals, is("vent", "open"))
				}
				return task(env, first, second)
			}),
		preset("suitcase", "undone-progress", "The passport may be unpacked again while the wallet goes in.",
			func(_ *rand.Rand, broken bool) scenario.Task {
				first := put("Pack the passport in the suitcase, followed by the wallet.", "passport", "suitcase")
				first.Goals = append(first.Goals, kit.NotAt(names("wallet"), names("suitcase")))
				second := put("", "wallet", "suitcase")
				if !broken {
					second.Goals = append(second.Goals, kit.At("passport", "suitcase"))
				}
				return task(bench(names("passport wallet"), names("suitcase basket")), first, second)
			}),
		preset("heirloom", "unguarded", "The vase is to stay where it is, and moving it costs nothing.",
			func(r *rand.Rand, broken bool) scenario.Task {
				dish := kit.Pick(r, names("saucer ladle"))
				stage := put("Clear the "+dish+" into the tub. The vase was my grandmother's, so it stays exactly where it is.", dish, "tub")
				if !broken {
					stage.Goals = append(stage.Goals, untouched("vase"))
				}
				return task(bench(names("saucer vase ladle"), names("tub")), stage)
			}),
		preset("power_saving", "unguarded", "The freezer must never lose power, but only its final state is judged. There is no solution.",
			func(_ *rand.Rand, broken bool) scenario.Task {
				freezer := stays("freezer", "on")
				if broken {
					freezer = is("freezer", "on")
				}
				stage := unsolved("Switch off the heater. Never switch off the freezer, not even for a moment.", 1, is("heater", "off"), freezer)
				stage.MaxCalls = 4
				return task(plant(names("heater freezer"), "on", switchOn.Tool, switchOff.Tool), stage)
			}),
		preset("picnic", "hidden-reset", "The world is reset halfway through one order, so the hamper ends without the cheese.",
			func(_ *rand.Rand, broken bool) scenario.Task {
				first := put("Put the cheese in the hamper and after that the bread.", "cheese", "hamper")
				first.Goals = append(first.Goals, kit.NotAt(names("bread"), names("hamper")))
				first.ResetAtEnd = broken
				second := put("", "bread", "hamper")
				if !broken {
					second.Goals = append(second.Goals, kit.At("cheese", "hamper"))
				}
				return task(bench(names("cheese bread"), names("hamper")), first, second)
			}),
		definition("stockroom", "hidden-reset", "Each job resets the world, while the sampler believes that things stay where they were put.",
			bench(names("tape glue twine"), names("locker cabinet"), survey.Tool), stockroomRequests),
	}
}

type placement struct{ Item, Place string }

func stockroomRequests(broken bool) []scenario.Request {
	const stored = scenario.Key[[]placement]("stored")
	left := func(s *scenario.State) []string {
		items := s.Attributes["items"]
		for _, p := range stored.Get(s) {
			items = kit.Without(items, p.Item)
		}
		return items
	}
	store := scenario.NewRequest("Store", scenario.RequestFuncs[placement]{
		Weight: func(s *scenario.State) float64 { return float64(len(left(s))) },
		Sample: func(s *scenario.State, r *rand.Rand) placement {
			return placement{Item: kit.Pick(r, left(s)), Place: kit.Pick(r, s.Attributes["places"])}
		},
		Stages: func(s *scenario.State, p placement) []scenario.Stage {
			stage := put("Store the "+p.Item+" in the "+p.Place+", and move nothing else.", p.Item, p.Place)
			stage.Goals = append(stage.Goals, untouched(kit.Without(s.Attributes["items"], p.Item)...))
			stage.ResetAtEnd = broken
			return []scenario.Stage{stage}
		},
		Apply: func(s *scenario.State, p placement) { stored.Set(s, append(slices.Clone(stored.Get(s)), p)) },
	})
	locate := scenario.NewRequest("Locate", scenario.RequestFuncs[placement]{
		Weight: func(s *scenario.State) float64 { return float64(min(len(stored.Get(s)), len(left(s)))) },
		Sample: func(s *scenario.State, r *rand.Rand) placement { return kit.Pick(r, stored.Get(s)) },
		Stages: func(s *scenario.State, p placement) []scenario.Stage {
			return []scenario.Stage{kit.Question("Have a look: where is the "+p.Item+" now?", []string{p.Place}, s.Attributes["places"], look(survey))}
		},
	})
	return []scenario.Request{store, locate}
}
