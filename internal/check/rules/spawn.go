package rules

import (
	"fmt"
	"math"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
)

// overlapDepth is how far two bodies may lie in each other, and how far one may settle, in metres.
const overlapDepth = 0.001

func sceneRule(id, doc string) *analysis.Rule {
	return &analysis.Rule{Check: spawn, ID: id, Doc: doc, Severity: analysis.Error, Needs: analysis.World | analysis.Simulator, Reach: analysis.LaterStages}
}

var (
	overlap  = sceneRule("overlap", "A free body lies more than 1 mm inside another, at reset or after a transition.")
	floating = sceneRule("floating", "A free body starts in the air.")
	moving   = sceneRule("moving", "A body moves by itself.")
)

var spawnAnalyzer = &analysis.Analyzer{Name: "spawn", Rules: []*analysis.Rule{overlap, floating, moving}, Run: runSpawn}

func runSpawn(p *analysis.Pass) {
	for i, s := range p.Entered {
		if i > 0 && s.OnEntry == nil {
			continue
		}
		d, found := worldFault(p, s)
		if !found {
			continue
		}
		if s.OnEntry != nil {
			d.Stage = s
		} else {
			d.Root = d.Rule.ID + " " + blanked(p.Run, d.Message) // components that share a scene share its faults
		}
		p.Report(d)
		if i == 0 {
			return // a scene that is wrong from the start stays so
		}
	}
}

// worldFault returns what is wrong with the world on entry to a stage.
func worldFault(p *analysis.Pass, s *playthrough.Stage) (d analysis.Diagnostic, found bool) {
	when := "at reset"
	if s.OnEntry != nil {
		when = "after the stage's transition"
	}
	p.Tried(overlap, 1)
	world := s.Entry.View().World
	for a, b := range world.Overlaps(overlapDepth) {
		return analysis.Diagnostic{Rule: overlap, Script: analysis.At(s), Message: fmt.Sprintf("%s lies inside %s %s", a, b, when)}, true
	}
	p.Tried(floating, 1)
	p.Tried(moving, 1)
	settled := s.Entry.Clone()
	if moved, _ := settled.Settle(); !moved {
		return d, false
	}
	for b := range world.Bodies() {
		after, _ := settled.View().World.Body(b.Name)
		shift := after.Pos.Sub(b.Pos)
		if shift.Len() <= overlapDepth {
			continue
		}
		d = analysis.Diagnostic{Rule: moving, Script: analysis.At(s, "settle"), Message: fmt.Sprintf("%s moves %.1f cm by itself %s", b.Name, shift.Len()*100, when)}
		if b.Free() && math.Hypot(shift[0], shift[1]) <= overlapDepth {
			d.Rule = floating
			d.Message = fmt.Sprintf("%s floats %s, and falls %.1f cm", b.Name, when, -shift[2]*100)
		}
		return d, true
	}
	return d, false
}
