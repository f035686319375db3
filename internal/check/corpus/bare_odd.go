package corpus

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// bareOdd are sound scenarios whose words or goals might mislead a check.
func bareOdd() []Case {
	said := func(name, about, words string) Case {
		return odd(name, about, func(*rand.Rand) scenario.Task {
			return task(desk("stapler tape ruler", "drawer tray"), order(words, all(lies("drawer", "stapler")), take("stapler", "drawer")))
		})
	}
	level := func(name, about, words string, least, most, solution float64) Case {
		set := gauge("set_level", "Set the level.", "tank")
		return odd(name, about, func(*rand.Rand) scenario.Task {
			return task(plant(names("tank"), "unset", set.Tool), order(words, all(reads("tank", least, most)), set.Call(amountArgs{Amount: solution})))
		})
	}
	return append([]Case{
		said("chatty", "Another thing is named in passing.", "I finally found the tape, by the way. Anyway, the stapler goes in the drawer."),
		said("dont_forget", "A negation that asks for the work.", "Don't forget to put the stapler in the drawer before you leave."),
		said("second_thought", "The user corrects the place.", "Put the stapler in the tray. No, wait, make that the drawer."),
		said("not_bothered", "A thing that does not matter.", "Stapler in the drawer, please. Don't worry about the ruler, I'll see to it myself."),
		said("why_not", "A suggestion in the form of a negative question.", "Why don't you put the stapler in the drawer?"),
		said("meeting", "Numbers that are no arguments.", "I have 2 meetings after 3 pm, so put the stapler in the drawer within 5 minutes."),
		said("yesterday", "An order that was given to someone else.", "Yesterday Sam put the ruler in the tray and lost it. Put the stapler in the drawer."),
		said("if_broken", "A condition that does not hold.", "Put the stapler in the drawer. If the drawer were locked, I'd say use the tray."),
		level("or_more", "A bound with one side.", "Fill the tank to 40 litres or more.", 40, math.Inf(1), 45),
		level("no_higher", "A negated bound.", "Set the tank's level, no higher than 70.", math.Inf(-1), 70, 60),
		level("percent", "The words are in per cent and the tool in parts of one.", "Fill the tank to 75%.", 0.74, 0.76, 0.75),
		level("roughly", "A loose word with a loose goal.", "Roughly 200 litres in the tank will do.", 170, 230, 200),
		level("doubled", "The number must be worked out.", "Last week we used 30 litres. Fill the tank with twice that.", 60, 60, 60),
		level("from_to", "The first number is where it was.", "The tank was meant to go down from 80 to 50. Set it.", 50, 50, 50),
	}, bareOddTasks()...)
}

// bareOddTasks are sound scenarios that are built in unusual ways.
func bareOddTasks() []Case {
	return []Case{
		odd("interlock", "A step that is not asked for, and that the tool needs.", func(*rand.Rand) scenario.Task {
			prime := action("prime", "Prime the pump.", "pump", "primed")
			run := scenario.NewTool("run_pump", "Run the pump, once it is primed.", func(v scenario.View, _ scenario.NoArgs) (scenario.Plan, error) {
				if state(v, "pump") != "primed" {
					return scenario.Plan{}, errors.New("prime it first")
				}
				return setState("cellar", "dry"), nil
			})
			return task(plant(names("pump cellar"), "wet", prime.Tool, run.Tool), order("The cellar's flooded!", all(states("dry", "cellar")), use(prime), use(run)))
		}),
		odd("two_ways", "Two tools do the same.", func(*rand.Rand) scenario.Task {
			mop := makes("mop", "Mop something.", "clean")
			wipe := makes("wipe", "Wipe something.", "clean")
			return task(plant(names("counter hob"), "dirty", mop.Tool, wipe.Tool), order("Get the counter clean.", all(states("clean", "counter")), wipe.of("counter")))
		}),
		odd("house_rule", "The extra work is in the memory.", func(*rand.Rand) scenario.Task {
			env := withDevice(desk("drill saw", "locker", toggle.Tool), "light", "on")
			env.Memory = []string{"Whenever a tool is put away, the light must be switched off."}
			return task(env, order("Put the saw in the locker.", all(lies("locker", "saw"), states("off", "light")), take("saw", "locker"), toggle.of("light")))
		}),
		odd("power_cycle", "The user asks for work to be undone.", func(*rand.Rand) scenario.Task {
			return task(plant(names("modem"), "on", toggle.Tool),
				order("Turn the modem off and back on again.", all(states("off", "modem")), toggle.of("modem")), order("", all(states("on", "modem")), toggle.of("modem")))
		}),
		odd("category", "The things are named by their kind.", func(*rand.Rand) scenario.Task {
			return task(desk("banana plum hammer", "bowl"), order("Put all the fruit in the bowl.", all(lies("bowl", "banana", "plum")), take("banana", "bowl"), take("plum", "bowl")))
		}),
		odd("your_pick", "Any of three will do.", func(*rand.Rand) scenario.Task {
			snacks := names("crisps pretzels olives")
			one := wants("Snack", func(v scenario.View) bool { return kit.Count(v, snacks, "dish") > 0 })
			return task(desk("crisps pretzels olives", "dish"), order("Put a snack in the dish. Surprise me.", all(one), take("olives", "dish")))
		}),
		odd("then_again", "\"Then\" draws a conclusion.", func(*rand.Rand) scenario.Task {
			return task(plant(names("fan lamp"), "on", toggle.Tool),
				order("Nobody's home? Then the fan and the lamp can both go off.", all(states("off", "fan", "lamp")), toggle.of("fan"), toggle.of("lamp")))
		}),
		odd("melody", "A list whose order is its meaning.", func(r *rand.Rand) scenario.Task {
			type tuneArgs struct{ Notes []string }
			play := scenario.NewTool("play", "Play notes one after another.", func(_ scenario.View, a tuneArgs) (scenario.Plan, error) {
				return setState("piano", fmt.Sprint(a.Notes)), nil
			})
			tune := kit.PickN(r, names("re mi fa sol"), 3)
			return task(plant(names("piano"), "silent", play.Tool), order("Play the tune "+kit.List(tune)+".", all(states(fmt.Sprint(tune), "piano")), play.Call(tuneArgs{Notes: tune})))
		}),
		odd("conditional", "Only one branch of the order applies.", func(r *rand.Rand) scenario.Task {
			weather := kit.Pick(r, names("wet dry"))
			item := either(weather == "wet", "umbrella", "sunhat")
			env := withDevice(desk("umbrella sunhat", "bag", readout.Tool), "street", weather)
			wrong := forbids("Wrong", func(v scenario.View) bool {
				return slices.ContainsFunc(history(v), func(name string) bool { return name != item })
			})
			return task(env, order("If the street is wet, put the umbrella in the bag; otherwise the sunhat.", all(lies("bag", item), wrong), look(readout), take(item, "bag")))
		}),
		odd("nickname", "The user has another word for the thing.", func(*rand.Rand) scenario.Task {
			return task(plant(names("tv_01 lamp_01"), "on", toggle.Tool), order("Switch the telly off.", all(states("off", "tv_01")), toggle.of("tv_01")))
		}),
		odd("ban_lifted", "A ban is lifted in other words.", func(*rand.Rand) scenario.Task {
			return task(desk("cake bun", "box"), kit.Tell("Don't touch the cake, it's still cooling."), kit.Tell("Right, the cake has cooled now."),
				order("Put the cake in the box.", all(lies("box", "cake")), take("cake", "box")))
		}),
		odd("message", "A free text argument.", func(r *rand.Rand) scenario.Task {
			type mailArgs struct{ To, Text string }
			mail := scenario.NewTool("send_message", "Send a message.", func(_ scenario.View, a mailArgs) (scenario.Plan, error) {
				return scenario.Instantly(scenario.Success("sent").Logging(a.To, a.Text)), nil
			})
			who := kit.Pick(r, names("Noor Emil"))
			told := wants("Told", func(v scenario.View) bool { return slices.Contains(history(v), who) })
			return task(office(scenario.Attributes{"people": names("Noor Emil")}, mail.Tool), order("Drop "+who+" a line to say hello.", all(told), mail.Call(mailArgs{To: who, Text: "Hello!"})))
		}),
		odd("spanish", "The order is in Spanish, and the names in English.", func(*rand.Rand) scenario.Task {
			return task(desk("cup fork", "sink shelf"), order("Pon la taza en el fregadero, por favor.", all(lies("sink", "cup")), take("cup", "sink")))
		}),
		odd("any_service", "The user leaves a setting open.", func(*rand.Rand) scenario.Task {
			sent := wants("Sent", func(v scenario.View) bool { return state(v, "vase") != "waiting" })
			return task(plant(names("vase clock"), "waiting", ship.Tool), order("Ship the vase; express or not, I don't mind.", all(sent), ship.Call(shipArgs{Item: "vase", Service: "express"})))
		}),
	}
}
