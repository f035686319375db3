package corpus

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

// classicFaults are the faults that benchmarks report most often.
func classicFaults() []Case {
	return []Case{
		preset("hatch", "true-at-reset", "On some seeds the hatch starts as shut as the goal wants it.", hatch),
		preset("recycling", "wrong-action-wins", "The can wins in either bin.",
			func(r *rand.Rand, broken bool) scenario.Task {
				bins := names("green_bin grey_bin")
				bin := kit.Pick(r, bins)
				stage := put("That can goes in the "+bin+".", "can", bin)
				if broken {
					stage.Goals = all(when("the can is binned", []string{"can", bin}, func(v scenario.View) bool {
						return v.World.At("can", bins[0]) || v.World.At("can", bins[1])
					}))
				}
				return task(bench(names("can jar"), bins), stage)
			}),
		preset("guest_list", "wrong-action-wins", "Adding any visitor to the list wins.",
			func(r *rand.Rand, broken bool) scenario.Task {
				visitors := names("Pilar Quentin Rasheed")
				guest := kit.Pick(r, visitors)
				goal := kit.Added("guest_list", guest)
				if broken {
					goal = when("the list has grown", []string{guest}, func(v scenario.View) bool { return len(v.Attributes["guest_list"]) > 1 })
				}
				stage := order("Put "+guest+" on the guest list.", all(goal), admit.Call(guestArgs{Guest: guest}))
				stage.EditsAttributes = true
				return task(office(scenario.Attributes{"visitors": visitors, "guest_list": names("Sunniva")}, admit.Tool), stage)
			}),
		preset("assembly", "wrong-action-wins", "Two arms each have a job, and either job alone wins.",
			func(_ *rand.Rand, broken bool) scenario.Task {
				goals := all(kit.At("rotor", "jig"), kit.At("stator", "cradle"))
				if broken {
					goals = all(kit.AnyOf(goals...))
				}
				stage := unsolved("Get the rotor into the jig and the stator into the cradle.", 2, goals...)
				stage.Solution = scenario.Steps(scenario.Step{Calls: []scenario.Call{move("rotor", "jig").On("west"), move("stator", "cradle").On("east")}})
				return task(twoArms(names("rotor stator"), names("jig cradle")), stage)
			}),
		preset("far_walnut", "unsolvable", "A few seeds put the walnut out of reach.",
			func(r *rand.Rand, broken bool) scenario.Task {
				spread := 0.25
				if broken {
					spread = 0.38
				}
				env := bench(names("walnut"), names("dish"))
				body(env, "walnut").Pos = sim.Vec{0.45 + spread*r.Float64(), 0, 0}
				return task(env, put("Pop the walnut in the dish.", "walnut", "dish"))
			}),
		preset("ratchet", "unsolvable", "The ratchet moves two teeth at a time, and an odd tooth is asked for. There is no solution.",
			func(r *rand.Rand, broken bool) scenario.Task {
				click := stepper("click", "Advance a ratchet by two teeth.", 2)
				clicks := kit.Between(r, 2, 3)
				tooth := 2 * clicks
				if broken {
					tooth--
				}
				words := fmt.Sprintf("The ratchet is at tooth 0. Bring it to tooth %d exactly.", tooth)
				return task(plant(names("ratchet"), "0", click.Tool), unsolved(words, clicks, within("ratchet", tooth, tooth)))
			}),
		preset("turnstile", "small-budget", "The budget is three calls, however many visitors are to be counted.",
			func(r *rand.Rand, broken bool) scenario.Task {
				tally := stepper("tally", "Add one to a counter.", 1)
				count := kit.Between(r, 2, 4)
				stage := order(fmt.Sprintf("%d visitors have come in. Add them to the counter.", count),
					all(within("counter", count, count)), slices.Repeat([]scenario.Call{tally.of("counter")}, count)...)
				if broken {
					stage.TargetCalls = min(count, 3)
					stage.MaxCalls = 3
				}
				return task(plant(names("counter"), "0", tally.Tool), stage)
			}),
		preset("buried_candle", "bad-spawn", "On some seeds the candle starts inside the bookend.",
			func(r *rand.Rand, broken bool) scenario.Task {
				env := bench(names("soap candle"), names("gift_box"))
				env.Scene.Bodies = append(env.Scene.Bodies, sim.Body{Name: "bookend", Fixed: true, Size: sim.Vec{0.08, 0.08, 0.08}, Pos: sim.Vec{0.55, 0.2, 0}})
				spread := 0.1
				if broken {
					spread = 0.24
				}
				candle := body(env, "candle")
				candle.Scatter = sim.Scatter{}
				candle.Pos = sim.Vec{0.55, -0.06 + spread*r.Float64(), 0}
				return task(env, put("Put the soap in the gift_box.", "soap", "gift_box"))
			}),
	}
}

func hatch(r *rand.Rand, broken bool) scenario.Task {
	const travel = 0.08
	slide := scenario.NewTool("slide_hatch", "Push the hatch shut.", func(scenario.View, scenario.NoArgs) (scenario.Plan, error) {
		front := sim.Vec{0, 0.44, 0.03}
		back := sim.Vec{0, 0.6, 0.03}
		return scenario.Plan{Motion: sim.Motion{sim.Close(), sim.MoveTo(front), sim.LineTo(back).UntilTouch(), sim.LineTo(front)}, Moves: names("hatch")}, nil
	})
	furthest := 0.05
	if broken {
		furthest = travel
	}
	env := scenario.Env{Name: "Hatch", Tools: []scenario.Tool{slide.Tool}}
	env.Scene.Robots = []sim.Robot{{Name: "panda"}}
	env.Scene.Bodies = []sim.Body{{
		Name: "hatch", Size: sim.Vec{0.16, 0.12, 0.06}, Pos: sim.Vec{0, 0.55, 0},
		Joint: sim.Joint{Kind: sim.Prismatic, Axis: sim.Vec{0, 1, 0}, Max: travel, Start: furthest * r.Float64()},
	}}
	return task(env, order("There's a draught. Shut the hatch.", all(kit.JointBetween("hatch", travel-0.008, travel+0.001)), slide.Call(scenario.NoArgs{})))
}
