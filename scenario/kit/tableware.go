package kit

import "github.com/scenarios/scenarios/sim"

// Bowl returns a bowl 0.10 m wide, which is taken by its rim. Like the other tableware, it is a plain body whose fields can be changed.
func Bowl(name string, at sim.Vec) sim.Body {
	return sim.Body{Name: name, Labels: []string{"bowl"}, Shape: sim.Bowl, Size: sim.Vec{0.1, 0.1, 0.045}, Pos: at}
}

// Mug returns a mug 0.06 m wide and 0.08 m high.
func Mug(name string, at sim.Vec) sim.Body {
	return sim.Body{Name: name, Labels: []string{"mug"}, Shape: sim.Cylinder, Look: sim.LookMug, Size: sim.Vec{0.06, 0.06, 0.08}, Pos: at}
}

// Cup returns a cup 0.05 m wide and 0.08 m high.
func Cup(name string, at sim.Vec) sim.Body {
	return sim.Body{Name: name, Labels: []string{"cup"}, Shape: sim.Cylinder, Look: sim.LookCup, Size: sim.Vec{0.05, 0.05, 0.08}, Pos: at}
}

// Plate returns a plate 0.14 m wide. It is too flat to grasp, so it is moved with [Push].
func Plate(name string, at sim.Vec) sim.Body {
	return sim.Body{Name: name, Labels: []string{"plate"}, Shape: sim.Cylinder, Look: sim.LookPlate, Size: sim.Vec{0.14, 0.14, 0.015}, Pos: at}
}

// Pan returns a pan 0.13 m wide, which is taken by the handle that sticks out toward its -x.
func Pan(name string, at sim.Vec) sim.Body {
	return sim.Body{
		Name: name, Labels: []string{"pan"}, Shape: sim.Bowl, Look: sim.LookPan, Size: sim.Vec{0.13, 0.13, 0.039}, Pos: at,
		Grips: []sim.Grip{{Pos: sim.Vec{-0.105, 0, 0.026}, Size: sim.Vec{0.09, 0.018, 0.012}}},
	}
}
