package check

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// Two seeds can only have shown the same early on, so the comparison keeps the first stages of the first seeds.
const (
	openingSeeds  = DefaultCount
	openingStages = 4
	openingTries  = 40 // pairs of seeds that are played against each other for one component, once none has shown anything
)

// opening is a stage as the agent meets it, and what the solution does then.
type opening struct {
	Shown uint64 `json:"shown"`
	Steps uint64 `json:"steps"`
	Task  int    `json:"task"`
	Stage int    `json:"stage"` // among those entered
}

func (t *trial) noteOpenings() {
	if t.c.Task >= openingSeeds {
		return
	}
	shown := stream.Hash(0).Text(fmt.Sprint(t.game.Task.Env.Memory))
	for i, s := range t.run.stages[:min(len(t.run.stages), openingStages)] {
		if !s.passed {
			break
		}
		shown = t.hashSight(shown.Text(s.Instruction), s.entry)
		o := opening{Shown: uint64(shown), Task: t.c.Task, Stage: i}
		for _, step := range s.steps {
			o.Steps, shown = uint64(stream.Hash(o.Steps).Text(step.Action.String())), hashTurn(shown, step.Action, step.Transition)
		}
		t.tally.Openings = append(t.tally.Openings, o)
	}
}

// hashSight mixes in the attributes, and all that the agent could see with a sensor that takes no arguments.
func (t *trial) hashSight(h stream.Hash, e *episode.Episode) stream.Hash {
	v := e.View()
	for _, key := range v.Attributes.Keys() {
		for _, value := range v.Attributes[key] {
			h = h.Text(value)
		}
	}
	for i := range t.game.Task.Env.Tools {
		tool := &t.game.Task.Env.Tools[i]
		if !tool.Senses || slices.ContainsFunc(tool.Params, func(p scenario.Param) bool { return !p.Optional }) {
			continue
		}
		for _, robot := range e.Robots() {
			if preview, err := e.Preview(scenario.Call{Robot: robot, Tool: tool.Name}); err == nil && preview.Refusal == nil {
				h = hashData(h.Text(preview.Result.Message), preview.Result.Data)
			}
		}
	}
	return h
}

// compareOpenings finds two seeds that show the agent the same, while what wins one loses the other.
func (t *trial) compareOpenings() (findings []Finding) {
	firsts, tries := map[uint64]opening{}, openingTries
	for _, o := range t.tally.Openings {
		first, seen := firsts[o.Shown]
		if !seen {
			firsts[o.Shown] = o
		}
		if !seen || first.Steps == o.Steps || tries <= 0 && len(findings) == 0 {
			continue
		}
		tries--
		if other := t.playAgainst(first, o); len(other.hits) > 0 {
			fold(&findings, []Finding{other.finding(&other.hits[0])}, func(a, b *Finding) bool { return a.Cause == b.Cause }, func(to, _ *Finding) { to.Seeds++ })
		}
		batch.Alive()
	}
	return findings
}

// playAgainst makes the steps that won seed a's stage in seed b's, and returns b's trial with what that showed.
func (t *trial) playAgainst(a, b opening) *trial {
	var stages [2]*stageRun
	var other *trial
	for i, o := range []opening{a, b} {
		other = t.trial(o.Task, false)
		var err error
		if other.game, _, err = t.build(other.c, nil); err != nil {
			return other
		}
		if other.run = other.play(other.game, nil); o.Stage >= len(other.run.stages) {
			return other
		}
		stages[i] = other.run.stages[o.Stage]
	}
	e, s := stages[1].entry.Alone(), stages[1]
	for n, won := range stages[0].steps {
		turn, err := e.Do(won.Action)
		if err != nil || hashTurn(0, won.Action, turn) != hashTurn(0, won.Action, won.Transition) || turn.Last().Reward > 0 {
			break // it wins here too, or the agent has learnt that the seeds differ
		}
		if won.Transition.Last().Reward > 0 {
			other.check = wording
			other.report(s, "same-words", evidence{from: s.index, moves: stages[0].moves()[:n+1], commands: []string{"expect reward 1"}},
				"tasks %d and %d show the agent the same, yet %s passes only the first: nothing tells it which goal was drawn", a.Task, b.Task, won.Action)
			break
		}
	}
	return other
}
