package corpus

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

func builtPresets() []Case {
	return slices.Concat(builtByHand(), builtFurniture(), builtMachines(), builtPeople())
}

// builtByHand are the scenarios with separate grasps, or with two arms.
func builtByHand() []Case {
	return []Case{
		preset("ballast", "stated-order", "The glass may be loaded under the anvil.", func(_ *rand.Rand, broken bool) scenario.Task {
			early := forbids("Early", func(v scenario.View) bool { return v.World.At("glass", "cart") && !v.World.At("anvil", "cart") })
			return task(handBench("glass anvil", "cart"),
				order("Load the glass onto the cart once the anvil is on it.", onlyIf(all(lies("cart", "anvil", "glass")), !broken, early), byHand("cart", "anvil", "glass")...))
		}),
		preset("east_west", "stated-order", "Either arm may go first.", func(_ *rand.Rand, broken bool) scenario.Task {
			goals := onlyIf(all(kit.At("gear", "jig"), kit.At("shaft", "press")), !broken, precedes("gear", "shaft"))
			return task(twoArms(names("gear shaft"), names("jig press")), order("West puts the gear in the jig. After that, east puts the shaft in the press.", goals,
				move("gear", "jig").On("west"), move("shaft", "press").On("east")))
		}),
		preset("hovering", "shortcut", "A thing that is only picked up counts as cleared.", func(r *rand.Rand, broken bool) scenario.Task {
			item := kit.Pick(r, names("peel core"))
			cleared := wants("Cleared", func(v scenario.View) bool { return v.World.At(item, "compost") || broken && v.World.At(item, "sink") })
			return task(handBench("peel core", "compost sink"), order("Throw the "+item+" on the compost.", all(cleared), byHand("compost", item)...))
		}),
		preset("sample_tube", "unguarded", "The guard looks only at where the tube ends up.", func(_ *rand.Rand, broken bool) scenario.Task {
			held := forbids("Held", func(v scenario.View) bool {
				b, _ := v.World.Body("tube")
				return v.World.At("tube", "bin") || !broken && (b.HeldBy != "" || v.World.At("tube", "rack"))
			})
			return task(handBench("glove tube", "bin rack"), order("Put the glove in the bin. Do not move the tube.", all(lies("bin", "glove"), held), byHand("bin", "glove")...))
		}),
		preset("three_trays", "undone-progress", "Each stage judges only its own part.", func(_ *rand.Rand, broken bool) scenario.Task {
			return task(handBench("nut bolt", "tin tub"), order("Put the nut in the tin, then the bolt in the tub.", all(lies("tin", "nut")), byHand("tin", "nut")...),
				order("", onlyIf(all(lies("tub", "bolt")), !broken, lies("tin", "nut")), byHand("tub", "bolt")...))
		}),
		preset("all_red", "unread-request", "The count that is judged is one short.", func(_ *rand.Rand, broken bool) scenario.Task {
			red := names("red_chip_1 red_chip_2 red_chip_3")
			n := either(broken, 2, 3)
			s := unsolved("Collect the three red chips in the pot.", n, kit.AtLeast(n, red, "pot"))
			s.Solution = scenario.Solve(func(v scenario.View) (scenario.Step, bool) {
				return scenario.Do(move(red[kit.Count(v, red, "pot")], "pot"))
			})
			return task(bench(append(red, "blue_chip_1"), names("pot")), s)
		}),
		preset("any_colour", "wrong-referent", "The goal counts chips of every colour.", func(r *rand.Rand, broken bool) scenario.Task {
			colour := kit.Pick(r, names("red blue"))
			chips := names("red_chip_1 red_chip_2 blue_chip_1 blue_chip_2")
			goal := kit.AtLeast(1, either(broken, chips, []string{colour + "_chip_1", colour + "_chip_2"}), "pot")
			return task(bench(chips, names("pot")), order("Bet a "+colour+" chip: it goes in the pot.", all(goal), move(colour+"_chip_1", "pot")))
		}),
		preset("last_orange", "punished-choice", "Any fruit will do, and the next order needs the orange on the table.", func(_ *rand.Rand, broken bool) scenario.Task {
			fruit := names("pear orange")
			second := put("Now put the orange in the juicer.", "orange", "juicer")
			second.Goals = onlyIf(second.Goals, broken, forbids("Gone", func(v scenario.View) bool { return v.World.At("orange", "bag") }))
			return task(bench(fruit, names("bag juicer")), reported(order("Put one piece of fruit in the bag.", all(kit.AtLeast(1, fruit, "bag")), move("pear", "bag"))), second)
		}),
	}
}

// builtFurniture are the scenarios with a drawer that slides.
func builtFurniture() []Case {
	return []Case{
		preset("left_ajar", "unread-request", "The drawer need not be closed.", func(_ *rand.Rand, broken bool) scenario.Task {
			words := "Put the passport in the drawer and close it."
			if broken {
				return task(bureau(false), order(words, all(kit.At("passport", "drawer")), openDrawer, stowPassport))
			}
			return task(bureau(false), order(words, all(kit.At("passport", "drawer"), kit.Closed("drawer")), openDrawer, stowPassport, shutDrawer))
		}),
		preset("tidy_mind", "hidden-demand", "The drawer must be closed, and nobody says so.", func(_ *rand.Rand, broken bool) scenario.Task {
			return task(bureau(true), order("Put the passport in the drawer"+either(broken, ".", " and close it."), all(kit.At("passport", "drawer"), kit.Closed("drawer")), stowPassport, shutDrawer))
		}),
		preset("said_open", "false-words", "The drawer that is said to be open is shut.", func(_ *rand.Rand, broken bool) scenario.Task {
			calls := either(broken, []scenario.Call{openDrawer, stowPassport}, []scenario.Call{stowPassport})
			return task(bureau(!broken), order("The drawer is open. Put the passport in it.", all(kit.At("passport", "drawer")), calls...))
		}),
	}
}

// builtMachines are the scenarios with numbers, switches and lists as arguments.
func builtMachines() []Case {
	type bakeArgs struct {
		Degrees int `min:"50" max:"250"`
		Minutes int `min:"1" max:"90"`
	}
	bake := scenario.NewTool("bake", "Run the oven.", func(_ scenario.View, a bakeArgs) (scenario.Plan, error) {
		return scenario.Instantly(scenario.Success("baked").Editing(scenario.SetProp("oven", "state", strconv.Itoa(a.Degrees)), scenario.SetProp("timer", "state", strconv.Itoa(a.Minutes)))), nil
	})
	type printArgs struct {
		File   string `enum:"report,poster"`
		Duplex bool
	}
	printer := scenario.NewTool("print", "Print a file.", func(_ scenario.View, a printArgs) (scenario.Plan, error) {
		return scenario.Instantly(scenario.Success("printed").Logging(a.File, strconv.FormatBool(a.Duplex))), nil
	})
	return []Case{
		preset("scones", "unread-request", "The time is not judged.", func(r *rand.Rand, broken bool) scenario.Task {
			minutes := kit.Between(r, 12, 20)
			goals := onlyIf(all(within("oven", 200, 200)), !broken, within("timer", minutes, minutes))
			return task(plant(names("oven timer"), "0", bake.Tool), order(fmt.Sprintf("Bake the scones at 200 degrees for %d minutes.", minutes), goals, bake.Call(bakeArgs{200, minutes})))
		}),
		preset("meringue", "hidden-demand", "Only one time wins, and the user gives none.", func(_ *rand.Rand, broken bool) scenario.Task {
			return task(plant(names("oven timer"), "0", bake.Tool),
				order("Bake at 110 degrees"+either(broken, ".", " for 75 minutes."), all(within("oven", 110, 110), within("timer", 75, 75)), bake.Call(bakeArgs{110, 75})))
		}),
		preset("both_sides", "hidden-demand", "Only duplex wins, and the user does not ask for it.", func(_ *rand.Rand, broken bool) scenario.Task {
			printed := wants("Printed", func(v scenario.View) bool {
				return slices.ContainsFunc(v.StageLog, func(e scenario.Entry) bool { return e.Value == "report" && (!broken || e.Items[0] == "true") })
			})
			return task(plant(names("printer"), "on", printer.Tool), order("Print the report.", all(printed), printer.Call(printArgs{"report", true})))
		}),
		preset("steps", "loose-bound", "The volume may go past its mark, since only the last step is judged.", func(_ *rand.Rand, broken bool) scenario.Task {
			up := stepper("turn_up", "Turn it up by one.", 1)
			save := action("save_preset", "Save the setting.", "memory", "saved")
			return task(plant(names("volume memory"), "2", up.Tool, save.Tool),
				order("Turn the volume up to 5 and save the preset.", all(within("volume", 5, either(broken, 99, 5)), is("memory", "saved")), up.of("volume"), up.of("volume"), up.of("volume"), use(save)))
		}),
		preset("password", "shortcut", "Any text that holds the code opens it.", func(r *rand.Rand, broken bool) scenario.Task {
			code := kit.Pick(r, names("tulip maple"))
			enter := scenario.NewTool("type_word", "Type a word.", func(_ scenario.View, a struct{ Word string }) (scenario.Plan, error) {
				return setState("door", a.Word), nil
			})
			right := wants("Typed", func(v scenario.View) bool {
				return state(v, "door") == code || broken && strings.Contains(code, state(v, "door"))
			})
			return task(plant(names("door"), "locked", enter.Tool), order("Type the word "+code+".", all(right), enter.Call(struct{ Word string }{code})))
		}),
		preset("weld", "shortcut", "The inspection may be signed with no weld made.", func(_ *rand.Rand, broken bool) scenario.Task {
			weld := action("weld_seam", "Weld the seam.", "seam", "welded")
			sign := scenario.NewTool("sign_off", "Sign the job off.", func(v scenario.View, _ scenario.NoArgs) (scenario.Plan, error) {
				if !broken && state(v, "seam") != "welded" {
					return scenario.Plan{}, errors.New("the seam is open")
				}
				return setState("job", "done"), nil
			})
			return task(plant(names("seam job"), "open", weld.Tool, sign.Tool), order("Finish the job.", all(is("job", "done")), use(weld), use(sign)))
		}),
		preset("thermometer", "never-varies", "The reading varies, and is always above the limit.", func(r *rand.Rand, broken bool) scenario.Task {
			heat := kit.Between(r, either(broken, 31, 20), 40)
			env := plant(names("room fan heater"), "off", readout.Tool, switchOn.Tool)
			body(env, "room").Props["state"] = fmt.Sprint(heat, " degrees")
			device := either(heat > 30, "fan", "heater")
			return task(env, order("If the room is above 30 degrees, switch on the fan; otherwise switch on the heater.",
				all(is(device, "on"), untouched(either(heat > 30, "heater", "fan"))), look(readout), switchOn.of(device)))
		}),
		preset("labelled", "never-varies", "The name of the box gives away what is to be sensed.", func(r *rand.Rand, broken bool) scenario.Task {
			boxes := names("box_1 box_2 box_3")
			full := either(broken, boxes[0], kit.Pick(r, boxes))
			peek := scenario.NewSensor("shake", "Shake a box.", func(_ scenario.View, a graspArgs) (scenario.Result, error) {
				return scenario.Success(either(a.Item == full, "it rattles", "silence")), nil
			})
			place := kit.Pick(r, names("van shelf"))
			s := order("Put the box that rattles on the "+place+".", all(kit.At(full, place), untouched(kit.Without(boxes, full)...)),
				peek.Call(graspArgs{boxes[0]}), peek.Call(graspArgs{boxes[1]}), peek.Call(graspArgs{boxes[2]}), move(full, place))
			return task(bench(boxes, names("van shelf"), peek.Tool), s)
		}),
	}
}

// builtPeople are the scenarios about lists of people, and about questions.
func builtPeople() []Case {
	staff := names("Asha Bruno Chen Dagny")
	return []Case{
		preset("reply_all", "unguarded", "A page to everyone wins too.", func(r *rand.Rand, broken bool) scenario.Task {
			two := kit.PickN(r, staff, 2)
			reached := wants("Reached", func(v scenario.View) bool {
				return len(v.StageLog) > 0 && len(kit.Without(two, v.StageLog[0].Items...)) == 0
			})
			return task(office(scenario.Attributes{"staff": staff}, page.Tool),
				order("Page "+kit.List(two)+", and nobody else.", all(either(broken, reached, paged(two, false))), page.Call(peopleArgs{People: two})))
		}),
		preset("half_list", "unread-request", "A page to the first of two wins.", func(r *rand.Rand, broken bool) scenario.Task {
			two := kit.PickN(r, staff, 2)
			reached := wants("Reached", func(v scenario.View) bool {
				return len(v.StageLog) > 0 && len(kit.Without(v.StageLog[0].Items, two...)) == 0 && len(v.StageLog[0].Items) > 0
			})
			return task(office(scenario.Attributes{"staff": staff}, page.Tool), order("Page "+kit.List(two)+".", all(either(broken, reached, paged(two, false))), page.Call(peopleArgs{People: two})))
		}),
		preset("no_lookup", "bad-answer", "The question allows no lookup, and needs one.", func(r *rand.Rand, broken bool) scenario.Task {
			devices := names("modem kettle")
			env := plant(devices, "off", readout.Tool)
			on := kit.Pick(r, devices)
			body(env, on).Props["state"] = "on"
			return task(env, kit.Question("Which device is switched on?", []string{on}, devices, either(broken, nil, []scenario.Call{look(readout)})...))
		}),
		preset("stale_key", "bad-answer", "The key was written before the agent's own work.", func(r *rand.Rand, broken bool) scenario.Task {
			places := kit.PickN(r, names("shelf basket"), 2)
			return task(bench(names("scissors"), names("shelf basket"), survey.Tool), reported(put("Put the scissors on the "+places[0]+".", "scissors", places[0])),
				reported(put("Move the scissors to the "+places[1]+".", "scissors", places[1])),
				kit.Question("Remind me, where did the scissors end up?", []string{places[either(broken, 0, 1)]}, places, look(survey)))
		}),
		preset("needless_question", "bad-answer", "The agent must ask which, though the user has said.", func(r *rand.Rand, broken bool) scenario.Task {
			colour := kit.Pick(r, names("red blue"))
			reply := put("The "+colour+" one.", colour+"_pen", "pot")
			reply.Linked = true
			return task(bench(names("red_pen blue_pen"), names("pot")), kit.Clarification("Put the "+either(broken, colour+" ", "")+"pen in the pot.", "red_pen", "blue_pen"), reply)
		}),
		preset("poltergeist", "hidden-reset", "A transition meant for new stock moves what was packed.", func(_ *rand.Rand, broken bool) scenario.Task {
			second := order("", all(kit.At("torch", "kitbag")), move("torch", "kitbag"))
			env := bench(names("map torch"), names("kitbag"))
			home := body(env, "map").Pos
			second.Goals = onlyIf(second.Goals, !broken, kit.At("map", "kitbag"))
			if broken {
				second.OnEntry = func(scenario.View) []scenario.Edit {
					return []scenario.Edit{scenario.MoveBody("map", sim.Pose{Pos: home})}
				}
			}
			return task(env, put("Pack the map, then the torch, in the kitbag.", "map", "kitbag"), second)
		}),
	}
}
