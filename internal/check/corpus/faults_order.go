package corpus

import (
	"fmt"
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// orderFaults are the tasks whose words and goals disagree about what comes first.
func orderFaults() []Case {
	return []Case{
		preset("boiler", "stated-order", "The drain must be opened before the steam, but either order wins.",
			func(_ *rand.Rand, broken bool) scenario.Task {
				goals := all(is("drain_valve", "open"), is("steam_valve", "open"))
				if !broken {
					goals = append(goals, precedes("drain_valve", "steam_valve"))
				}
				return task(plant(names("steam_valve drain_valve"), "shut", openUp.Tool),
					order("Open the steam_valve, but only once you have opened the drain_valve.", goals, openUp.of("drain_valve"), openUp.of("steam_valve")))
			}),
		preset("vaisselle", "stated-order", "A French order gives a sequence that no goal holds the agent to.",
			func(r *rand.Rand, broken bool) scenario.Task {
				dishes := names("bol verre couteau")
				two := kit.PickN(r, dishes, 2)
				goals := all(kit.At(two[0], "bac"), kit.At(two[1], "bac"))
				if !broken {
					goals = append(goals, precedes(two[0], two[1]))
				}
				words := fmt.Sprintf("Mets d'abord le %s dans le bac, puis le %s.", two[0], two[1])
				return task(bench(dishes, names("bac")), order(words, goals, move(two[0], "bac"), move(two[1], "bac")))
			}),
		preset("cutlery", "unstated-order", "Two stages want the fork before the spoon, though the words give no order.",
			func(_ *rand.Rand, broken bool) scenario.Task {
				both := names("fork spoon")
				first := order("The fork and the spoon both belong in the caddy; would you see to that?", all(kit.AtLeast(1, both, "caddy")), move("fork", "caddy"))
				first.MaxCalls = 1
				if broken {
					first.Goals = all(kit.At("fork", "caddy"))
				}
				second := unsolved("", 1, kit.AtLeast(2, both, "caddy"))
				second.Solution = scenario.Solve(func(v scenario.View) (scenario.Step, bool) {
					if v.World.At("fork", "caddy") {
						return scenario.Do(move("spoon", "caddy"))
					}
					return scenario.Do(move("fork", "caddy"))
				})
				return task(bench(both, names("caddy")), first, second)
			}),
		preset("pager", "unstated-order", "The people to page are compared as a list, so the same people in another order lose.",
			func(r *rand.Rand, broken bool) scenario.Task {
				staff := names("Amara Bjorn Chiyo Davit")
				two := kit.PickN(r, staff, 2)
				return task(office(scenario.Attributes{"staff": staff}, page.Tool),
					order("Send one page to "+kit.List(two)+".", all(paged(two, broken)), page.Call(peopleArgs{People: two})))
			}),
	}
}
