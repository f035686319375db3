package warehouse

import (
	"embed"
	"io/fs"
	"maps"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

//go:embed launch-cycle
var skillFiles embed.FS

func skillFolder() fs.FS {
	folder, _ := fs.Sub(skillFiles, "launch-cycle") // the path is valid, and embedded above
	return folder
}

type cycleArgs struct {
	Assignment map[string]string `doc:"the area for each object to sort"`
}

var launchCycle = scenario.NewSkill(scenario.SkillSpec{
	Name:        "launch_cycle",
	Description: "Carry each listed object to its area.",
	Tools:       []string{takeObject.Name, depose.Name},
	Files:       skillFolder(),
}, runCycle)

func runCycle(ctx scenario.SkillContext, a cycleArgs) scenario.Result {
	names := slices.Sorted(maps.Keys(a.Assignment))
	if len(names) == 0 {
		return scenario.Failure("the assignment is empty: give each object its area")
	}
	// A bad area must show before its object is in the gripper, since nothing puts one back.
	for _, object := range names {
		if !ctx.Attributes.Has(objectsKey, object) {
			return scenario.Failure(object + " is not an object; the objects are " + kit.List(ctx.Attributes[objectsKey]))
		}
		if area := a.Assignment[object]; !ctx.Attributes.Has(areasKey, area) {
			return scenario.Failure(area + " is not among the known areas, which are " + kit.List(ctx.Attributes[areasKey]))
		}
	}
	for _, object := range names {
		area := a.Assignment[object]
		if r := sortOne(ctx, object, area); !r.OK {
			return scenario.Failure("the cycle stopped at " + object + ", after two failures in a row: " + r.Message)
		}
		ctx.Publish(map[string]string{"sorted": object, "area": area})
	}
	return scenario.Success("sorted " + kit.List(names))
}

// sortOne tries each of its two calls twice at the most. An object that is in its area already is done.
func sortOne(ctx scenario.SkillContext, object, area string) scenario.Result {
	var r scenario.Result
	for _, call := range []scenario.Call{takeObject.Call(takeArgs{object}), depose.Call(deposeArgs{area})} {
		r = ctx.Call(call)
		if r.Message == alreadySorted(object, area) {
			return scenario.Success(r.Message)
		}
		if !r.OK {
			r = ctx.Call(call)
		}
		if !r.OK {
			break
		}
	}
	return r
}
