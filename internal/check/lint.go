package check

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

// eligibilitySeeds is the fewest seeds on which a request is called never eligible.
const eligibilitySeeds = 100

// unbuilt reports a task that could not be sampled, built or validated.
func (t *trial) unbuilt(err error) {
	sighting := Sighting{Cause: Cause{Check: lint, Rule: "build"}, Severity: Error, Message: err.Error()}
	var (
		sampling *requests.Error
		stage    *scenario.StageError
		panicked *source.Panic
		partial  *unbuilt
	)
	if errors.As(err, &sampling) {
		_, sighting.Request, _ = strings.Cut(sampling.Request, " ")
		sighting.Rule, sighting.Message = string(sampling.Phase), fmt.Sprintf("in phase %s: %v", sampling.Phase, sampling.Err)
		if i := slices.IndexFunc(t.component.Definition.Requests, func(r scenario.Request) bool { return r.Name == sighting.Request }); i >= 0 {
			sighting.File, sighting.Line = t.component.Definition.Requests[i].Source()
		}
	}
	switch {
	case errors.Is(err, play.ErrEmpty):
		sighting.Rule, sighting.Message = "empty-chain", "the task has no stages: no request is eligible at the start, or the first is longer than the stage limit"
	case errors.As(err, &panicked):
		sighting.Message, sighting.File, sighting.Line = "panic while the task is built: "+panicked.Value, panicked.File, panicked.Line
	case errors.As(err, &stage) && errors.As(err, &partial) && partial.task != nil:
		sighting.Rule, sighting.Stage, sighting.Message = "invalid-stage", stage.Name, stage.Err.Error()
		if file, line := partial.task.Stages[stage.Index].Source(); file != "" {
			sighting.File, sighting.Line = file, line
		}
	}
	t.add(nil, sighting, evidence{})
}

func lintNames(t *trial) {
	if run := t.run; run.broken != nil && len(run.stages) == 0 {
		t.broke(nil, run.broken, evidence{})
	} else if run.broken != nil {
		s := run.stages[len(run.stages)-1]
		ev := evidence{from: s.index, moves: s.moves(), commands: []string{"hint"}}
		if len(run.last.Calls) > 0 || run.last.Say != "" {
			ev.moves, ev.commands = append(ev.moves, move{step: run.last}), nil
		}
		t.broke(s, run.broken, ev)
	}
	env := &t.game.Task.Env
	for i := range env.Tools {
		t.lintDomains(env, &env.Tools[i])
	}
	for _, s := range t.run.stages {
		if err := s.onEntry.err; err != nil {
			t.broke(s, err, at(s, "status"))
		}
		for _, check := range slices.Sorted(maps.Keys(s.Waive)) {
			if !slices.Contains(Names(), check) {
				t.report(s, "unknown-waiver", at(s), "Waive: %s", suggest.Unknown("check", check, Names()))
			}
		}
		for _, name := range slices.Concat(s.Answer.Want, s.Answer.Among) {
			if !words.Of(name).Has(name) {
				t.report(s, "unusable-name", at(s), "the answer lists %q, which has no letter or digit and so can never be said", name)
			}
		}
	}
}

// lintDomains finds a tag that points at nothing. Components share tools, so one that this task never calls
// may name what only another's scene has; that is reported only if it looks like a slip of the pen.
func (t *trial) lintDomains(env *scenario.Env, tool *scenario.Tool) {
	called := slices.ContainsFunc(t.run.stages, func(s *stageRun) bool {
		return s.searched || slices.ContainsFunc(s.steps, func(step stepRun) bool {
			return slices.ContainsFunc(step.Action.Calls, func(c scenario.Call) bool { return c.Tool == tool.Name })
		})
	})
	for _, p := range tool.Params {
		problem := ""
		for _, attribute := range p.From {
			if _, ok := env.Attributes[attribute]; !ok && (called || len(suggest.Nearest(attribute, env.Attributes.Keys())) > 0) {
				problem = suggest.Unknown("attribute", attribute, env.Attributes.Keys())
			}
		}
		if len(p.Label) > 0 && len(p.From) == 0 && called && len(p.Values(t.run.stages[0].entry.View())) == 0 {
			problem = "no body has the label " + strings.Join(p.Label, " or ")
		}
		if problem != "" {
			file, line := tool.Source()
			t.add(nil, Sighting{Cause: Cause{Check: lint, Rule: "unknown-domain", Site: tool.Name}, Severity: Error, File: file, Line: line,
				Message: fmt.Sprintf("the tags of %s(%s): %s", tool.Name, p.Name, problem)}, evidence{})
		}
	}
}

const sensorProbes = 6

// lintSensors calls each tool that only looks, since no solution may.
func lintSensors(t *trial) {
	i := slices.IndexFunc(t.run.stages, func(s *stageRun) bool { return !s.IsText() || len(s.Lookups) > 0 })
	if i < 0 {
		return
	}
	s := t.run.stages[i]
	for _, tool := range t.game.Task.Env.Tools {
		if !tool.Senses || s.IsText() && !slices.Contains(s.Lookups, tool.Name) {
			continue
		}
		calls, _ := candidates(s.entry, func(other *scenario.Tool) bool { return other.Name == tool.Name })
		for _, c := range some(calls, sensorProbes, t.c.Task) {
			e, step := s.entry.Alone(), scenario.Step{Calls: []scenario.Call{c}}
			ev, before := evidence{from: s.index, moves: []move{{step: step}}}, fmt.Sprint(e.View().Attributes)
			turn, err := e.Do(step)
			if err != nil {
				t.broke(s, err, ev)
			} else if fmt.Sprint(e.View().Attributes) != before || strings.HasPrefix(turn.Replies[0].Message, "the call disturbed") {
				t.broke(nil, &episode.SensorError{Tool: &tool}, ev)
			}
		}
	}
}

// some returns n of the items, and other ones on other seeds.
func some[T any](items []T, n, task int) []T {
	if len(items) <= n {
		return items
	}
	first := task * n % len(items)
	return slices.Concat(items[first:], items[:first])[:n]
}

// noteWeights watches the sampling of the seed's task.
func (t *trial) noteWeights(e requests.Event) {
	for i, w := range e.Weights {
		if w > 0 {
			if t.tally.Eligible == nil {
				t.tally.Eligible = map[int]int{}
			}
			t.tally.Eligible[i] = 1
		}
	}
}

func (t *trial) lintEligibility() {
	t.check = lint
	if t.component.Definition == nil || !t.settings.runs(lint) || slices.ContainsFunc(t.tally.Sightings, func(s Sighting) bool { return s.Check == lint }) {
		return
	}
	if t.tally.Seeds < eligibilitySeeds {
		t.tally.Gaps = append(t.tally.Gaps, Gap{lint, fmt.Sprintf("whether every request can be eligible, which takes %d seeds", eligibilitySeeds), t.tally.Seeds})
		return
	}
	for i, r := range t.component.Definition.Requests {
		if file, line := r.Source(); t.tally.Eligible[i] == 0 {
			t.add(nil, Sighting{Cause: Cause{Check: lint, Rule: "never-eligible", Request: r.Name}, Severity: Error, File: file, Line: line,
				Message: r.Name + " had weight 0 in every state that was visited, so it is never sampled"}, evidence{})
		}
	}
}
