package rules

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/sim"
)

var (
	ignoredAxis = &analysis.Rule{Check: lint, ID: "ignored-axis", Severity: analysis.ErrorUnlessGuessed, Needs: analysis.Simulator,
		Doc: "A joint has an `Axis` that is ignored, since it is `Revolute` or has no `Kind`. The vertical gives only a warning.", Idle: "the scene has no bodies"}
	unknownLook = &analysis.Rule{Check: lint, ID: "unknown-look", Severity: analysis.Error, Needs: analysis.Simulator,
		Doc: "A body has a `Look` that cannot be drawn.", Idle: "the scene has no bodies"}
)

// bodiesAnalyzer finds the fields of a body that the simulator accepts and then does not use.
var bodiesAnalyzer = &analysis.Analyzer{Name: "bodies", Rules: []*analysis.Rule{ignoredAxis, unknownLook}, Run: runBodies}

func runBodies(p *analysis.Pass) {
	bodies := p.Task.Env.Scene.Bodies
	looks := sim.Looks()
	p.Tried(ignoredAxis, len(bodies))
	p.Tried(unknownLook, len(bodies))
	for i := range bodies {
		checkAxis(p, &bodies[i])
		if b := &bodies[i]; b.Look != "" && !slices.Contains(looks, b.Look) {
			reportLook(p, b, looks)
		}
	}
}

func checkAxis(p *analysis.Pass, b *sim.Body) {
	axis := b.Joint.Axis
	if axis == (sim.Vec{}) || b.Joint.Kind != sim.Revolute && b.Joint.Kind != sim.NoJoint {
		return
	}
	// Components that share a scene share its faults.
	d := analysis.Diagnostic{Rule: ignoredAxis, Site: b.Name, Root: ignoredAxis.ID + " " + b.Name}
	switch {
	case b.Joint.Kind == sim.NoJoint:
		d.Message = fmt.Sprintf("the joint of %s has an Axis and no Kind, so it never moves: make it sim.Prismatic or sim.Hinge", b.Name)
	case axis[0] == 0 && axis[1] == 0 && axis[2] > 0:
		d.Guess = true
		d.Message = fmt.Sprintf("the joint of %s is Revolute, which ignores its Axis and always turns about the vertical: leave the Axis out", b.Name)
	default:
		d.Message = fmt.Sprintf("the joint of %s is Revolute, which ignores its Axis %g and always turns about the vertical: make it sim.Hinge", b.Name, axis)
	}
	p.Report(d)
}

func reportLook(p *analysis.Pass, b *sim.Body, looks []sim.Look) {
	var known []string
	for _, look := range looks {
		known = append(known, string(look))
	}
	look := string(b.Look)
	p.Report(analysis.Diagnostic{Rule: unknownLook, Site: look, Root: unknownLook.ID + " " + look,
		Message: fmt.Sprintf("%s is drawn as its plain shape: %s", b.Name, suggest.Unknown("look", look, known))})
}
