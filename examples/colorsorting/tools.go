package colorsorting

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

const (
	cubeLabel  = "cube"
	placeLabel = "location"
)

// seenAt returns the visible cubes at a place that have all the labels.
func seenAt(v scenario.View, place string, labels ...string) []string {
	cubes := v.Visible(v.World.Labelled(append(labels, cubeLabel)...))
	return slices.DeleteFunc(cubes, func(cube string) bool { return !v.World.At(cube, place) })
}

// survey reports on every place. describe gives what is there, as phrases and as data.
func survey[T any](v scenario.View, describe func(place string) ([]string, T)) scenario.Result {
	var lines []string
	data := map[string]T{}
	for _, place := range v.World.Labelled(placeLabel) {
		var phrases []string
		phrases, data[place] = describe(place)
		lines = append(lines, place+" has "+kit.List(phrases))
	}
	if held := v.Holding(); held != "" {
		lines = append(lines, "the gripper has "+held)
	}
	return scenario.Result{OK: true, Message: strings.Join(lines, "; "), Data: data}
}

var listCubes = scenario.NewSensor("get_object_state", "Name the cubes that can be seen at each location.", func(v scenario.View, _ scenario.NoArgs) (scenario.Result, error) {
	return survey(v, func(place string) ([]string, []string) {
		cubes := seenAt(v, place)
		return cubes, cubes
	}), nil
})

var countCubes = scenario.NewSensor("get_object_state", "Count the cubes of each colour at each location.", func(v scenario.View, _ scenario.NoArgs) (scenario.Result, error) {
	return survey(v, func(place string) (phrases []string, counts map[string]int) {
		counts = map[string]int{}
		for _, color := range v.Attributes[colorsKey] {
			if n := len(seenAt(v, place, color)); n > 0 {
				phrases = append(phrases, cubesOf(n, color))
				counts[color] = n
			}
		}
		return phrases, counts
	}), nil
})

func cubesOf(n int, color string) string {
	if n == 1 {
		return "1 " + color + " cube"
	}
	return strconv.Itoa(n) + " " + color + " cubes"
}

// take is [kit.Take], with the cube's source in the log.
func take(v scenario.View, cube string) (scenario.Plan, error) {
	plan, err := kit.Take(v, cube)
	source := ""
	grasped := plan.Verify
	for _, place := range v.World.Labelled(placeLabel) {
		if v.World.At(cube, place) {
			source = place
		}
	}
	plan.Verify = func(v scenario.View) scenario.Result {
		result := grasped(v)
		result.Logs = nil
		return result.Logging(cube, source)
	}
	return plan, err
}

type nameArgs struct {
	Name string `label:"cube" doc:"the cube, by the name that detection gives it"`
}

var takeNamed = scenario.NewTool("take", "Pick up one cube by its name.", func(v scenario.View, a nameArgs) (scenario.Plan, error) {
	return take(v, a.Name)
})

type colorArgs struct {
	ObjColor string `from:"known_tray_color" doc:"the colour of the cube"`
	Source   string `label:"location" doc:"where it is: table, or a colour followed by _tray"`
}

var takeColor = scenario.NewTool("take", "Pick up any cube of a colour from a location.", func(v scenario.View, a colorArgs) (scenario.Plan, error) {
	if err := checkPlace(v, a.Source); err != nil {
		return scenario.Plan{}, err
	}
	if !v.Attributes.Has(colorsKey, a.ObjColor) {
		return scenario.Plan{}, fmt.Errorf("no cube is %s; the colours are %s", a.ObjColor, kit.List(v.Attributes[colorsKey]))
	}
	cubes := seenAt(v, a.Source, a.ObjColor)
	if len(cubes) == 0 {
		return scenario.Plan{}, fmt.Errorf("%s has no %s cube", a.Source, a.ObjColor)
	}
	return take(v, cubes[0])
})

type putArgs struct {
	Target string `label:"location" doc:"where it goes: table, or a colour followed by _tray"`
}

var put = scenario.NewTool("put", "Set the held cube down at a location.", func(v scenario.View, a putArgs) (scenario.Plan, error) {
	if err := checkPlace(v, a.Target); err != nil {
		return scenario.Plan{}, err
	}
	return kit.Put(v, a.Target, grid)
})

func checkPlace(v scenario.View, name string) error {
	if known := v.World.Labelled(placeLabel); !slices.Contains(known, name) {
		return fmt.Errorf("%s is not a location; the locations are %s", name, kit.List(known))
	}
	return nil
}
