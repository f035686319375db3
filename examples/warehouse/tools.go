package warehouse

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

type takeArgs struct {
	Obj string `from:"objects" doc:"the object to pick up"`
}

var takeObject = scenario.NewTool("take_obj", "Pick up an object that is not sorted yet.", func(v scenario.View, a takeArgs) (scenario.Plan, error) {
	if !slices.Contains(objects, a.Obj) {
		return scenario.Plan{}, fmt.Errorf("%.80q is not an object; the objects are %s", a.Obj, kit.List(v.Attributes[objectsKey]))
	}
	if area := areaOf(v, a.Obj); area != "" {
		return scenario.Plan{}, errors.New(alreadySorted(a.Obj, area))
	}
	return kit.Take(v, a.Obj)
})

func alreadySorted(object, area string) string {
	return object + " is already sorted into " + area + ", and stays there"
}

// areaOf returns the carton that holds the object, or "".
func areaOf(v scenario.View, object string) string {
	for _, area := range areas {
		if v.World.At(object, area) {
			return area
		}
	}
	return ""
}

type deposeArgs struct {
	Target string `from:"target_areas" doc:"the area to put it in"`
}

// depose accepts any carton, since one that is not a known area still stands there. The stage judges whether it was the right one.
var depose = scenario.NewTool("depose", "Set the held object down in an area.", func(v scenario.View, a deposeArgs) (scenario.Plan, error) {
	if !slices.Contains(areas, a.Target) {
		return scenario.Plan{}, fmt.Errorf("no carton is named %.80q; the known areas are %s", a.Target, kit.List(v.Attributes[areasKey]))
	}
	return kit.Put(v, a.Target, cartonCells)
})

type addArgs struct {
	LocationName string `label:"carton" doc:"the area to start using"`
}

var addLocation = scenario.NewTool("add_new_location", "Add an area to the known ones.", func(v scenario.View, a addArgs) (scenario.Plan, error) {
	switch name := a.LocationName; {
	case strings.TrimSpace(name) == "":
		return scenario.Plan{}, errors.New("an area needs a name")
	case v.Attributes.Has(areasKey, name):
		return scenario.Plan{}, errors.New(name + " is a known area already")
	default:
		return scenario.Instantly(scenario.Success(name + " is now a known area").Editing(scenario.AddValue(areasKey, name))), nil
	}
})

type removeArgs struct {
	LocationName string `from:"target_areas" doc:"the area to stop using"`
}

var removeLocation = scenario.NewTool("remove_location", "Drop an area from the known ones.", func(v scenario.View, a removeArgs) (scenario.Plan, error) {
	name := a.LocationName
	if !v.Attributes.Has(areasKey, name) {
		return scenario.Plan{}, fmt.Errorf("%.80q is not among the known areas, which are %s", name, kit.List(v.Attributes[areasKey]))
	}
	return scenario.Instantly(scenario.Success(name + " is no longer a known area").Editing(scenario.RemoveValue(areasKey, name))), nil
})
