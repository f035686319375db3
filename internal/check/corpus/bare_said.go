package corpus

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

// bareWords are the scenarios whose words do not fit the scene or the goal.
func bareWords() []Case {
	return []Case{
		preset("lunchbox", "false-words", "The apple is not where the user says.", func(_ *rand.Rand, broken bool) scenario.Task {
			env := desk("apple pear", "bowl lunchbox")
			if !broken {
				body(env, "apple").Pos = body(env, "bowl").Pos
				body(env, "apple").Pos[2] = sim.Wall
			}
			return task(env, order("Grab the apple out of the bowl and drop it in my lunchbox.", all(lies("lunchbox", "apple")), take("apple", "lunchbox")))
		}),
		preset("green_folder", "false-words", "The scene has no folder of that colour.", func(_ *rand.Rand, broken bool) scenario.Task {
			words := "File the " + either(broken, "green", "blue") + " folder in the archive."
			return task(desk("red_folder blue_folder", "archive"), order(words, all(lies("archive", "blue_folder")), take("blue_folder", "archive")))
		}),
		preset("window", "false-words", "The window that is said to be open is shut.", func(_ *rand.Rand, broken bool) scenario.Task {
			env := plant(names("window heater"), "on", switchOff.Tool, openUp.Tool, shut.Tool)
			body(env, "window").Props["state"] = either(broken, "shut", "open")
			return task(env, order("The window is open, so switch the heater off.", all(states("off", "heater")), switchOff.of("heater")))
		}),
		preset("paint", "wrong-referent", "The words draw one tin and the goal another.", func(r *rand.Rand, broken bool) scenario.Task {
			tins := names("ochre teal crimson")
			said := kit.Pick(r, tins)
			judged := either(broken, kit.Pick(r, tins), said)
			return task(desk("ochre teal crimson", "mixer"), order("We're going with "+said+" for the hallway, so load that into the mixer.", all(lies("mixer", judged)), take(judged, "mixer")))
		}),
		preset("kiln", "wrong-referent", "The words vary and the goal keeps its default.", func(r *rand.Rand, broken bool) scenario.Task {
			fire := gauge("fire", "Fire the kiln at a temperature.", "kiln")
			said := float64(100 * kit.Between(r, 9, 12))
			judged := either(broken, 1000, said)
			return task(plant(names("kiln"), "20", fire.Tool), order(fmt.Sprintf("This glaze wants %v degrees.", said), all(reads("kiln", judged, judged)), fire.Call(amountArgs{Amount: judged})))
		}),
		preset("blinds", "wrong-referent", "The user says to open, and the goal wants it shut.", func(r *rand.Rand, broken bool) scenario.Task {
			thing := kit.Pick(r, names("blinds skylight"))
			env := plant(names("blinds skylight"), "ajar", openUp.Tool, shut.Tool)
			return task(env, order("Would you open the "+thing+"?", all(states(either(broken, "shut", "open"), thing)), either(broken, shut, openUp).of(thing)))
		}),
		preset("blank", "corrupt-instruction", "One name is missing from the table of labels.", func(r *rand.Rand, broken bool) scenario.Task {
			labels := map[string]string{"bolt": "bolt", "nut": "nut", "washer": either(broken, "", "washer")}
			part := kit.Pick(r, names("bolt nut washer"))
			return task(desk("bolt nut washer", "tray"), order("Put the "+labels[part]+" in the tray.", all(lies("tray", part)), take(part, "tray")))
		}),
		preset("dollar", "corrupt-instruction", "One template keeps its variable.", func(r *rand.Rand, broken bool) scenario.Task {
			words := kit.Pick(r, []string{"Put the key in the $place.", "The key goes in the " + either(broken, "$target.", "$place.")})
			return task(desk("key coin", "dish"), order(strings.ReplaceAll(words, "$place", "dish"), all(lies("dish", "key")), take("key", "dish")))
		}),
	}
}

// bareTalk are the scenarios with a faulty answer or standing rule.
func bareTalk() []Case {
	return []Case{
		preset("gate", "bad-answer", "Any reply that holds the word passes, so its denial does.", func(r *rand.Rand, broken bool) scenario.Task {
			truth := kit.Pick(r, names("open shut"))
			stage := kit.Question("Is the gate open or shut?", []string{truth}, names("open shut"), look(readout))
			if broken {
				stage.Says = []string{"It is " + truth + "."}
				stage.Answer = scenario.Function(func(_ scenario.View, said string) scenario.Verdict {
					return either(strings.Contains(said, truth), scenario.Met("right"), scenario.Failed("wrong"))
				})
			}
			return task(plant(names("gate"), truth, readout.Tool), stage)
		}),
		preset("lost_property", "bad-answer", "Nothing says whose the scarf is.", func(r *rand.Rand, broken bool) scenario.Task {
			people := names("Ines Kofi Marta")
			owner := kit.Pick(r, people)
			env := plant(names("scarf"), either(broken, "woollen", "marked "+owner), readout.Tool)
			env.Attributes["people"] = people
			return task(env, kit.Question("Who left this scarf behind?", []string{owner}, people, look(readout)))
		}),
		preset("roll_call", "bad-answer", "Reading out every machine passes.", func(r *rand.Rand, broken bool) scenario.Task {
			machines := names("washer dryer mangle")
			busy := kit.Pick(r, machines)
			env := plant(machines, "idle", readout.Tool)
			body(env, busy).Props["state"] = "busy"
			return task(env, kit.Question("What's in use at the moment?", []string{busy}, either(broken, nil, machines), look(readout)))
		}),
		preset("recycling", "rule-drift", "The user changes a rule, and the old one is judged.", func(r *rand.Rand, broken bool) scenario.Task {
			bins := kit.PickN(r, names("skip hopper"), 2)
			judged := either(broken, bins[0], bins[1])
			return task(desk("jar can", "skip hopper"), kit.Tell("From now on the jar always goes in the "+bins[0]+"."),
				kit.Tell("Change of plan: the jar goes in the "+bins[1]+" instead."), order("Deal with the jar.", all(lies(judged, "jar")), take("jar", judged)))
		}),
		preset("allergy", "rule-drift", "A ban is judged in the next order, and forgotten in the one after.", func(_ *rand.Rand, broken bool) scenario.Task {
			nuts := forbids("Nuts", func(v scenario.View) bool { return slices.Contains(history(v), "peanuts") })
			first := order("Add the rice to the wok.", all(lies("wok", "rice"), nuts), take("rice", "wok"))
			first.Report = true
			return task(desk("rice peanuts tofu", "wok"), kit.Tell("I'm allergic, so never touch the peanuts."), first,
				order("Now the tofu, into the wok.", onlyIf(all(lies("wok", "tofu")), !broken, nuts), take("tofu", "wok")))
		}),
		definition("seating", "rule-drift", "A move is announced, and the sampler's own map keeps the first desk.", desk("memo", "desk_1 desk_2 desk_3"), seatingRequests),
	}
}

func seatingRequests(broken bool) []scenario.Request {
	const seat = scenario.Key[string]("seat")
	sit := scenario.NewRequest("Sit", scenario.RequestFuncs[string]{
		Sample: func(s *scenario.State, r *rand.Rand) string {
			return kit.Pick(r, kit.Without(s.Attributes["places"], seat.Get(s)))
		},
		Stages: func(_ *scenario.State, place string) []scenario.Stage {
			return []scenario.Stage{kit.Tell("Priya sits at " + place + " these days.")}
		},
		Apply: func(s *scenario.State, place string) {
			if !broken || seat.Get(s) == "" {
				seat.Set(s, place)
			}
		},
	})
	deliver := scenario.NewRequest("Deliver", scenario.RequestFuncs[string]{
		Weight: func(s *scenario.State) float64 { return either(seat.Get(s) == "", 0.0, 1) },
		Stages: func(s *scenario.State, _ string) []scenario.Stage {
			stage := order("Here is a new memo for Priya.", all(lies(seat.Get(s), "memo")), take("memo", seat.Get(s)))
			stage.Report = true
			stage.ResetAtEnd = true
			return []scenario.Stage{stage}
		},
	})
	return []scenario.Request{sit, deliver}
}
