package check

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/internal/check/distinct"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

const leaked = "look for a global random source, a clock, map order, or state kept outside the episode"

// checkRebuild builds the seed's task again, now that it has been played.
func checkRebuild(t *trial) {
	var watch func(requests.Event)
	if t.deep {
		watch = t.checkPurity
	}
	again, _, err := t.build(t.c, watch)
	if len(t.hits) == 0 && (err != nil || distinct.Task(again.Task) != t.built) {
		t.report(nil, "two-tasks", evidence{}, "one Case built two different tasks: %s", leaked)
	}
	if len(t.hits) == 0 && distinct.Task(t.game.Task) != t.built {
		t.report(nil, "task-changed", evidence{}, "playing the task changed it: a tool, goal or solution writes into what it is shown")
	}
}

// checkPurity runs each phase but Apply on a state, and compares the state before and after.
func (t *trial) checkPurity(e requests.Event) {
	if e.Kind != requests.Started && e.Kind != requests.Applied {
		return
	}
	before := e.State.String()
	for i := range t.component.Definition.Requests {
		r := &t.component.Definition.Requests[i]
		phase, weight := "Weight", r.Weight(e.State)
		after := e.State.String()
		if after == before && weight > 0 && i == (t.c.Task+len(before))%len(t.component.Definition.Requests) {
			phase = "Sample or Stages"
			sampleQuietly(r, e.State)
			after = e.State.String()
		}
		if file, line := r.Source(); after != before {
			t.add(nil, Sighting{Cause: Cause{Check: determinism, Rule: "impure-request", Request: r.Name}, Severity: Error, File: file, Line: line, Deep: true,
				Message: "its " + phase + " changes the state, which only Apply may do"}, evidence{})
			return
		}
	}
}

// sampleQuietly leaves a panic for the seed that really draws it, whose Case can repeat it.
func sampleQuietly(r *scenario.Request, s *scenario.State) {
	defer func() { _ = recover() }()
	r.Sample(s, rand.New(rand.NewPCG(1, 2))).AppendStages(nil, s)
}

// checkReplays plays the seed again in two ways, and compares every step with the first time.
func checkReplays(t *trial) {
	if len(t.hits) > 0 || len(t.run.stages) == 0 {
		return
	}
	// Another seed in between, and then a fresh build.
	other := t.c
	other.Task, other.Draws = other.Task+1, nil
	if game, _, err := t.build(other, nil); err == nil {
		if e, err := start(game, 0); err == nil {
			_ = play.SolveStage(e, nil) // only its side effects matter
		}
	}
	game, _, err := t.build(t.c, nil)
	if err != nil || distinct.Task(game.Task) != t.built {
		t.report(nil, "two-tasks", evidence{}, "one Case built two different tasks: %s", leaked)
		return
	}
	fresh, err := start(game, 0)
	if s := t.diverges(fresh, nil); err != nil || s != nil {
		t.report(s, "two-results", evidenceOf(s), "one Case gave two results, with another seed played in between: %s", leaked)
		return
	}
	// The first task again, from a clone of its start, with a second environment that shares it moving in step.
	neighbour, err := start(t.game, 1)
	if err != nil {
		neighbour = nil
	}
	if s := t.diverges(t.run.stages[0].entry.Clone(), neighbour); s != nil {
		t.report(s, "shared-state", evidenceOf(s), "the stage goes differently from a clone or beside another environment: a goal, tool or solution keeps state of its own")
	}
}

func evidenceOf(s *stageRun) evidence {
	if s == nil {
		return evidence{}
	}
	return evidence{from: s.index, moves: s.moves(), commands: []string{"undo", "status"}}
}

// diverges replays the playthrough in e, and returns the first stage that goes differently.
func (t *trial) diverges(e, neighbour *episode.Episode) *stageRun {
	for _, s := range t.run.stages {
		if e == nil {
			break
		}
		if s.skipped {
			_, _ = e.Skip() // an error shows as a difference at the next step
		}
		for _, recorded := range s.steps {
			if neighbour != nil {
				if _, err := neighbour.Do(recorded.Action); err != nil {
					neighbour = nil
				}
			}
			if hint, ok, err := e.Hint(); !s.searched && (err != nil || !ok || hint.String() != recorded.Action.String()) {
				return s
			}
			turn, err := e.Do(recorded.Action)
			if err != nil || e.Key(0) != recorded.key || turn.Last().Reward != recorded.Transition.Last().Reward ||
				hashTurn(0, scenario.Step{}, turn) != hashTurn(0, scenario.Step{}, recorded.Transition) {
				return s
			}
		}
	}
	return nil
}
