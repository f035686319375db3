package hall

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

// detection is what detect returns to a program.
type detection struct {
	Hall  string   `json:"current_hall"`
	Table []string `json:"table_objects"`
	Tray  []string `json:"tray_objects"`
}

var detect = scenario.NewSensor("detect", "Say which hall this robot is in, and what lies on the table there and on its own tray.",
	func(v scenario.View, _ scenario.NoArgs) (scenario.Result, error) {
		hall := hallOf(v, v.Robot)
		s := detection{hall, append([]string{}, v.World.Contents(hall)...), append([]string{}, v.World.Contents(trayOf(v.Robot))...)}
		message := fmt.Sprintf("%s is in %s; on the table: %s; on its tray: %s", v.Robot, hall, kit.List(s.Table), kit.List(s.Tray))
		return scenario.Result{OK: true, Message: message, Data: s}, nil
	})

type moveArgs struct {
	Hall string `from:"halls" doc:"the hall to drive to"`
}

var moveTo = scenario.NewTool("move_to", "Drive this robot and its tray to a hall that has no robot in it.",
	func(v scenario.View, a moveArgs) (scenario.Plan, error) {
		switch other := occupant(v, a.Hall); {
		case !slices.Contains(halls, a.Hall):
			return scenario.Plan{}, fmt.Errorf("there is no hall %s; the halls are %s", a.Hall, kit.List(halls))
		case other == v.Robot:
			return scenario.Plan{}, fmt.Errorf("%s is in %s already", v.Robot, a.Hall)
		case other != "":
			return scenario.Plan{}, fmt.Errorf("%s stands in %s, and must leave first", other, a.Hall)
		case slices.Contains(v.Reserved, a.Hall):
			return scenario.Plan{}, fmt.Errorf("the other robot is on its way to %s", a.Hall)
		}
		plan := scenario.Instantly(scenario.Success(v.Robot + " is now in " + a.Hall).Logging(a.Hall))
		// All ways cross the middle of the floor, so the robots drive one at a time.
		plan.Motion = sim.Motion{sim.Drive(station(a.Hall))}
		plan.Reserves = []string{a.Hall}
		plan.Group = "floor"
		return plan, nil
	})

type itemArgs struct {
	Object string `label:"item" doc:"the full name of the item"`
}

var pickToTray = scenario.NewTool("pick_to_tray", "Load an item from the table of this robot's hall onto its tray.",
	func(v scenario.View, a itemArgs) (scenario.Plan, error) {
		hall := hallOf(v, v.Robot)
		tray := trayOf(v.Robot)
		switch {
		case v.World.At(a.Object, tray):
			return scenario.Plan{}, fmt.Errorf("%s is on the tray of %s already", a.Object, v.Robot)
		case !v.World.At(a.Object, hall):
			return scenario.Plan{}, fmt.Errorf("there is no %s on the table of %s, where %s stands", a.Object, hall, v.Robot)
		}
		return carry(v, a.Object, tray, trayCells)
	})

var dropFromTray = scenario.NewTool("drop_from_tray", "Unload an item from this robot's tray onto the table of its hall.",
	func(v scenario.View, a itemArgs) (scenario.Plan, error) {
		if !v.World.At(a.Object, trayOf(v.Robot)) {
			return scenario.Plan{}, fmt.Errorf("there is no %s on the tray of %s", a.Object, v.Robot)
		}
		return carry(v, a.Object, hallOf(v, v.Robot), tableCells)
	})

// carry ends with the arm folded, ready to drive.
func carry(v scenario.View, item, place string, cells kit.Grid) (scenario.Plan, error) {
	plan, err := kit.Carry(v, item, place, cells)
	plan.Motion = append(plan.Motion, sim.Home())
	return plan, err
}
