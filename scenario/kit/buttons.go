package kit

import (
	"errors"
	"image/color"
	"slices"
	"strings"
	"sync"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// Stroke is how far a button travels. It counts as down past half of that.
const Stroke = 0.011

// Button returns a housing of this name with "_housing" added, and the cap that latches in it.
func Button(name string, at sim.Vec, c color.RGBA) (housing, button sim.Body) {
	housing = sim.Body{Name: name + "_housing", Size: sim.Vec{0.046, 0.046, 0.014}, Pos: at, Fixed: true, Scenery: true, Color: color.RGBA{58, 62, 70, 255}}
	return housing, sim.Body{
		Name: name, Labels: []string{"button"}, Parent: housing.Name, Look: sim.LookButton, Color: c,
		Shape: sim.Cylinder, Size: sim.Vec{0.034, 0.034, 0.015}, Pos: sim.Vec{0, 0, 0.014},
		Joint: sim.Joint{Kind: sim.Prismatic, Axis: sim.Vec{0, 0, 1}, Min: -Stroke},
	}
}

var buttonNames = []string{"sw0", "sw1", "sw2", "sw3", "sw4"}

var panel = sync.OnceValue(func() scenario.Env {
	env := scenario.Env{Name: "PressButtonBasic-v1", Tools: []scenario.Tool{PressButton.Tool}}
	env.Scene.Robots = []sim.Robot{{Name: "panda", Base: sim.Pose{Pos: sim.Vec{-0.615, 0, 0}}}}
	colors := []color.RGBA{{219, 68, 55, 255}, {244, 180, 0, 255}, {15, 157, 88, 255}, {66, 133, 244, 255}, {171, 71, 188, 255}}
	for i, name := range buttonNames {
		housing, button := Button(name, sim.Vec{0, 0.15 - 0.1*float64(i), 0}, colors[i])
		housing.Scatter.Jitter = sim.Vec{0.01, 0.005}
		env.Scene.Bodies = append(env.Scene.Bodies, housing, button)
	}
	return env
})

// ButtonPanel returns a Panda before five buttons, sw0 to sw4, which the attribute "objects" lists. Its one tool is [PressButton].
// Its slices are shared, so append to them and never write into them.
func ButtonPanel() scenario.Env {
	env := panel()
	env.Tools, env.Scene.Robots, env.Scene.Bodies = slices.Clip(env.Tools), slices.Clip(env.Scene.Robots), slices.Clip(env.Scene.Bodies)
	env.Attributes = scenario.Attributes{"objects": buttonNames}
	return env
}

// PressArgs are the arguments of [PressButton].
type PressArgs struct {
	ID string `label:"button" doc:"the button to press"`
}

// PressButton is the tool press_button(id). It logs the button once it is down.
var PressButton = scenario.NewTool("press_button", "Press one button.", func(v scenario.View, a PressArgs) (scenario.Plan, error) {
	b, ok := v.World.Body(a.ID)
	if !ok || !slices.Contains(b.Labels, "button") {
		return scenario.Plan{}, errors.New("there is no button " + a.ID + "; the buttons are " + strings.Join(v.World.Labelled("button"), ", "))
	}
	return scenario.Plan{Motion: Press(b), Target: a.ID, Moves: []string{a.ID}, Verify: func(v scenario.View) scenario.Result {
		if !IsDown(v, a.ID) {
			return scenario.Failure(a.ID + " did not go down")
		}
		return scenario.Success(a.ID + " is down").Logging(a.ID)
	}}, nil
})

// Press returns the motion that pushes a button almost to the end of its travel, from above.
// A remote planner may overshoot, so reaching the end is no error.
func Press(button sim.BodyState) sim.Motion {
	up := button.Top().Add(sim.Vec{0, 0, sim.Fingertip - button.JointValue})
	hover := up.Add(sim.Vec{0, 0, 0.03})
	return sim.Motion{sim.Close(), sim.MoveTo(hover), sim.LineTo(up.Add(sim.Vec{0, 0, 0.85 * button.Joint.Min})).UntilTouch(), sim.LineTo(hover)}
}

// IsDown reports whether a button is past half of its travel.
func IsDown(v scenario.View, button string) bool {
	b, ok := v.World.Body(button)
	return ok && b.JointValue < b.Joint.Min/2
}

// Pressed is met while the button is down.
func Pressed(button string) scenario.Goal {
	return scenario.NewGoal("Pressed", scenario.Roles{Subjects: []string{button}}, func(v scenario.View) scenario.Verdict {
		if IsDown(v, button) {
			return scenario.Met(button + " is down")
		}
		return scenario.Pending(button + " is still up")
	})
}
