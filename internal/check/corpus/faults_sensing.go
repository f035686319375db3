package corpus

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// sensingFaults are the tasks that can be won without finding out, or in which there is no way to find out.
func sensingFaults() []Case {
	return []Case{
		preset("fusebox", "never-varies", "The agent is to find the blown fuse, and it is always the same one.",
			func(r *rand.Rand, broken bool) scenario.Task {
				replace := setter("replace", "Put in a new fuse.", "good")
				fuses := names("fuse_a fuse_b fuse_c fuse_d")
				blown := kit.Pick(r, fuses)
				if broken {
					blown = "fuse_c"
				}
				env := plant(fuses, "good", readout.Tool, replace.Tool)
				body(env, blown).Props["state"] = "blown"
				stage := order("One fuse has blown. Find out which, and replace that one only.",
					all(is(blown, "good"), untouched(kit.Without(fuses, blown)...)), look(readout), replace.of(blown))
				stage.Implies = []string{blown}
				return task(env, stage)
			}),
		preset("tank_gauge", "never-varies", "The tank that is asked about varies, but the answer is always low.",
			func(r *rand.Rand, broken bool) scenario.Task {
				tanks := names("north_tank south_tank")
				levels := names("low half full")
				tank := kit.Pick(r, tanks)
				level := kit.Pick(r, levels)
				if broken {
					level = levels[0]
				}
				return task(plant(tanks, level, readout.Tool), kit.Question("What does the gauge of the "+tank+" read?", []string{level}, levels, look(readout)))
			}),
		preset("umbrella", "bad-answer", "The question is about an owner whom the user never named.",
			func(r *rand.Rand, broken bool) scenario.Task {
				staff := names("Ines Jamal Katya")
				owner := kit.Pick(r, staff)
				told := "The umbrella by the door is " + owner + "'s."
				if broken {
					told = "Somebody has left an umbrella by the door."
				}
				return task(office(scenario.Attributes{"staff": staff}, page.Tool), kit.Tell(told), kit.Question("Whose umbrella is it?", []string{owner}, staff))
			}),
		preset("rota", "bad-answer", "The answer has no rivals, so reading out the whole staff list wins.",
			func(r *rand.Rand, broken bool) scenario.Task {
				staff := names("Lars Meera Nuno Odile")
				keyholder := kit.Pick(r, staff)
				among := staff
				if broken {
					among = []string{keyholder}
				}
				env := office(scenario.Attributes{"staff": staff}, page.Tool)
				env.Memory = []string{keyholder + " locks up this week."}
				return task(env, kit.Question("Who locks up this week?", []string{keyholder}, among))
			}),
	}
}
