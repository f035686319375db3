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
	if body, ok := w.Shaped(name); ok {
		return body.Pose, nil
	}
	if body, ok := w.Body(name); ok {
		return body.Pose(), nil
	}
	return sim.Pose{}, errors.New(suggest.Unknown("body or robot", name, Names(w)))
}

// roundTo rounds to a number of steps per unit. Adding zero turns a rounded -0 into 0.
func roundTo(v, per float64) float64 { return math.Round(v*per)/per + 0 }

func poseText(p sim.Pose) string {
	return fmt.Sprintf("x %.3f  y %.3f  z %.3f m, yaw %.0f°",
		roundTo(p.Pos[0], 1000), roundTo(p.Pos[1], 1000), roundTo(p.Pos[2], 1000), roundTo(p.Yaw*180/math.Pi, 1))
}

func jointText(j frame.Joint, value float64) string {
	text := fmt.Sprintf("turns: at %.2f rad", roundTo(value, 100))
	if j.Slides {
		text = fmt.Sprintf("slides: at %.1f mm", roundTo(value*1000, 10))
	}
	switch {
	case len(j.Limits) != 2:
		return text
	case j.Slides:
		return fmt.Sprintf("%s, from %.1f to %.1f", text, j.Limits[0]*1000, j.Limits[1]*1000)
	}
	return fmt.Sprintf("%s, from %.2f to %.2f", text, j.Limits[0], j.Limits[1])
}

// shapedFacts says what is known of a body that has its own shapes. What it rests on is not.
func shapedFacts(w frame.Frame, b frame.Body, free bool) []string {
	facts := []string{poseText(b.Pose)}
	if degrees := math.Round(b.Tilt * 180 / math.Pi); degrees > 0 {
		facts = append(facts, fmt.Sprintf("tilted %.0f°", degrees))
	}
	for robot := range w.Robots() {
		if robot.Holding == b.Name {
			facts = append(facts, "held by "+robot.Name)
		}
	}
	for i, joint := range b.Joints[:min(len(b.Joints), len(b.JointValues))] {
		facts = append(facts, strings.TrimSpace(joint.Name+" "+jointText(joint, b.JointValues[i])))
	}
	if !free && len(b.Joints) == 0 {
		facts = append(facts, "fixed")
	}
	return facts
}

// Facts says where a body or robot is, and what it is doing. It returns nil for an unknown name.
func Facts(w frame.Frame, name string) []string {
	if r, ok := w.Robot(name); ok {
		grip := fmt.Sprintf("fingers %.0f mm apart", r.Opening*1000)
		if r.Holding != "" {
			grip = "holds " + r.Holding
		}
		return []string{"base " + poseText(r.Base), "hand " + poseText(r.Hand), grip}
	}
	b, ok := w.Body(name)
	if !ok {
		return nil
	}
	if shaped, ok := w.Shaped(name); ok {
		return shapedFacts(w, shaped, b.Free())
	}
	facts := []string{poseText(b.Pose())}
	switch {
	case b.HeldBy != "":
		facts = append(facts, "held by "+b.HeldBy)
	case b.Falling:
		facts = append(facts, "falling")
	case b.Joint.Kind == sim.Prismatic || b.Joint.Kind == sim.Revolute:
		joint := frame.Joint{Slides: b.Joint.Kind == sim.Prismatic, Limits: []float64{b.Joint.Min, b.Joint.Max}}
		facts = append(facts, jointText(joint, b.JointValue))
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
