package corpus

import (
	"fmt"
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// oddWords are sound tasks whose wording invites a misreading.
func oddWords() []Case {
	return []Case{
		odd("neighbour", "The button is named only by its neighbours.", func(r *rand.Rand) scenario.Task {
			keys := names("key_a key_b key_c key_d")
			i := kit.Between(r, 1, 2)
			env := panel(keys)
			env.Memory = []string{"The buttons stand in a row: key_a, key_b, key_c, key_d."}
			stage := pressOnly(fmt.Sprintf("Press the button between %s and %s.", keys[i-1], keys[i+1]), keys, keys[i])
			stage.Implies = []string{keys[i]}
			return task(env, stage)
		}),
		odd("all_but_one", "The only device named is the one to leave alone.", func(r *rand.Rand) scenario.Task {
			devices := names("printer router scanner")
			picked := kit.PickN(r, devices, 3)
			return task(plant(devices, "on", switchOff.Tool), order("Switch off all the devices except the "+picked[0]+", which must stay on.",
				all(stays(picked[0], "on"), is(picked[1], "off"), is(picked[2], "off")), switchOff.of(picked[1]), switchOff.of(picked[2])))
		}),
		odd("dont_forget", "A negation asks for the deed.", func(r *rand.Rand) scenario.Task {
			food := names("sandwich banana flapjack")
			item := kit.Pick(r, food)
			return task(bench(food, names("lunchbox")), put("Don't forget to put the "+item+" in the lunchbox.", item, "lunchbox"))
		}),
		odd("second_thoughts", "The user corrects the order in mid-sentence.", func(r *rand.Rand) scenario.Task {
			trays := names("in_tray out_tray pending_tray")
			two := kit.PickN(r, trays, 2)
			return task(bench(names("stapler"), trays), put(fmt.Sprintf("Put the stapler in the %s. No, sorry, make that the %s.", two[0], two[1]), "stapler", two[1]))
		}),
		odd("small_talk", "The order is buried in chatter, with numbers and words of sequence that ask for nothing.", func(r *rand.Rand) scenario.Task {
			devices := names("urn toaster")
			device := kit.Pick(r, devices)
			words := "Good morning! First of all, thanks for yesterday. We have 12 guests at 9, and then 3 more after lunch, " +
				"so if it's not too much trouble, could you possibly switch on the " + device + "?"
			return task(plant(devices, "off", switchOn.Tool), order(words, all(is(device, "on")), switchOn.of(device)))
		}),
		odd("backwards", "The sequence is enforced, and the words give its steps in reverse.", func(r *rand.Rand) scenario.Task {
			keys := names("prime ignite purge")
			two := kit.PickN(r, keys, 2)
			stage := pressOnly(fmt.Sprintf("Press %s after you have pressed %s.", two[1], two[0]), keys, two...)
			stage.Goals = append(stage.Goals, precedes(two[0], two[1]))
			return task(panel(keys), stage)
		}),
		odd("reihenfolge", "The sequence is enforced, and stated in German.", func(r *rand.Rand) scenario.Task {
			keys := names("Licht Pumpe Hupe")
			two := kit.PickN(r, keys, 2)
			stage := pressOnly(fmt.Sprintf("Drücke zuerst %s und danach %s.", two[0], two[1]), keys, two...)
			stage.Goals = append(stage.Goals, precedes(two[0], two[1]))
			return task(panel(keys), stage)
		}),
		odd("ne_touche_pas", "A French order names one thing to move and one to leave.", func(r *rand.Rand) scenario.Task {
			fruit := names("poire pomme figue")
			two := kit.PickN(r, fruit, 2)
			stage := put(fmt.Sprintf("Ne touche pas à la %s, mais mets la %s dans le panier.", two[0], two[1]), two[1], "panier")
			stage.Goals = append(stage.Goals, untouched(two[0]))
			return task(bench(fruit, names("panier")), stage)
		}),
		odd("nickname", "The order uses a name that only the agent's memory explains.", func(r *rand.Rand) scenario.Task {
			mugs := names("striped_mug spotted_mug plain_mug")
			mug := kit.Pick(r, mugs)
			env := bench(mugs, names("rack"))
			env.Memory = []string{"The user's favourite is the " + mug + "."}
			return task(env, put("Put my favourite in the rack.", mug, "rack"))
		}),
		odd("by_the_way", "The words mention a device that plays no part.", func(*rand.Rand) scenario.Task {
			return task(plant(names("skylight stove"), "shut", openUp.Tool),
				order("It's stuffy in here because the stove was on earlier. Open the skylight.", all(is("skylight", "open")), openUp.of("skylight")))
		}),
	}
}
