package corpus

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// bareOrders are the scenarios whose goals and words differ about the order of the work.
func bareOrders() []Case {
	return []Case{
		preset("autoclave", "stated-order", "The cycle may start with the door open.", func(_ *rand.Rand, broken bool) scenario.Task {
			latch := action("latch_door", "Latch the door.", "door", "latched")
			start := action("start_cycle", "Start the autoclave.", "autoclave", "running")
			goals := onlyIf(all(states("latched", "door"), states("running", "autoclave")), !broken, inTurn("door", "autoclave"))
			return task(plant(names("door autoclave"), "idle", latch.Tool, start.Tool),
				order("Run a load, but don't start the autoclave until you've latched the door.", goals, use(latch), use(start)))
		}),
		preset("groceries", "stated-order", "The eggs may go in under the tins.", func(r *rand.Rand, broken bool) scenario.Task {
			heavy := kit.Pick(r, names("tins potatoes"))
			goals := onlyIf(all(lies("bag", heavy, "eggs")), !broken, inTurn(heavy, "eggs"))
			return task(desk("eggs tins potatoes", "bag"),
				order("Bag the eggs and the "+heavy+". The eggs have to go in last so they don't get crushed.", goals, take(heavy, "bag"), take("eggs", "bag")))
		}),
		preset("cue_sheet", "stated-order", "Numbered steps may be done in any order.", func(r *rand.Rand, broken bool) scenario.Task {
			cue := makes("trigger", "Trigger a cue.", "done")
			steps := kit.PickN(r, names("fog thunder spotlight curtain"), 3)
			words := fmt.Sprintf("Tonight's running order:\n1. %s\n2. %s\n3. %s", steps[0], steps[1], steps[2])
			goals := onlyIf(all(states("done", steps...)), !broken, inTurn(steps...))
			return task(plant(names("fog thunder spotlight curtain"), "armed", cue.Tool), order(words, goals, cue.of(steps[0]), cue.of(steps[1]), cue.of(steps[2])))
		}),
		preset("herbs", "stated-order", "With no solution, the order is not judged.", func(r *rand.Rand, broken bool) scenario.Task {
			water := setter("water", "Water a plant.", "wet")
			two := kit.PickN(r, names("basil mint thyme"), 2)
			goals := onlyIf(all(states("wet", two...)), !broken, inTurn(two...))
			return task(plant(names("basil mint thyme"), "dry", water.Tool), unsolved("Water the "+two[1]+", but only after the "+two[0]+" has had its turn.", 2, goals...))
		}),
		preset("aquarium", "unstated-order", "The log is compared with a list.", func(r *rand.Rand, broken bool) scenario.Task {
			feed := notes("feed", "Feed one tank.")
			two := kit.PickN(r, names("guppies tetras koi"), 2)
			fed := wants("Fed", func(v scenario.View) bool {
				return slices.Equal(history(v), two) || !broken && slices.Equal(history(v), []string{two[1], two[0]})
			})
			return task(plant(names("guppies tetras koi"), "fine", feed.Tool),
				order("The "+two[0]+" and the "+two[1]+" haven't eaten today. Could you feed them?", all(fed), feed.of(two[0]), feed.of(two[1])))
		}),
		preset("surgery", "unstated-order", "One order is cut into two stages, and the first fails on the second's work.", func(r *rand.Rand, broken bool) scenario.Task {
			two := kit.PickN(r, names("scalpel forceps clamp"), 2)
			env := desk("scalpel forceps clamp", "steriliser")
			words := "Both the " + two[0] + " and the " + two[1] + " need to go into the steriliser."
			if !broken {
				return task(env, order(words, all(lies("steriliser", two...)), take(two[0], "steriliser"), take(two[1], "steriliser")))
			}
			early := forbids("Early", func(v scenario.View) bool { return v.World.At(two[1], "steriliser") })
			return task(env, order(words, all(lies("steriliser", two[0]), early), take(two[0], "steriliser")),
				order("", all(lies("steriliser", two...)), take(two[1], "steriliser")))
		}),
		preset("pizza", "unstated-order", "The toppings are joined into a string and compared.", pizza),
	}
}

func pizza(r *rand.Rand, broken bool) scenario.Task {
	type toppingArgs struct{ Toppings []string }
	top := scenario.NewTool("order_pizza", "Order a pizza.", func(_ scenario.View, a toppingArgs) (scenario.Plan, error) {
		return setState("ticket", strings.Join(a.Toppings, ",")), nil
	})
	want := kit.PickN(r, names("olives basil feta onion"), 3)
	right := wants("Ordered", func(v scenario.View) bool {
		got := strings.Split(state(v, "ticket"), ",")
		return slices.Equal(got, want) || !broken && slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
	})
	return task(plant(names("ticket"), "blank", top.Tool), order("I'd like a pizza with "+kit.List(want)+" on it.", all(right), top.Call(toppingArgs{Toppings: want})))
}

// bareBounds are the scenarios whose goals take numbers that the words do not.
func bareBounds() []Case {
	return []Case{
		preset("milk", "loose-bound", "Any amount above the one asked for wins.", func(r *rand.Rand, broken bool) scenario.Task {
			pour := gauge("pour", "Pour so many millilitres.", "jug")
			ml := float64(50 * kit.Between(r, 2, 6))
			return task(plant(names("jug"), "0", pour.Tool),
				order(fmt.Sprintf("Measure out %vml of milk for me.", ml), all(reads("jug", ml-5, either(broken, math.Inf(1), ml+5))), pour.Call(amountArgs{Amount: ml})))
		}),
		preset("vaccines", "loose-bound", "The fridge may freeze.", func(_ *rand.Rand, broken bool) scenario.Task {
			set := gauge("set_temperature", "Set the fridge, in degrees.", "fridge")
			return task(plant(names("fridge"), "15", set.Tool),
				order("The vaccines have to be kept at 2-8 °C, so please adjust the fridge.", all(reads("fridge", either(broken, math.Inf(-1), 2), 8)), set.Call(amountArgs{Amount: 5})))
		}),
		preset("antenna", "loose-bound", "The tolerance is five times what the words allow.", func(r *rand.Rand, broken bool) scenario.Task {
			aim := gauge("aim", "Turn the antenna to a bearing.", "antenna")
			bearing := float64(10 * kit.Between(r, 9, 27))
			slack := either(broken, 10.0, 2)
			return task(plant(names("antenna"), "0", aim.Tool),
				order(fmt.Sprintf("Point the antenna at %v degrees, give or take 2.", bearing), all(reads("antenna", bearing-slack, bearing+slack)), aim.Call(amountArgs{Amount: bearing})))
		}),
		preset("sugar", "loose-bound", "More spoons than asked for win, if the stirring comes after.", func(r *rand.Rand, broken bool) scenario.Task {
			spoon := scenario.NewTool("add_sugar", "Add one spoon of sugar.", func(v scenario.View, _ scenario.NoArgs) (scenario.Plan, error) {
				return setState("tea", strconv.Itoa(number(v, "tea")+1)), nil
			})
			serve := scenario.NewTool("serve", "Serve the tea.", func(v scenario.View, _ scenario.NoArgs) (scenario.Plan, error) {
				return setState("saucer", state(v, "tea")), nil
			})
			n := kit.Between(r, 2, 3)
			calls := append(slices.Repeat([]scenario.Call{use(spoon)}, n), use(serve))
			return task(plant(names("tea saucer"), "0", spoon.Tool, serve.Tool),
				order("Serve my tea with "+names("no one two three")[n]+" spoons of sugar.", all(reads("saucer", float64(n), either(broken, 99, float64(n)))), calls...))
		}),
	}
}

// bareDemands are the scenarios whose goals want less than the words ask, or more.
func bareDemands() []Case {
	off := makes("power_off", "Switch something off.", "off")
	return []Case{
		preset("centrifuge", "unread-request", "Half of the order is in neither the goal nor the solution.", func(r *rand.Rand, broken bool) scenario.Task {
			vial := kit.Pick(r, names("serum plasma"))
			env := withDevice(desk("serum plasma", "rack", off.Tool), "centrifuge", "on")
			words := "Pop the " + vial + " in the rack, and make sure you shut down the centrifuge."
			if broken {
				return task(env, order(words, all(lies("rack", vial)), take(vial, "rack")))
			}
			return task(env, order(words, all(lies("rack", vial), states("off", "centrifuge")), take(vial, "rack"), off.of("centrifuge")))
		}),
		preset("oranges", "unread-request", "All are asked for, and the loop stops one short.", func(_ *rand.Rand, broken bool) scenario.Task {
			fruit := names("orange_1 orange_2 orange_3")[:either(broken, 2, 3)]
			var calls []scenario.Call
			for _, name := range fruit {
				calls = append(calls, take(name, "crate"))
			}
			return task(desk("orange_1 orange_2 orange_3 lemon", "crate"), order("Every orange should end up in the crate.", all(lies("crate", fruit...)), calls...))
		}),
		preset("courier", "unread-request", "The speed that is asked for is not judged.", func(r *rand.Rand, broken bool) scenario.Task {
			speed := kit.Pick(r, names("express economy"))
			item := kit.Pick(r, names("vase clock"))
			sent := wants("Sent", func(v scenario.View) bool { return state(v, item) == speed || broken && state(v, item) != "waiting" })
			return task(plant(names("vase clock"), "waiting", ship.Tool), order("Send the "+item+" off by "+speed+", please.", all(sent), ship.Call(shipArgs{Item: item, Service: speed})))
		}),
		preset("lock_up", "unread-request", "With no solution, one of two doors is not judged.", func(_ *rand.Rand, broken bool) scenario.Task {
			lock := setter("lock", "Lock a door.", "locked")
			doors := names("front_door garage")[:either(broken, 1, 2)]
			return task(plant(names("front_door garage shed"), "unlocked", lock.Tool), unsolved("We're leaving. Lock the front door as well as the garage.", len(doors), states("locked", doors...)))
		}),
		preset("logbook", "hidden-demand", "The logbook must be signed, and nobody says so.", func(r *rand.Rand, broken bool) scenario.Task {
			sign := action("sign_logbook", "Sign the logbook.", "logbook", "signed")
			flask := kit.Pick(r, names("ethanol acetone"))
			words := "The " + flask + " belongs in the cabinet." + either(broken, "", " Sign for it too.")
			return task(withDevice(desk("ethanol acetone", "cabinet", sign.Tool), "logbook", "blank"),
				order(words, all(lies("cabinet", flask), states("signed", "logbook")), take(flask, "cabinet"), use(sign)))
		}),
		preset("postage", "hidden-demand", "Only one service wins, and the user names none.", func(r *rand.Rand, broken bool) scenario.Task {
			item := kit.Pick(r, names("vase clock"))
			sent := wants("Sent", func(v scenario.View) bool {
				return state(v, item) == "economy" || !broken && state(v, item) != "waiting"
			})
			return task(plant(names("vase clock"), "waiting", ship.Tool), order("Please ship the "+item+".", all(sent), ship.Call(shipArgs{Item: item, Service: "economy"})))
		}),
		preset("bedtime", "hidden-demand", "With no solution, the radio must be off too.", func(_ *rand.Rand, broken bool) scenario.Task {
			words := "I'm off to bed, so kill the lamp" + either(broken, ".", " and the radio.")
			return task(plant(names("lamp radio fan"), "on", switchOff.Tool), unsolved(words, 2, states("off", "lamp", "radio")))
		}),
	}
}

type shipArgs struct {
	Item    string
	Service string `enum:"express,economy,freight"`
}

var ship = scenario.NewTool("ship", "Ship an item.", func(v scenario.View, a shipArgs) (scenario.Plan, error) {
	if state(v, a.Item) != "waiting" {
		return scenario.Plan{}, fmt.Errorf("%s is not waiting", a.Item)
	}
	return setState(a.Item, a.Service), nil
})
