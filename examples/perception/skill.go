package perception

import (
	"embed"
	"io/fs"
	"math"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

//go:embed skills
var skills embed.FS

var pickBySightFiles, _ = fs.Sub(skills, "skills/pick-by-sight")

type sightArgs struct {
	Color string `enum:"red,green,blue" doc:"the colour of the cube"`
}

var pickBySight = scenario.NewSkill(scenario.SkillSpec{
	Name:        "pick_by_sight",
	Description: "Find the cube of a colour with the camera, and pick it up.",
	Tools:       []string{observe.Name, pickAt.Name},
	Files:       pickBySightFiles,
}, func(ctx scenario.SkillContext, a sightArgs) scenario.Result {
	looked := ctx.Call(observe.Call(scenario.NoArgs{}))
	seen, ok := looked.Data.(kit.Observation)
	if !looked.OK || !ok {
		return scenario.Failure("could not look: " + looked.Message)
	}
	points := pointsOf(seen, slices.Index(colorNames, a.Color))
	if len(points) < fewestPoints {
		return scenario.Failure("no " + a.Color + " cube is in sight")
	}
	at := graspOf(fitCube(points))
	ctx.Publish(map[string]any{"x": at.X, "y": at.Y, "z": at.Z, "yaw": at.Yaw})
	if picked := ctx.Call(pickAt.Call(at)); !picked.OK {
		return scenario.Failure("could not pick it: " + picked.Message)
	}
	return scenario.Success("picked the " + a.Color + " cube")
})

const (
	fewestPoints = 12
	lowest       = 0.003 // just above the table
	highest      = 0.1   // below the arm
)

// pointsOf returns the points of the world whose pixels are mostly of one colour channel.
// It compares the channels with each other, so that it also works in shadow.
func pointsOf(seen kit.Observation, channel int) (points []sim.Vec) {
	for _, frame := range seen.Cameras {
		for i := range frame.Depth {
			rgb := frame.RGB[3*i : 3*i+3]
			if float64(rgb[channel]) <= 1.6*float64(max(rgb[(channel+1)%3], rgb[(channel+2)%3])) {
				continue
			}
			if p, ok := frame.Point(i%frame.Width, i/frame.Width); ok && p[2] > lowest && p[2] < highest {
				points = append(points, p)
			}
		}
	}
	return points
}

// fitCube tries an upright box around the points at each whole degree. It returns the top and the turn of the one with the smallest footprint.
func fitCube(points []sim.Vec) (top sim.Vec, yaw float64) {
	least := math.Inf(1)
	for degrees := -45; degrees < 45; degrees++ {
		turn := float64(degrees) * math.Pi / 180
		sin, cos := math.Sincos(turn)
		x0 := math.Inf(1)
		y0 := math.Inf(1)
		x1 := math.Inf(-1)
		y1 := math.Inf(-1)
		height := 0.0
		for _, p := range points {
			x, y := cos*p[0]+sin*p[1], cos*p[1]-sin*p[0]
			x0 = min(x0, x)
			y0 = min(y0, y)
			x1 = max(x1, x)
			y1 = max(y1, y)
			height = max(height, p[2])
		}
		if area := (x1 - x0) * (y1 - y0); area < least {
			least = area
			yaw = turn
			top = sim.Pose{Yaw: turn}.Apply(sim.Vec{(x0 + x1) / 2, (y0 + y1) / 2, height})
		}
	}
	return top, yaw
}
