package rules

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
)

// mostPhysicsCalls is how far into a task its way is replayed on PhysX, to reach the first use of each tool.
const mostPhysicsCalls = 16

var (
	failsOnPhysics = &analysis.Rule{Check: solvable, ID: "physics", Severity: analysis.Warning, Needs: played | analysis.Python, Deep: true,
		Doc: "A call of a winning way works in fast motion and fails on PhysX.", Idle: "no way has a call that moves a robot"}
	alwaysFails = &analysis.Rule{Check: solvable, ID: "call-fails", Severity: analysis.Warning, Needs: played | analysis.Python,
		ExplainedBy: []*analysis.Rule{failsOnPhysics},
		Doc:         "No way was found, and a call that the tool's own description offers fails every time that it runs.", Idle: "every stage had a way"}
)

// physicsAnalyzer replays one winning call of each tool on PhysX, on the first seed that has one.
var physicsAnalyzer = &analysis.Analyzer{Name: "python-physics", Rules: []*analysis.Rule{failsOnPhysics, alwaysFails}, Run: runPhysics}

func runPhysics(p *analysis.Pass) {
	if s := p.Last(); s != nil && s.Guessed != nil && s.Guessed.Failing != nil {
		steps := playthrough.StepsOf(s.Guessed.Failing)
		p.Tried(alwaysFails, 1)
		call := steps[len(steps)-1].Calls[0]
		p.Report(analysis.Diagnostic{Rule: alwaysFails, Stage: s, Site: call.Tool, Root: call.Tool + " fails", Culprit: p.Task.Env.Tool(call.Tool), Script: analysis.Playing(s, steps...),
			Message: fmt.Sprintf("no way through %s was found, and %s failed every time that it ran: %q", s.Name, call, s.Guessed.Failure)})
	}
	if p.Wants(failsOnPhysics) && (p.Case.Task == 0 || p.Replayed != nil) {
		if err := replayOnPhysics(p); err != nil {
			p.Gap(failsOnPhysics, "PhysX, where "+err.Error())
		}
	}
}

// untilEachToolHasMoved returns the playthrough's steps as far as the last that is the first motion of its tool.
func untilEachToolHasMoved(p *analysis.Pass) []*playthrough.Step {
	var steps []*playthrough.Step
	var tools []string
	needed := 0
	for _, s := range p.Entered {
		if !s.Passed {
			break
		}
		for _, step := range s.Steps {
			steps = append(steps, step)
			if step.Last().Moved && !p.Replayed[step.Action.Calls[0].Tool] && !slices.Contains(tools, step.Action.Calls[0].Tool) {
				tools = append(tools, step.Action.Calls[0].Tool)
				needed = len(steps)
			}
		}
	}
	return steps[:needed]
}

func replayOnPhysics(p *analysis.Pass) error {
	steps := untilEachToolHasMoved(p)
	if len(steps) == 0 {
		return nil
	}
	c := p.Case
	c.Physics = true
	game, err := p.Build(c, nil)
	if err != nil {
		return err
	}
	e, err := playthrough.Start(game, 0)
	for i, moved := 0, 0; err == nil && i < len(steps); i++ {
		step := steps[i]
		if step.Last().Moved {
			moved++
		}
		if moved > mostPhysicsCalls {
			p.Gap(failsOnPhysics, fmt.Sprintf("tools that are first used after %d motions, on PhysX", mostPhysicsCalls))
			break
		}
		var turn episode.Transition
		turn, err = e.Do(step.Action)
		batch.Alive()
		if step.Last().Moved {
			p.Tried(failsOnPhysics, 1)
		}
		if err == nil && len(turn.Replies) > 0 && (turn.OK() != step.OK() || turn.To != step.To) {
			reportPhysics(p, step, turn)
			break
		}
	}
	return err
}

func reportPhysics(p *analysis.Pass, step *playthrough.Step, turn episode.Transition) {
	s := step.Stage
	call := step.Action.Calls[0]
	what := fmt.Sprintf("it gives %q", turn.Replies[0].Message)
	if turn.OK() {
		what = fmt.Sprintf("the stage then gives %d, and not %d", turn.Last().Reward, step.Last().Reward)
	}
	script := analysis.Script{From: s, Moves: analysis.Recorded(s.Steps[:slices.Index(s.Steps, step)+1]), Physics: true}
	p.Report(analysis.Diagnostic{Rule: failsOnPhysics, Site: call.Tool, Root: call.Tool + " fails", Culprit: p.Task.Env.Tool(call.Tool), Script: script,
		Message: fmt.Sprintf("%s works in fast motion, but on PhysX %s", call, what)})
}
