package rules

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/distinct"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

const leakHint = "look for a global random source, a clock, map order, or state kept outside the episode"

var (
	twoTasks = &analysis.Rule{Check: determinism, ID: "two-tasks", Severity: analysis.Error, Reach: analysis.ItsSeed,
		Doc: "One Case builds two different tasks."}
	taskChanged = &analysis.Rule{Check: determinism, ID: "task-changed", Severity: analysis.Error, Reach: analysis.ItsSeed, Needs: played,
		Doc: "Playing the task changes it."}
	impureRequest = &analysis.Rule{Check: determinism, ID: "impure-request", Severity: analysis.Error, Reach: analysis.ItsSeed, Deep: true, Needs: analysis.Simulator,
		Doc: "A request's Weight, Sample or Stages changes the state.", Idle: "it is a preset"}
	twoResults = &analysis.Rule{Check: determinism, ID: "two-results", Severity: analysis.Error, Reach: analysis.ItsComponent, Deep: true, Needs: played,
		Doc: "One Case plays differently once another seed has been played."}
	sharedState = &analysis.Rule{Check: determinism, ID: "shared-state", Severity: analysis.Error, Reach: analysis.ItsSeed, Deep: true, Needs: played,
		Doc: "A stage plays differently from a clone, or beside another environment."}
)

var determinismAnalyzer = &analysis.Analyzer{Name: "determinism", Rules: []*analysis.Rule{twoTasks, taskChanged, impureRequest, twoResults, sharedState},
	Run: runDeterminism}

func runDeterminism(p *analysis.Pass) {
	var watch func(requests.Event)
	pure := true
	if p.Wants(impureRequest) {
		watch = func(e requests.Event) { pure = pure && isPure(p, e) }
	}
	// The task is built again now that it has been played.
	again, err := p.Build(p.Case, watch)
	if !pure || !isSameTask(p, again, err) {
		return
	}
	p.Tried(taskChanged, 1)
	if distinct.Task(p.Task) != p.Built {
		p.Report(analysis.Diagnostic{Rule: taskChanged, Message: "playing the task changed it: a tool, goal or solution writes into what it is shown"})
		return
	}
	if p.Deep && len(p.Entered) > 0 && playsTheSameAfterAnother(p) {
		playBesideAnother(p)
	}
}

func isSameTask(p *analysis.Pass, game *play.Game, err error) bool {
	p.Tried(twoTasks, 1)
	if err != nil || distinct.Task(game.Task) != p.Built {
		p.Report(analysis.Diagnostic{Rule: twoTasks, Message: "one Case built two different tasks: " + leakHint})
		return false
	}
	return true
}

// isPure runs each phase but Apply on a state of the sampler's, and compares the state before and after.
func isPure(p *analysis.Pass, e requests.Event) bool {
	if e.Kind != requests.Started && e.Kind != requests.Applied {
		return true
	}
	all := p.Component.Definition.Requests
	before := e.State.String()
	for i := range all {
		p.Tried(impureRequest, 1)
		phase := "Weight"
		weight := all[i].Weight(e.State)
		after := e.State.String()
		// Sampling is costly, so each state gets one request's.
		if after == before && weight > 0 && i == (p.Case.Task+len(before))%len(all) {
			phase = "Sample or Stages"
			sampleQuietly(&all[i], e.State)
			after = e.State.String()
		}
		if after != before {
			p.Report(analysis.Diagnostic{Rule: impureRequest, Request: all[i].Name, Culprit: all[i], Message: "its " + phase + " changes the state, which only Apply may do"})
			return false
		}
	}
	return true
}

// sampleQuietly leaves a panic for the seed that really draws it, whose Case can repeat it.
func sampleQuietly(r *scenario.Request, s *scenario.State) {
	defer func() { _ = recover() }()
	r.Sample(s, rand.New(rand.NewPCG(1, 2))).AppendStages(nil, s)
}

// playsTheSameAfterAnother plays another seed, then builds this one afresh and compares every step with the first time.
func playsTheSameAfterAnother(p *analysis.Pass) bool {
	other := p.Case
	other.Task++
	other.Draws = nil
	if game, err := p.Build(other, nil); err == nil {
		if e, err := playthrough.Start(game, 0); err == nil && !e.Stage().Solution.IsZero() {
			_ = play.SolveStage(e, nil) // only its side effects matter
		}
	}
	game, err := p.Build(p.Case, nil)
	if !isSameTask(p, game, err) {
		return false
	}
	p.Tried(twoResults, 1)
	d := analysis.Diagnostic{Rule: twoResults, Message: "one Case gave two results, with another seed played in between: " + leakHint}
	if fresh, err := playthrough.Start(game, 0); err == nil {
		d.Stage = firstDifference(p, fresh, nil)
		if d.Stage == nil {
			return true
		}
	}
	// State that leaks shows only until it sticks, so the script has the rule run again in a process of its own.
	d.Script = d.Script.Expecting("no %s in %d seeds", twoResults, p.Case.Task+2)
	p.Report(d)
	return false
}

// playBesideAnother plays the task from a clone of its start, with a second environment that shares it moving in step.
func playBesideAnother(p *analysis.Pass) {
	neighbour, err := playthrough.Start(p.Game, 1)
	if err != nil {
		neighbour = nil
	}
	p.Tried(sharedState, 1)
	if s := firstDifference(p, p.Entered[0].Entry.Clone(), neighbour); s != nil {
		p.Report(analysis.Diagnostic{Rule: sharedState, Stage: s, Script: analysis.Replaying(s),
			Message: "the stage goes differently from a clone or beside another environment: a goal, tool or solution keeps state of its own"})
	}
}

// firstDifference replays the playthrough in e, and returns the first stage that goes differently.
func firstDifference(p *analysis.Pass, e, neighbour *episode.Episode) *playthrough.Stage {
	for _, s := range p.Entered {
		if s.Skipped {
			_, _ = e.Skip() // an error shows as a difference at the next step
		}
		for _, recorded := range s.Steps {
			if neighbour != nil {
				if _, err := neighbour.Do(recorded.Action); err != nil {
					neighbour = nil
				}
			}
			if !repeats(e, recorded) {
				return s
			}
		}
	}
	return nil
}

// repeats takes a recorded step in e, and reports whether the solution offers it and it ends as it did.
func repeats(e *episode.Episode, recorded *playthrough.Step) bool {
	if !recorded.Stage.Searched() && len(recorded.Action.Calls) > 0 {
		if hint, ok, err := e.Hint(); err != nil || !ok || hint.String() != recorded.Action.String() {
			return false
		}
	}
	turn, err := e.Do(recorded.Action)
	return err == nil && e.Key(0) == recorded.Key && turn.Last().Reward == recorded.Last().Reward && hashReplies(0, turn) == hashReplies(0, recorded.Transition)
}
