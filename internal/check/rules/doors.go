package rules

import (
	"fmt"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/sim"
)

var throughDoor = &analysis.Rule{Check: solvable, ID: "through-door", Severity: analysis.Error, Needs: played | analysis.Simulator,
	Doc: "In the solution, a tool's edit moves a body into or out of a place whose door, drawer or lid is shut.", Idle: "the scene has no joint, or no free body"}

var doorsAnalyzer = &analysis.Analyzer{Name: "doors", Rules: []*analysis.Rule{throughDoor}, Run: runDoors}

func runDoors(p *analysis.Pass) {
	var hasJoint, hasFree bool
	for i := range p.Task.Env.Scene.Bodies {
		b := &p.Task.Env.Scene.Bodies[i]
		hasJoint = hasJoint || b.Joint.Kind != sim.NoJoint
		hasFree = hasFree || b.Free()
	}
	if !hasJoint || !hasFree {
		return
	}
	for _, s := range p.Entered {
		for i, step := range s.Steps {
			if len(step.Replies) == 0 {
				continue
			}
			p.Tried(throughDoor, 1)
			found := findTeleport(step)
			if found.door == "" {
				continue
			}
			p.Report(analysis.Diagnostic{
				Rule: throughDoor, Stage: s, Site: found.door, Root: throughDoor.ID + " " + found.door,
				Culprit: soleTool(step),
				Script:  analysis.Script{From: s, Moves: analysis.Recorded(s.Steps[:i+1])},
				Message: fmt.Sprintf("%s moves %s %s by an edit, through %s, which is shut: have the tool refuse until that is open",
					step.Action, found.body, found.way, found.door),
			})
		}
	}
}

// teleport is a body that went through a shut door. The zero value is none.
type teleport struct {
	body, door string
	way        string // "in" or "out"
}

// findTeleport looks for a body that jumps through a shut door in a step.
func findTeleport(step *playthrough.Step) (found teleport) {
	// No body goes this far in one tick of motion, so it is the edit of an earlier call of the same skill.
	const jump = 0.1
	last := step.Before.View().World
	end := step.After().View().World
	// The step is taken again only if a body ends on the other side of a door, to tell whether motion or an edit took it there.
	if !crossesDoor(last, end) {
		return found
	}
	step.Watch(func(world sim.Snapshot) {
		if found.door == "" {
			found = teleportBetween(last, world, jump)
			last = world.Freeze()
		}
	})
	if found.door != "" {
		return found
	}
	return teleportBetween(last, end, overlapDepth)
}

// crossesDoor reports whether a body that has moved is shut in at one moment and not, or by something else, at the other.
func crossesDoor(before, after sim.Snapshot) bool {
	for was := range before.Bodies() {
		if now, _ := after.Body(was.Name); was.Free() && now.Pos != was.Pos && before.ShutIn(was.Name) != after.ShutIn(was.Name) {
			return true
		}
	}
	return false
}

// teleportBetween returns a body that has moved by more than a distance, to the other side of a door that has not moved.
func teleportBetween(before, after sim.Snapshot, distance float64) teleport {
	isStill := func(door string) bool {
		was, isBody := before.Body(door)
		now, _ := after.Body(door)
		return isBody && was.JointValue == now.JointValue
	}
	for was := range before.Bodies() {
		now, _ := after.Body(was.Name)
		if !was.Free() || now.Pos.Sub(was.Pos).Len() <= distance {
			continue
		}
		left := before.ShutIn(was.Name)
		entered := after.ShutIn(was.Name)
		switch {
		case left == entered:
		case isStill(entered):
			return teleport{was.Name, entered, "in"}
		case isStill(left):
			return teleport{was.Name, left, "out"}
		}
	}
	return teleport{}
}
