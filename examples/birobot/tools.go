package birobot

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

var getObjectsState = scenario.NewSensor("get_objects_state", "List the fruit in each zone, and the damaged ones. Only arm1 can.",
	func(v scenario.View, _ scenario.NoArgs) (scenario.Result, error) {
		if v.Robot != leftArm {
			return scenario.Result{}, errors.New(v.Robot + " has no camera: ask " + leftArm)
		}
		var lines []string
		data := map[string][]string{}
		list := func(heading string, bodies []string) {
			data[heading] = append([]string{}, bodies...)
			lines = append(lines, heading+": "+kit.List(bodies))
		}
		for _, zone := range zones {
			list(zone, v.World.Contents(zone))
		}
		list("damaged", v.World.Labelled("damaged"))
		return scenario.Result{OK: true, Message: strings.Join(lines, "; "), Data: data}, nil
	})

func look() scenario.Call { return getObjectsState.Call(scenario.NoArgs{}).On(leftArm) }

type deplaceArgs struct {
	Object     string `label:"fruit" doc:"the fruit to move"`
	TargetArea string `from:"locations" doc:"the zone to put it in"`
}

var deplace = scenario.NewTool("deplace", "Pick up a fruit and put it down in another zone. The arm must reach both.",
	func(v scenario.View, a deplaceArgs) (scenario.Plan, error) {
		far := right
		from := zoneOf(v, a.Object)
		if v.Robot == rightArm {
			far = left
		}
		switch {
		case !slices.Contains(zones, a.TargetArea):
			return scenario.Plan{}, fmt.Errorf("there is no zone %s; the zones are %s", a.TargetArea, kit.List(zones))
		case !slices.Contains(names, a.Object):
			return scenario.Plan{}, fmt.Errorf("there is no fruit %s; get_objects_state lists them", a.Object)
		case a.TargetArea == far:
			return scenario.Plan{}, fmt.Errorf("%s cannot reach %s", v.Robot, far)
		case from == a.TargetArea:
			return scenario.Plan{}, fmt.Errorf("%s is in %s already", a.Object, from)
		case from == far:
			return scenario.Plan{}, fmt.Errorf("%s cannot reach %s, which is in %s", v.Robot, a.Object, far)
		}
		plan, err := kit.Carry(v, a.Object, a.TargetArea, cells)
		// Every carry starts or ends in the shared zone, so the arms take turns, and each clears it for the other.
		plan.Motion = append(plan.Motion, sim.Home())
		plan.Group = mutual
		return plan, err
	})

// carry returns the call that moves a fruit between the shared zone and a side zone, on that side's arm.
func carry(v scenario.View, body, to string) scenario.Call {
	arm := leftArm
	if to == right || v.World.At(body, right) {
		arm = rightArm
	}
	return deplace.Call(deplaceArgs{body, to}).On(arm)
}
