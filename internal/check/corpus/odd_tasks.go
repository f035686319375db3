package corpus

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// oddTasks are sound tasks whose stages or tools are put together in an unusual way.
func oddTasks() []Case {
	return []Case{
		odd("rehearsal", "The world is reset between two equal orders, and the user says so.", func(r *rand.Rand) scenario.Task {
			props := names("crown dagger")
			prop := kit.Pick(r, props)
			first := put("Let's rehearse: put the "+prop+" in the trunk. I'll set everything back afterwards.", prop, "trunk")
			first.Report = true
			first.ResetAtEnd = true
			return task(bench(props, names("trunk")), first, put("I've put it all back. Once more: the "+prop+" into the trunk.", prop, "trunk"))
		}),
		odd("power_cycle", "The order itself asks to undo its first step, and ends where it began.", func(*rand.Rand) scenario.Task {
			return task(plant(names("modem"), "on", switchOn.Tool, switchOff.Tool),
				order("Switch the modem off and then on again.", all(is("modem", "off")), switchOff.of("modem")),
				order("", all(is("modem", "on")), switchOn.of("modem")))
		}),
		odd("dip", "One thing passes through a place on its way to another.", func(*rand.Rand) scenario.Task {
			first := put("Dip the ring in the bath, then leave it in the drier.", "ring", "bath")
			first.Goals = append(first.Goals, kit.NotAt(names("ring"), names("drier")))
			return task(bench(names("ring"), names("bath drier")), first, put("", "ring", "drier"))
		}),
		odd("needed_step", "The solution makes a call that the words never ask for, because the deed needs it.", func(*rand.Rand) scenario.Task {
			plug := setter("plug_in", "Plug a device in.", "ready")
			start := newControl("start", "Start a device. It must be plugged in.", func(v scenario.View, device string) scenario.Plan {
				if state(v, device) == "unplugged" {
					return scenario.Instantly(scenario.Failure(device + " is not plugged in"))
				}
				return setState(device, "running")
			})
			return task(plant(names("blender juicer"), "unplugged", plug.Tool, start.Tool),
				order("Start the blender.", all(is("blender", "running")), plug.of("blender"), start.of("blender")))
		}),
		odd("knock", "The same call is made several times, beside a tool that does nothing.", func(r *rand.Rand) scenario.Task {
			strike := stepper("strike", "Strike something once.", 1)
			wave := scenario.NewTool("wave", "Wave in greeting.", func(scenario.View, scenario.NoArgs) (scenario.Plan, error) {
				return scenario.Instantly(scenario.Success("the robot waves")), nil
			})
			count := kit.Between(r, 2, 4)
			times := map[int]string{2: "twice", 3: "three times", 4: "four times"}[count]
			return task(plant(names("gong"), "0", strike.Tool, wave.Tool),
				order("Strike the gong "+times+".", all(within("gong", count, count)), slices.Repeat([]scenario.Call{strike.of("gong")}, count)...))
		}),
		odd("call_tree", "A list argument must be in one order, and the words say which.", func(r *rand.Rand) scenario.Task {
			staff := names("Ulla Viktor Wanjiru Xavier")
			three := kit.PickN(r, staff, 3)
			sorted := slices.Sorted(slices.Values(three))
			return task(office(scenario.Attributes{"staff": staff}, page.Tool),
				order("Send one page to "+kit.List(three)+", listing them in alphabetical order.",
					all(paged(sorted, true)), page.Call(peopleArgs{People: sorted})))
		}),
		odd("head_count", "The answer is a number that no words and no sensor spell out.", func(r *rand.Rand) scenario.Task {
			lamps := names("porch hall attic study")
			lit := kit.PickN(r, lamps, kit.Between(r, 2, 4))
			env := plant(lamps, "off", readout.Tool)
			for _, lamp := range lit {
				body(env, lamp).Props["state"] = "on"
			}
			return task(env, kit.Question("How many of the lights are on?", []string{strconv.Itoa(len(lit))}, names("0 1 2 3 4"), look(readout)))
		}),
		odd("which_one", "The agent must ask, and the user's reply is a bare name.", func(r *rand.Rand) scenario.Task {
			socks := names("wool_sock silk_sock")
			sock := kit.Pick(r, socks)
			reply := put("The "+sock+".", sock, "drawer")
			reply.Linked = true
			return task(bench(socks, names("drawer")), kit.Clarification("Put that sock in the drawer; just the one I mean.", "sock", "wool_sock", "silk_sock"), reply)
		}),
		odd("side_by_side", "Two arms work at once or in either order, and the words name neither.", func(*rand.Rand) scenario.Task {
			stage := unsolved("The lens goes in the pouch, and meanwhile the filter goes in the sleeve, in whatever order suits you.", 2,
				kit.At("lens", "pouch"), kit.At("filter", "sleeve"))
			stage.Solution = scenario.Calls(move("filter", "sleeve").On("east"), move("lens", "pouch").On("west"))
			return task(twoArms(names("lens filter"), names("pouch sleeve")), stage)
		}),
		definition("changing_mind", "", "One rule replaces another, and the user says so each time.",
			bench(names("receipt"), names("folder shoebox binder")), changingMindRequests),
	}
}

func changingMindRequests(bool) []scenario.Request {
	home := func(s *scenario.State) string { return s.Rules.Value("home", "receipt") }
	decide := scenario.NewRequest("Decide", scenario.RequestFuncs[string]{
		Weight: func(s *scenario.State) float64 {
			if s.Rules.Pending() {
				return 0
			}
			return 1
		},
		Sample: func(s *scenario.State, r *rand.Rand) string {
			return kit.Pick(r, kit.Without(s.Attributes["places"], home(s)))
		},
		Stages: func(s *scenario.State, place string) []scenario.Stage {
			if home(s) == "" {
				return []scenario.Stage{kit.Tell("A receipt is always filed in the " + place + ".")}
			}
			return []scenario.Stage{kit.Tell("Scrap that: a receipt is filed in the " + place + " from here on.")}
		},
		Apply: func(s *scenario.State, place string) {
			s.Rules.Give(scenario.Rule{Kind: "home", Subject: "receipt", Value: place, Pending: true})
		},
	})
	file := scenario.NewRequest("File", scenario.RequestFuncs[struct{}]{
		Weight: func(s *scenario.State) float64 { return float64(s.Rules.Count("home")) },
		Stages: func(s *scenario.State, _ struct{}) []scenario.Stage {
			stage := put("Here is a new receipt. File it.", "receipt", home(s))
			stage.Report = true
			stage.ResetAtEnd = true
			return []scenario.Stage{stage}
		},
		Apply: func(s *scenario.State, _ struct{}) { s.Rules.Use() },
	})
	return []scenario.Request{decide, file}
}
