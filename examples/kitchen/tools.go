package kitchen

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// oneOf refuses a name that is not among the choices.
func oneOf(name string, choices []string) error {
	if slices.Contains(choices, name) {
		return nil
	}
	return fmt.Errorf("%.80q is none of %s", name, kit.List(choices))
}

// placeOf returns the place or mark that an item is at, or "the counter".
func placeOf(v scenario.View, item string) string {
	for _, place := range slices.Concat(places, marks) {
		if v.World.At(item, place) {
			return place
		}
	}
	return "the counter"
}

type itemArgs struct {
	Item string `from:"items" doc:"the thing to look for"`
}

var look = scenario.NewSensor("look_for", "Say where one thing is.", func(v scenario.View, a itemArgs) (scenario.Result, error) {
	if err := oneOf(a.Item, items); err != nil {
		return scenario.Result{}, err
	}
	return scenario.Success(a.Item + " is at " + placeOf(v, a.Item)), nil
})

type doorArgs struct {
	Place string `from:"places" doc:"the place whose door or front to move"`
}

var open = scenario.NewTool("open", "Pull a place open by its handle.", func(v scenario.View, a doorArgs) (scenario.Plan, error) {
	if err := oneOf(a.Place, doors); err != nil {
		return scenario.Plan{}, err
	}
	return kit.Open(v, a.Place)
})

var shut = scenario.NewTool("shut", "Shut a place by its handle.", func(v scenario.View, a doorArgs) (scenario.Plan, error) {
	if err := oneOf(a.Place, doors); err != nil {
		return scenario.Plan{}, err
	}
	return kit.Shut(v, a.Place)
})

type putArgs struct {
	Item  string `from:"items" doc:"the thing to move"`
	Place string `from:"places" doc:"where to put it"`
}

var put = scenario.NewTool("put", "Pick one thing up, and put it in or on a place.", func(v scenario.View, a putArgs) (scenario.Plan, error) {
	if err := cmp.Or(oneOf(a.Item, items), oneOf(a.Place, places)); err != nil {
		return scenario.Plan{}, err
	}
	if v.World.At(a.Item, a.Place) {
		return scenario.Plan{}, fmt.Errorf("%s is at %s already", a.Item, a.Place)
	}
	return kit.Insert(v, a.Item, a.Place)
})

type pushArgs struct {
	Item string `from:"items" doc:"the thing to push"`
	Mark string `from:"marks" doc:"the mark to push it to"`
}

var push = scenario.NewTool("push", "Slide one thing over the counter to a mark.", func(v scenario.View, a pushArgs) (scenario.Plan, error) {
	if err := oneOf(a.Item, items); err != nil {
		return scenario.Plan{}, err
	}
	if where := placeOf(v, a.Item); slices.Contains(places, where) {
		return scenario.Plan{}, fmt.Errorf("%s is at %s, and not on the counter", a.Item, where)
	}
	return kit.Push(v, a.Item, a.Mark)
})

var startMicrowave = scenario.NewTool("start_microwave", "Press the start button, to heat what is inside.",
	func(v scenario.View, _ scenario.NoArgs) (scenario.Plan, error) {
		contents := v.World.Contents(microwave)
		switch {
		case !kit.IsShut(v, microwave):
			return scenario.Plan{}, errors.New(microwave + " does not start while its door is open")
		case len(contents) == 0:
			return scenario.Plan{}, errors.New(microwave + " is empty")
		case kit.IsDown(v, startButton):
			return scenario.Plan{}, errors.New(microwave + " has been started already")
		}
		plan, err := kit.PushButton(v, startButton)
		plan.Verify = func(v scenario.View) scenario.Result {
			if !kit.IsDown(v, startButton) {
				return scenario.Failure("the start button did not go down")
			}
			return scenario.Success(microwave+" heats "+kit.List(contents)).Logging(microwave, contents...)
		}
		return plan, err
	})

// onAngle is where the hob's knob stands when the hob is on.
const onAngle = math.Pi / 2

func isHobOn(v scenario.View) bool {
	knob, _ := v.World.Body(hobKnob)
	return knob.JointValue > onAngle/2
}

type hobArgs struct {
	Power string `enum:"on,off" doc:"whether it should heat"`
}

var setHob = scenario.NewTool("set_hob", "Turn the knob that switches the heat.", func(v scenario.View, a hobArgs) (scenario.Plan, error) {
	on := a.Power == "on"
	angle := 0.0
	if on == isHobOn(v) {
		return scenario.Plan{}, fmt.Errorf("%s is %s already", hob, a.Power)
	}
	if on {
		angle = onAngle
	}
	plan, err := kit.Turn(v, hobKnob, angle)
	plan.Verify = func(v scenario.View) scenario.Result {
		if isHobOn(v) != on {
			return scenario.Failure("the knob did not turn far enough")
		}
		// The prop only makes the burner glow in pictures. The goal reads the knob.
		return scenario.Success(hob + " is " + a.Power).Editing(scenario.SetProp(hob, "heat", a.Power))
	}
	return plan, err
})
