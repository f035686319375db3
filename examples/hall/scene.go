package hall

import (
	_ "embed"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

const (
	places = 4    // how many items fit on a table, or on a tray
	height = 0.36 // of the tables, the trays and the arms' bases
)

var (
	robots = []string{"robot1", "robot2"}
	halls  = []string{"Hall1", "Hall2", "Hall3", "Hall4"}
	kinds  = []string{"book", "pen", "backpack", "package"}

	tableCells = kit.Grid{Rows: 2, Columns: 2, Pitch: 0.19}
	trayCells  = kit.Grid{Rows: 2, Columns: 2, Pitch: 0.145}
)

//go:embed vocabulary.yaml
var vocabulary string

// layout lists the items on each hall's table.
type layout map[string][]string

func (l layout) items() (all []string) {
	for _, hall := range halls {
		all = append(all, l[hall]...)
	}
	slices.Sort(all)
	return all
}

// edits returns the edits that put every item where l has it, from any table or tray.
func (l layout) edits(scenario.View) (edits []scenario.Edit) {
	for _, hall := range halls {
		for i, item := range l[hall] {
			edits = append(edits, scenario.MoveBody(item, spot(hall, i)))
		}
	}
	return edits
}

func itemName(kind string, number int) string { return kind + "_" + strconv.Itoa(number) }

func kindOf(item string) string {
	kind, _, _ := strings.Cut(item, "_")
	return kind
}

func ofKind(items []string, kind string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return kindOf(item) != kind })
}

func trayOf(robot string) string { return robot + "_tray" }

// station is where a robot stands in a hall. The halls face out from an open middle, so that no drive crosses a table.
func station(hall string) sim.Pose {
	yaw := math.Pi - math.Pi/2*float64(slices.Index(halls, hall))
	return sim.Pose{Pos: sim.Pose{Yaw: yaw}.Apply(sim.Vec{0.7, 0, height}), Yaw: yaw}
}

func tableTop(hall string) sim.Pose {
	at := station(hall)
	return sim.Pose{Pos: at.Apply(sim.Vec{0.55, 0, 0}), Yaw: at.Yaw}
}

func spot(hall string, i int) sim.Pose {
	top := tableTop(hall)
	return sim.Pose{Pos: top.Apply(tableCells.Around(sim.Vec{})[i]), Yaw: top.Yaw}
}

// hallOf returns the hall whose station is nearest to a robot.
func hallOf(v scenario.View, robot string) (nearest string) {
	r, _ := v.World.Robot(robot)
	least := math.Inf(1)
	for _, hall := range halls {
		if d := station(hall).Pos.Sub(r.Base.Pos).Len(); d < least {
			nearest = hall
			least = d
		}
	}
	return nearest
}

// occupant returns the robot that stands in a hall, or "".
func occupant(v scenario.View, hall string) string {
	for _, robot := range robots {
		if hallOf(v, robot) == hall {
			return robot
		}
	}
	return ""
}

func newEnv(l layout) scenario.Env {
	scene := sim.Scene{Floor: true}
	for i, hall := range halls {
		top := tableTop(hall)
		scene.Bodies = append(scene.Bodies, sim.Body{
			Name: hall, Look: sim.LookTable, Fixed: true, Size: sim.Vec{0.42, 0.5, height}, Pos: sim.Vec{top.Pos[0], top.Pos[1], 0}, Yaw: top.Yaw,
			Color: [...]color.RGBA{{222, 196, 150, 255}, {176, 205, 176, 255}, {170, 196, 224, 255}, {222, 182, 182, 255}}[i],
		})
	}
	for i, robot := range robots {
		scene.Robots = append(scene.Robots, sim.Robot{Name: robot, Mobile: true, Base: station([...]string{"Hall4", "Hall2"}[i])})
		scene.Bodies = append(scene.Bodies,
			sim.Body{Name: robot + "_bracket", Parent: robot, Scenery: true, Size: sim.Vec{0.12, 0.4, 0.03}, Pos: sim.Vec{0, 0.32, -0.03}, Color: color.RGBA{58, 62, 70, 255}},
			sim.Body{
				Name: trayOf(robot), Parent: robot, Scenery: true, Shape: sim.Container, Size: sim.Vec{0.31, 0.31, 0.02}, Pos: sim.Vec{0, 0.42, 0},
				Color: [...]color.RGBA{{240, 160, 50, 255}, {60, 170, 170, 255}}[i],
			})
	}
	for _, hall := range halls {
		for i, item := range l[hall] {
			scene.Bodies = append(scene.Bodies, itemBody(item, spot(hall, i)))
		}
	}
	return scenario.Env{
		Name:       "4HallSorting-v1",
		Scene:      scene,
		Tools:      []scenario.Tool{detect.Tool, moveTo.Tool, pickToTray.Tool, dropFromTray.Tool},
		Attributes: scenario.Attributes{"known_robots": robots, "halls": halls, "object_classes": kinds},
		Memory:     []string{"A hall has room for one robot at a time.", "A table has four places, and so has a tray."},
		Vocabulary: vocabulary,
	}
}

func itemBody(item string, at sim.Pose) sim.Body {
	b := sim.Body{
		Name: item, Labels: []string{"item", kindOf(item)}, Pos: at.Pos, Yaw: at.Yaw,
		Scatter: sim.Scatter{Jitter: sim.Vec{0.01, 0.01}, Spin: 0.3},
	}
	switch kindOf(item) {
	case "book":
		b.Look = sim.LookBook
		b.Size = sim.Vec{0.1, 0.066, 0.028}
	case "pen":
		b.Look = sim.LookPen
		b.Size = sim.Vec{0.115, 0.018, 0.018}
	case "backpack":
		b.Look = sim.LookBag
		b.Size = sim.Vec{0.055, 0.066, 0.09}
	default:
		b.Look = sim.LookParcel
		b.Size = sim.Vec{0.085, 0.064, 0.06}
	}
	return b
}
