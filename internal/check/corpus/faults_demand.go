package corpus

import (
	"fmt"
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// demandFaults are the tasks whose goals want less, or more, than the words ask for.
func demandFaults() []Case {
	return []Case{
		preset("closing_time", "unread-request", "Three devices are to be switched off, and the goals and the solution forget the last.",
			func(r *rand.Rand, broken bool) scenario.Task {
				devices := names("lamp fan radio kettle")
				asked := kit.PickN(r, devices, 3)
				words := fmt.Sprintf("We're closing up. Kindly switch off the %s and the %s, and the %s as well.", asked[0], asked[1], asked[2])
				if broken {
					asked = asked[:2]
				}
				var goals []scenario.Goal
				var calls []scenario.Call
				for _, device := range asked {
					goals = append(goals, is(device, "off"))
					calls = append(calls, switchOff.of(device))
				}
				return task(plant(devices, "on", switchOff.Tool), order(words, goals, calls...))
			}),
		preset("bolts", "unread-request", "Three bolts are asked for, and two win.",
			func(_ *rand.Rand, broken bool) scenario.Task {
				bolts := names("bolt_1 bolt_2 bolt_3 bolt_4")
				count := 3
				if broken {
					count = 2
				}
				var calls []scenario.Call
				for _, bolt := range bolts[:count] {
					calls = append(calls, move(bolt, "kit_box"))
				}
				return task(bench(bolts, names("kit_box")), order("I need three bolts in the kit_box.", all(kit.Exactly(count, bolts, "kit_box")), calls...))
			}),
		preset("darkroom", "hidden-demand", "The goals also want the blind shut, which nothing asks for or needs.",
			func(_ *rand.Rand, broken bool) scenario.Task {
				env := plant(names("enlarger blind"), "off", switchOn.Tool, shut.Tool)
				body(env, "blind").Props["state"] = "open"
				words := "Switch on the enlarger and shut the blind."
				if broken {
					words = "Switch on the enlarger."
				}
				return task(env, order(words, all(is("enlarger", "on"), is("blind", "shut")), shut.of("blind"), switchOn.of("enlarger")))
			}),
		preset("postroom", "hidden-demand", "A goal on the log wants the bell rung as well, and the user never says so.",
			func(r *rand.Rand, broken bool) scenario.Task {
				ring := scenario.NewTool("ring_bell", "Ring the bell.", func(scenario.View, scenario.NoArgs) (scenario.Plan, error) {
					return scenario.Instantly(scenario.Success("it rings").Logging("ding")), nil
				})
				post := names("letter parcel magazine")
				item := kit.Pick(r, post)
				stage := put("Drop the "+item+" in the outbox, please.", item, "outbox")
				if broken {
					rung := when("the bell has rung", nil, func(v scenario.View) bool { return kit.Succeeded(v, "ring_bell") })
					stage = order(stage.Instruction, append(stage.Goals, rung), move(item, "outbox"), ring.Call(scenario.NoArgs{}))
				}
				return task(bench(post, names("outbox inbox"), ring.Tool), stage)
			}),
	}
}
