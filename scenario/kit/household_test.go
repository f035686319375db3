package kit_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

// chore is one plan of the kit, with its arguments.
type chore func(scenario.View) (scenario.Plan, error)

func open(name string) chore {
	return func(v scenario.View) (scenario.Plan, error) { return kit.Open(v, name) }
}
func shut(name string) chore {
	return func(v scenario.View) (scenario.Plan, error) { return kit.Shut(v, name) }
}
func lift(name string) chore {
	return func(v scenario.View) (scenario.Plan, error) { return kit.Take(v, name) }
}

func turn(name string, angle float64) chore {
	return func(v scenario.View) (scenario.Plan, error) { return kit.Turn(v, name, angle) }
}

func insert(body, place string) chore {
	return func(v scenario.View) (scenario.Plan, error) { return kit.Insert(v, body, place) }
}

func push(body, mark string) chore {
	return func(v scenario.View) (scenario.Plan, error) { return kit.Push(v, body, mark) }
}

func pushButton(name string) chore {
	return func(v scenario.View) (scenario.Plan, error) { return kit.PushButton(v, name) }
}

func home(t testing.TB, bodies ...[]sim.Body) *sim.World {
	t.Helper()
	w, err := sim.NewWorld(sim.Scene{FullContact: true, Robots: []sim.Robot{{Name: "panda"}}, Bodies: slices.Concat(bodies...)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func items(bodies ...sim.Body) []sim.Body { return bodies }

// doChores returns the first refusal. A plan that was not refused must work: anything else fails the test.
func doChores(t testing.TB, w *sim.World, chores ...chore) error {
	t.Helper()
	for i, c := range chores {
		v := scenario.View{World: w.Snapshot(), Robot: "panda"}
		plan, err := c(v)
		if err != nil {
			return fmt.Errorf("chore %d: %w", i, err)
		}
		jobs := []sim.Job{{Robot: "panda", Motion: plan.Motion}}
		w.Run(jobs, sim.RunOptions{})
		if result := plan.Verify(v); jobs[0].Err != nil || !result.OK || len(kit.Without(jobs[0].Moved, plan.Moves...)) > 0 {
			t.Errorf("chore %d was planned, and then: %v; %s; moved %v", i, jobs[0].Err, result.Message, jobs[0].Moved)
		}
		for a, b := range w.Snapshot().Overlaps(0.001) {
			t.Errorf("after chore %d, %s lies in %s", i, a, b)
		}
	}
	return nil
}

// layout is one random arrangement: a fixture at some bearing, and two spots on the table that are clear of it.
type layout struct {
	kit.Fixture
	spot, other sim.Vec
}

func drawLayout(r *rand.Rand, distance, height [2]float64, usual sim.Vec) layout {
	within := func(least, most float64) float64 { return least + (most-least)*r.Float64() }
	polar := func(bearing, radius float64) sim.Vec { return sim.Pose{Yaw: bearing}.Apply(sim.Vec{radius, 0, 0}) }
	bearing := within(-1.7, 1.7)
	away := -math.Copysign(1, bearing)
	l := layout{spot: polar(bearing+away*within(1.1, 1.3), within(0.4, 0.65)), other: polar(bearing+away*1.9, 0.5)}
	l.At = polar(bearing, within(distance[0], distance[1])).Add(sim.Vec{0, 0, within(height[0], height[1])})
	l.Yaw = bearing + within(-0.4, 0.4)
	l.Size = sim.Vec{usual[0] * within(0.9, 1.2), usual[1] * within(0.9, 1.2), usual[2] * within(0.95, 1.2)}
	l.Stand = true
	l.RightHinged = r.IntN(2) == 0
	return l
}

func zone(name string, at sim.Vec) sim.Body {
	return sim.Body{Name: name, Shape: sim.Zone, Size: sim.Vec{0.16, 0.16, 0.05}, Pos: at}
}

// households are the kit's fixtures, each over the range of distances and heights that the guide gives for it.
var households = []struct {
	name             string
	distance, height [2]float64
	usual            sim.Vec
	build            func(layout) ([]sim.Body, []chore)
}{
	{"drawer", [2]float64{0.55, 0.75}, [2]float64{0, 0.25}, sim.Vec{0.26, 0.28, 0.13}, func(l layout) ([]sim.Body, []chore) {
		return append(kit.Drawer("it", l.Fixture), kit.Bowl("bowl", l.spot), zone("mat", l.other)),
			[]chore{open("it"), insert("bowl", "it"), shut("it"), open("it"), insert("bowl", "mat")}
	}},
	{"chest", [2]float64{0.6, 0.72}, [2]float64{0, 0.1}, sim.Vec{0.26, 0.28, 0.33}, func(l layout) ([]sim.Body, []chore) {
		return append(kit.Chest("it", l.Fixture, "low", "middle", "high"), kit.Bowl("bowl", l.spot)), []chore{
			open("low"), insert("bowl", "low"), lift("bowl"), insert("bowl", "it_top"), shut("low"),
			open("high"), insert("bowl", "high"), shut("high"), open("middle"),
		}
	}},
	{"microwave", [2]float64{0.6, 0.72}, [2]float64{0, 0.3}, sim.Vec{0.26, 0.34, 0.24}, func(l layout) ([]sim.Body, []chore) {
		return append(kit.Microwave("it", l.Fixture), kit.Mug("mug", l.spot), zone("mat", l.other)),
			[]chore{open("it"), lift("mug"), insert("mug", "it"), shut("it"), pushButton("it_start"), open("it"), insert("mug", "mat")}
	}},
	{"cabinet", [2]float64{0.55, 0.72}, [2]float64{0, 0.4}, sim.Vec{0.24, 0.3, 0.26}, func(l layout) ([]sim.Body, []chore) {
		return append(kit.Cabinet("it", l.Fixture), kit.Bowl("bowl", l.spot), zone("mat", l.other)),
			[]chore{open("it"), insert("bowl", "it"), shut("it"), open("it"), insert("bowl", "mat")}
	}},
	{"oven", [2]float64{0.6, 0.72}, [2]float64{0.1, 0.3}, sim.Vec{0.28, 0.34, 0.26}, func(l layout) ([]sim.Body, []chore) {
		return append(kit.Oven("it", l.Fixture), kit.Pan("pan", l.spot), zone("mat", l.other)),
			[]chore{open("it"), insert("pan", "it"), shut("it"), open("it"), insert("pan", "mat")}
	}},
	{"shelves", [2]float64{0.5, 0.72}, [2]float64{0, 0.2}, sim.Vec{0.2, 0.32, 0.48}, func(l layout) ([]sim.Body, []chore) {
		book := sim.Body{Name: "book", Size: sim.Vec{0.1, 0.025, 0.14}, Pos: l.other}
		return append(kit.Shelves(l.Fixture, "lower", "upper"), kit.Cup("cup", l.spot), book),
			[]chore{insert("cup", "lower"), insert("book", "lower"), insert("cup", "upper")}
	}},
	{"hob", [2]float64{0.3, 0.55}, [2]float64{0, 0.2}, sim.Vec{0.26, 0.2, 0.02}, func(l layout) ([]sim.Body, []chore) {
		return append(kit.Hob("it", l.Fixture), kit.Pan("pan", l.spot)),
			[]chore{turn("it_knob", math.Pi), insert("pan", "it"), turn("it_knob", 0)}
	}},
	{"table", [2]float64{0.4, 0.65}, [2]float64{}, sim.Vec{}, func(l layout) ([]sim.Body, []chore) {
		mark := zone("mark", sim.Pose{Pos: l.At, Yaw: 20 * l.Yaw}.Apply(sim.Vec{0.12, 0, 0}))
		return items(kit.Plate("plate", l.At), kit.Bowl("one", l.spot), kit.Bowl("two", l.other), mark),
			[]chore{insert("one", "plate"), insert("two", "one"), push("plate", "mark")}
	}},
}

func TestTheKitWorksAtOtherPositionsSizesAndBearings(t *testing.T) {
	layouts := 12
	if testing.Short() {
		layouts = 2
	}
	for _, h := range households {
		t.Run(h.name, func(t *testing.T) {
			for seed := range layouts {
				l := drawLayout(rand.New(rand.NewPCG(uint64(seed), 0)), h.distance, h.height, h.usual)
				bodies, chores := h.build(l)
				if err := doChores(t, home(t, bodies), chores...); err != nil {
					t.Errorf("layout %d, %.2f m away and %.2f up, size %.2f: %v", seed, l.At.Vec2().Len(), l.At[2], l.Size, err)
				}
			}
		})
	}
}

// BenchmarkLayouts reports the share of random layouts in which every chore works, and the cost of a chore.
func BenchmarkLayouts(b *testing.B) {
	for _, h := range households {
		b.Run(h.name, func(b *testing.B) {
			seed, worked, calls := uint64(0), 0, 0
			for b.Loop() {
				seed++
				l := drawLayout(rand.New(rand.NewPCG(seed, 1)), h.distance, h.height, h.usual)
				bodies, chores := h.build(l)
				calls += len(chores)
				if err := doChores(b, home(b, bodies), chores...); err != nil {
					b.Logf("layout %d, %.2f m away and %.2f up, size %.2f: %v", seed, l.At.Vec2().Len(), l.At[2], l.Size, err)
				} else {
					worked++
				}
			}
			b.ReportMetric(100*float64(worked)/float64(seed), "%worked")
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(calls), "ms/chore")
		})
	}
}
