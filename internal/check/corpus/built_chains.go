package corpus

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// builtDefinitions are the samplers whose belief or rules part from what the user has said.
func builtDefinitions() []Case {
	return []Case{
		definition("quarantine", "rule-drift", "The sampler keeps one banned thing, so a second ban replaces the first.", plant(names("ward_a ward_b ward_c"), "shut", openUp.Tool), quarantineRequests),
		definition("sorting_office", "rule-drift", "A changed rule is announced, and not applied.", bench(names("letter parcel"), names("sack cage")), sortingRequests),
		definition("lights", "hidden-reset", "The sampler believes that the lights stay on, and each order resets them.", plant(names("hall attic cellar"), "off", switchOn.Tool, readout.Tool), lightsRequests),
	}
}

func fresh(s scenario.Stage) scenario.Stage {
	s.ResetAtEnd = true
	return reported(s)
}

func quarantineRequests(broken bool) []scenario.Request {
	const closed = scenario.Key[[]string]("closed")
	wards := func(s *scenario.State) []string { return s.Attributes["devices"] }
	stillOpen := func(s *scenario.State) []string { return kit.Without(wards(s)[1:], closed.Get(s)...) }
	return []scenario.Request{
		request("Close", stillOpen, func(_ *scenario.State, ward string) scenario.Stage {
			return kit.Tell("Do not open " + ward + ": it is in quarantine.")
		},
			func(s *scenario.State, ward string) {
				closed.Set(s, append(either(broken, nil, slices.Clone(closed.Get(s))), ward))
			}),
		request("Open", wards, func(s *scenario.State, ward string) scenario.Stage {
			if slices.Contains(closed.Get(s), ward) {
				return kit.Refusal("Open "+ward+".", ward)
			}
			return fresh(order("Open "+ward+".", all(is(ward, "open"), untouched(kit.Without(wards(s), ward)...)), openUp.of(ward)))
		}, nil),
	}
}

func sortingRequests(broken bool) []scenario.Request {
	current := func(s *scenario.State) string {
		rule, _ := s.Rules.Get("route", "letter")
		return rule.Value
	}
	return []scenario.Request{
		request("Route", func(s *scenario.State) []string { return kit.Without(s.Attributes["places"], current(s)) },
			func(_ *scenario.State, place string) scenario.Stage {
				return kit.Tell("Letters go to the " + place + " from today.")
			},
			func(s *scenario.State, place string) {
				if !broken || current(s) == "" {
					s.Rules.Give(scenario.Rule{Kind: "route", Subject: "letter", Value: place})
				}
			}),
		request("Sort", func(s *scenario.State) []string { return either(current(s) == "", nil, names("letter")) },
			func(s *scenario.State, item string) scenario.Stage {
				return fresh(put("Sort the letter.", item, current(s)))
			}, nil),
	}
}

func lightsRequests(broken bool) []scenario.Request {
	const lit = scenario.Key[[]string]("lit")
	return []scenario.Request{
		request("Light", func(s *scenario.State) []string { return kit.Without(s.Attributes["devices"], lit.Get(s)...) },
			func(_ *scenario.State, room string) scenario.Stage {
				s := reported(order("Switch on the "+room+".", all(is(room, "on")), switchOn.of(room)))
				s.ResetAtEnd = broken
				return s
			}, func(s *scenario.State, room string) { lit.Set(s, append(slices.Clone(lit.Get(s)), room)) }),
		request("Ask", lit.Get, func(_ *scenario.State, room string) scenario.Stage {
			return kit.Question("Is the "+room+" on or off?", names("on"), names("on off"), look(readout))
		}, nil),
	}
}

// builtOdd are sound scenarios that are built in unusual ways.
func builtOdd() []Case {
	return []Case{
		odd("open_first", "The drawer must be opened, which nobody needs to say.", func(*rand.Rand) scenario.Task {
			return task(bureau(false), order("Put the passport in the drawer.", all(kit.At("passport", "drawer")), openDrawer, stowPassport))
		}),
		odd("just_hold", "The order ends with a full hand.", func(*rand.Rand) scenario.Task {
			return task(handBench("brush comb", "tray"), order("Hold the brush for me.", all(kit.Held("brush")), grasp.Call(graspArgs{Item: "brush"})))
		}),
		odd("together", "Two arms work in one step.", func(*rand.Rand) scenario.Task {
			s := unsolved("Put the gear in the jig and the shaft in the press.", 2, kit.At("gear", "jig"), kit.At("shaft", "press"))
			s.Solution = scenario.Solve(func(scenario.View) (scenario.Step, bool) {
				return scenario.Step{Calls: []scenario.Call{move("gear", "jig").On("west"), move("shaft", "press").On("east")}}, true
			})
			return task(twoArms(names("gear shaft"), names("jig press")), s)
		}),
		odd("and_back", "A thing goes there and back.", func(*rand.Rand) scenario.Task {
			return task(handBench("ring", "acid water"), order("Dip the ring in the acid, then leave it in the water.", all(lies("acid", "ring")), byHand("acid", "ring")...),
				order("", all(lies("water", "ring")), byHand("water", "ring")...))
		}),
		odd("no_solution", "A search must find four calls.", func(*rand.Rand) scenario.Task {
			return task(handBench("nut bolt", "tin"), unsolved("Put the nut and the bolt in the tin.", 4, kit.At("nut", "tin"), kit.At("bolt", "tin")))
		}),
		odd("free_number", "The user leaves a number open, and any will do.", func(*rand.Rand) scenario.Task {
			set := dial("set_speed", "Set the fan's speed.", "fan")
			return task(plant(names("fan"), "0", set.Tool), order("Set the fan.", all(within("fan", 1, 250)), set.Call(levelArgs{Value: 100})))
		}),
		odd("by_heart", "The answer is what the user said earlier.", func(r *rand.Rand) scenario.Task {
			places := kit.PickN(r, names("shelf basket"), 2)
			return task(bench(names("scissors"), names("shelf basket")), reported(put("Put the scissors on the "+places[0]+".", "scissors", places[0])),
				reported(put("Move the scissors to the "+places[1]+".", "scissors", places[1])), kit.Question("Where did the scissors go first?", places[:1], places))
		}),
		odd("where_to", "The agent must ask for the place.", func(r *rand.Rand) scenario.Task {
			place := kit.Pick(r, names("pot tray"))
			reply := put("The "+place+".", "red_pen", place)
			reply.Linked = true
			return task(bench(names("red_pen blue_pen"), names("pot tray")), kit.Clarification("Put the red pen away.", "pot", "tray"), reply)
		}),
	}
}
