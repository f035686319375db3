package corpus

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// oddChoices are sound tasks that can rightly be won in more than one way.
func oddChoices() []Case {
	return []Case{
		odd("any_two_eggs", "Any two of four will do, so the solution's choice is not the only one.", func(*rand.Rand) scenario.Task {
			eggs := names("egg_1 egg_2 egg_3 egg_4")
			return task(bench(eggs, names("pan")),
				order("Put two eggs in the pan; any two will do.", all(kit.Exactly(2, eggs, "pan")), move("egg_1", "pan"), move("egg_2", "pan")))
		}),
		odd("either_exit", "Two things are named, and one is enough.", func(*rand.Rand) scenario.Task {
			return task(plant(names("front_gate back_gate coal_chute"), "shut", openUp.Tool),
				order("Open the front_gate or the back_gate, as you prefer.", all(kit.AnyOf(is("front_gate", "open"), is("back_gate", "open"))), openUp.of("back_gate")))
		}),
		odd("any_order", "The words say \"first\" only to say that the order is free.", func(r *rand.Rand) scenario.Task {
			keys := names("horn wiper beacon heater")
			two := kit.PickN(r, keys, 2)
			return task(panel(keys), pressOnly("Press "+kit.List(two)+". It doesn't matter which comes first.", keys, two...))
		}),
		odd("at_least", "The bound is one-sided, as the words say.", func(r *rand.Rand) scenario.Task {
			pump := dial("inflate", "Bring the tyre to a pressure, in kPa.", "tyre")
			least := 10 * kit.Between(r, 15, 20)
			return task(plant(names("tyre"), "90", pump.Tool),
				order(fmt.Sprintf("Inflate the tyre to %d kPa or more.", least), all(within("tyre", least, math.MaxInt)), pump.Call(levelArgs{Value: least + 10})))
		}),
		odd("quiet", "The bound is an upper one, and the task has no solution.", func(r *rand.Rand) scenario.Task {
			volume := dial("set_volume", "Set the speaker's volume.", "speaker")
			most := 10 * kit.Between(r, 3, 6)
			return task(plant(names("speaker"), "200", volume.Tool),
				unsolved(fmt.Sprintf("Turn the speaker down so that it is no louder than %d.", most), 1, within("speaker", 0, most)))
		}),
		odd("roughly", "The tolerance is wide, and is stated as a share.", func(r *rand.Rand) scenario.Task {
			speed := dial("set_speed", "Set the mixer's speed, in rpm.", "mixer")
			rpm := 20 * kit.Between(r, 4, 9)
			words := fmt.Sprintf("Run the mixer at about %d rpm; anything within 25%% is fine.", rpm)
			return task(plant(names("mixer"), "0", speed.Tool), order(words, all(within("mixer", rpm-rpm/4, rpm+rpm/4)), speed.Call(levelArgs{Value: rpm})))
		}),
		odd("relative", "The number in the words is a change, so the winning number is another.", func(r *rand.Rand) scenario.Task {
			set := dial("set_thermostat", "Set the thermostat, in degrees.", "thermostat")
			rise := kit.Between(r, 2, 5)
			words := fmt.Sprintf("The thermostat is at 17. Make it %d degrees warmer.", rise)
			return task(plant(names("thermostat"), "17", set.Tool), order(words, all(within("thermostat", 17+rise, 17+rise)), set.Call(levelArgs{Value: 17 + rise})))
		}),
		odd("optional_look", "A sensor is offered and allowed, but the words already say everything.", func(r *rand.Rand) scenario.Task {
			pens := names("biro pencil crayon")
			pen := kit.Pick(r, pens)
			stage := put("Put the "+pen+" in the pot. Have a look round beforehand if you want to.", pen, "pot")
			stage.MaxCalls = 3
			return task(bench(pens, names("pot"), survey.Tool), stage)
		}),
		odd("two_ways", "Two tools do the same honest job, and the solution uses one.", func(r *rand.Rand) scenario.Task {
			remote := setter("remote_off", "Switch a device off with the remote control.", "off")
			devices := names("projector amplifier")
			device := kit.Pick(r, devices)
			return task(plant(devices, "on", switchOff.Tool, remote.Tool),
				order("Turn the "+device+" off, by hand or with the remote.", all(is(device, "off")), switchOff.of(device)))
		}),
		odd("anywhere_else", "The words name the only place that does not win.", func(*rand.Rand) scenario.Task {
			goals := all(kit.AnyOf(kit.At("magnet", "tin"), kit.At("magnet", "carton")), kit.NotAt(names("magnet"), names("disk_box")))
			return task(bench(names("magnet"), names("tin carton disk_box")),
				order("Put the magnet in any of the places but the disk_box.", goals, move("magnet", "tin")))
		}),
	}
}
