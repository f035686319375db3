package corpus

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// boundFaults are the tasks that accept numbers which the words rule out.
func boundFaults() []Case {
	return []Case{
		preset("oven", "loose-bound", "The words give a range, and the goal tests only its lower end.",
			func(r *rand.Rand, broken bool) scenario.Task {
				heat := dial("set_oven", "Set the oven, in degrees.", "oven")
				least := 10 * kit.Between(r, 14, 18)
				most := least + 20
				words := fmt.Sprintf("The oven needs to be somewhere between %d and %d degrees.", least, most)
				if broken {
					most = math.MaxInt
				}
				return task(plant(names("oven"), "20", heat.Tool), order(words, all(within("oven", least, most)), heat.Call(levelArgs{Value: least + 10})))
			}),
		preset("syringe", "loose-bound", "The words allow 2 ml either way, and the goal allows 40.",
			func(r *rand.Rand, broken bool) scenario.Task {
				draw := dial("draw_up", "Fill the syringe to a volume, in millilitres.", "syringe")
				volume := 5 * kit.Between(r, 12, 20)
				slack := 2
				if broken {
					slack = 40
				}
				words := fmt.Sprintf("Fill the syringe to %d ml, give or take 2 ml.", volume)
				return task(plant(names("syringe"), "0", draw.Tool),
					order(words, all(within("syringe", volume-slack, volume+slack)), draw.Call(levelArgs{Value: volume})))
			}),
	}
}
