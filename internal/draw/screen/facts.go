package screen

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/sim"
)

// Names returns the names of a world's robots and bodies.
func Names(w frame.Frame) []string {
	var names []string
	for robot := range w.Robots() {
		names = append(names, robot.Name)
	}
	for body := range w.Bodies() {
		names = append(names, body.Name)
	}
	return names
}

// Locate returns the pose of a body, or of a robot's hand.
func Locate(w frame.Frame, name string) (sim.Pose, error) {
	if robot, ok := w.Robot(name); ok {
		return robot.Hand, nil
	}
	if body, ok := w.Body(name); ok {
		return body.Pose(), nil
	}
	return sim.Pose{}, errors.New(suggest.Unknown("body or robot", name, Names(w)))
}

// Facts says where a body or robot is, and what it is doing. It returns nil for an unknown name.
func Facts(w frame.Frame, name string) []string {
	// Adding zero turns a rounded -0 into 0.
	round := func(v, per float64) float64 { return math.Round(v*per)/per + 0 }
	pose := func(p sim.Pose) string {
		return fmt.Sprintf("x %.3f  y %.3f  z %.3f m, yaw %.0f°",
			round(p.Pos[0], 1000), round(p.Pos[1], 1000), round(p.Pos[2], 1000), round(p.Yaw*180/math.Pi, 1))
	}
	if r, ok := w.Robot(name); ok {
		grip := fmt.Sprintf("fingers %.0f mm apart", r.Opening*1000)
		if r.Holding != "" {
			grip = "holds " + r.Holding
		}
		return []string{"base " + pose(r.Base), "hand " + pose(r.Hand), grip}
	}
	b, ok := w.Body(name)
	if !ok {
		return nil
	}
	facts := []string{pose(b.Pose())}
	switch {
	case b.HeldBy != "":
		facts = append(facts, "held by "+b.HeldBy)
	case b.Falling:
		facts = append(facts, "falling")
	case b.Joint.Kind == sim.Prismatic:
		facts = append(facts, fmt.Sprintf("slides: at %.1f mm, from %.1f to %.1f", round(b.JointValue*1000, 10), b.Joint.Min*1000, b.Joint.Max*1000))
	case b.Joint.Kind == sim.Revolute:
		facts = append(facts, fmt.Sprintf("turns: at %.2f rad, from %.2f to %.2f", round(b.JointValue, 100), b.Joint.Min, b.Joint.Max))
	case b.Parent != "":
		facts = append(facts, "fixed to "+b.Parent)
	case !b.Free():
		facts = append(facts, "fixed")
	case b.Support != "":
		facts = append(facts, "rests on "+b.Support)
	}
	if inside := w.Contents(name); len(inside) > 0 {
		facts = append(facts, "has "+strings.Join(inside, ", "))
	}
	for _, key := range slices.Sorted(maps.Keys(b.Props)) {
		facts = append(facts, key+": "+w.Prop(name, key))
	}
	return facts
}
