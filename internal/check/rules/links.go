package rules

import (
	"fmt"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/sim"
)

var linkInBody = &analysis.Rule{Check: solvable, ID: "link-in-body", Severity: analysis.Error, Needs: played | analysis.Simulator, ExplainedBy: []*analysis.Rule{overlap},
	Doc:  "In a scene without `FullContact`, the solution puts a link of the arm more than 1 mm inside a body.",
	Idle: "the scene has full contact, or no call was made"}

var linksAnalyzer = &analysis.Analyzer{Name: "links", Rules: []*analysis.Rule{linkInBody}, Run: runLinks}

// lowestLink is a height that no link comes down to while the hand points down.
const lowestLink = 0.07

func runLinks(p *analysis.Pass) {
	if p.Task.Env.Scene.FullContact {
		return
	}
	for _, s := range p.Entered {
		for i, step := range s.Steps {
			if len(step.Replies) == 0 {
				continue
			}
			p.Tried(linkInBody, 1)
			found := deepestIntrusion(step)
			if found.Depth == 0 {
				continue
			}
			// A waiver is the stage's, but the cause lies in the scene, so all stages and components share one finding.
			p.Report(analysis.Diagnostic{
				Rule: linkInBody, Stage: s, Site: found.Obstacle, Root: linkInBody.ID + " " + found.Obstacle,
				Culprit: soleTool(step),
				Script:  analysis.Script{From: s, Moves: analysis.Recorded(s.Steps[:i+1])},
				Message: fmt.Sprintf("the %s of %s goes %s into %s in %s, since only the hand collides in this scene: give the arm room, or set Scene.FullContact",
					found.Part, found.Robot, sim.Length(found.Depth), found.Obstacle, step.Action),
			})
		}
	}
}

// deepestIntrusion takes a step again, and returns the deepest that a link lies in a body at any tick. Its Depth is 0 if none does.
func deepestIntrusion(step *playthrough.Step) (deepest sim.Intrusion) {
	if staysLow(step.Before.View().World) && staysLow(step.After().View().World) {
		return deepest
	}
	step.Watch(func(world sim.Snapshot) {
		for found := range world.LinksInBodies(overlapDepth) {
			if found.Depth > deepest.Depth {
				deepest = found
			}
		}
	})
	return deepest
}

// staysLow reports whether every body lies below the links, which spares most table-top scenes a second run.
func staysLow(world sim.Snapshot) bool {
	for b := range world.Bodies() {
		if b.Shape != sim.Zone && b.HeldBy == "" && b.Top()[2] > lowestLink {
			return false
		}
	}
	return !world.Spatial()
}

// soleTool returns the tool of a step that makes one call. For a batch or a skill it returns nil.
func soleTool(step *playthrough.Step) analysis.Located {
	if tool := step.Stage.Run.Task.Env.Tool(step.Replies[0].Call.Tool); tool != nil && len(step.Replies) == 1 {
		return tool
	}
	return nil
}
