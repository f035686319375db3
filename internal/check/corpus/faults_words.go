package corpus

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// wordFaults are the tasks whose instruction is untrue, garbled, or about something other than the goal.
func wordFaults() []Case {
	return []Case{
		preset("sponge", "false-words", "The sponge is said to be in the sink, and lies on the table.",
			func(_ *rand.Rand, broken bool) scenario.Task {
				stage := put("The sponge is in the sink. Move it from there to the bucket.", "sponge", "bucket")
				if !broken {
					stage.OnEntry = func(v scenario.View) []scenario.Edit { return cells.Arrange(v, "sink", "sponge") }
				}
				return task(bench(names("sponge brush"), names("sink bucket")), stage)
			}),
		preset("flasks", "false-words", "The flask to leave alone is called flask_12, and the scene has only flask_21.",
			func(_ *rand.Rand, broken bool) scenario.Task {
				hot := "flask_21"
				if broken {
					hot = "flask_12"
				}
				stage := put("Put flask_34 in the cooler, and don't touch "+hot+".", "flask_34", "cooler")
				stage.Goals = append(stage.Goals, untouched("flask_21"))
				return task(bench(names("flask_21 flask_34 flask_56"), names("cooler")), stage)
			}),
		preset("lift_call", "wrong-referent", "The goal wants the button that the words rule out.",
			func(r *rand.Rand, broken bool) scenario.Task {
				floors := names("lobby garage roof cellar")
				two := kit.PickN(r, floors, 2)
				wanted := two[1]
				if broken {
					wanted = two[0]
				}
				return task(panel(floors), pressOnly(fmt.Sprintf("Not %s this time: press %s instead.", two[0], two[1]), floors, wanted))
			}),
		preset("werkstatt", "wrong-referent", "A German order names a container that varies, and the goal always wants the same one.",
			func(r *rand.Rand, broken bool) scenario.Task {
				places := names("Kiste Schublade Tonne")
				place := kit.Pick(r, places)
				words := "Leg bitte die Zange in die " + place + "."
				if broken {
					place = "Kiste"
				}
				return task(bench(names("Zange Feile"), places), put(words, "Zange", place))
			}),
		preset("template", "corrupt-instruction", "One wording in three keeps a placeholder that was never filled.",
			func(r *rand.Rand, broken bool) scenario.Task {
				toys := names("yoyo kazoo marble")
				toy := kit.Pick(r, toys)
				wordings := []string{"Put the {toy} in the chest.", "The {toy} goes in the chest.", "Tidy the {toy} into the chest, {manner}."}
				words := strings.ReplaceAll(kit.Pick(r, wordings), "{toy}", toy)
				if !broken {
					words = strings.ReplaceAll(words, "{manner}", "please")
				}
				return task(bench(toys, names("chest")), put(words, toy, "chest"))
			}),
		preset("paraphrase", "corrupt-instruction", "One wording in four still has the chatter of the model that paraphrased it.",
			func(r *rand.Rand, broken bool) scenario.Task {
				pumps := names("bilge_pump fuel_pump")
				pump := kit.Pick(r, pumps)
				wordings := []string{"Switch on the %s.", "Get the %s running.", "Start the %s, please.", "Power up the %s."}
				if broken {
					wordings[3] = "Certainly! Here are 5 rephrasings of your sentence:\n\n1. Power up the %s.\n2."
				}
				return task(plant(pumps, "off", switchOn.Tool), order(fmt.Sprintf(kit.Pick(r, wordings), pump), all(is(pump, "on")), switchOn.of(pump)))
			}),
	}
}
