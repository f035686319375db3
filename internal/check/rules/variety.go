package rules

import (
	"fmt"

	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// varietySeeds is the fewest seeds on which something is said never to vary.
const varietySeeds = 20

var oneTask = &analysis.Rule{Check: variety, ID: "one-task", Severity: analysis.Error,
	Doc: "A definition, or a preset that draws from its stream, gives one task on every seed.", Idle: "it draws nothing"}

var varietyAnalyzer = &analysis.Analyzer{Name: "variety", Rules: []*analysis.Rule{oneTask}, MostNotes: 2, Run: noteVariety, Finish: finishVariety}

// noteVariety hashes the task together with its way and its transitions, which show a draw that only a function holds.
func noteVariety(p *analysis.Pass) {
	// Nothing tells whether a Python preset has drawn.
	if !p.Drew || p.Case.Python && p.Component.Preset != nil {
		return
	}
	p.Tried(oneTask, 1)
	if p.Case.Python {
		p.Note(p.Built)
		return
	}
	h := stream.Hash(p.Built)
	for i, s := range p.Entered {
		if s.OnEntry != nil {
			h = hashTransition(h, p, i)
		}
		for _, step := range s.Steps {
			h = hashStep(h, step)
		}
	}
	p.Note(uint64(h))
}

// hashTransition mixes in what the OnEntry of the entered stage i has changed. The scatter of bodies, which every seed has, is left out.
func hashTransition(h stream.Hash, p *analysis.Pass, i int) stream.Hash {
	var before *episode.Episode
	if i > 0 && p.Entered[i-1].Passed {
		before = p.Entered[i-1].After()
	} else {
		bare := *p.Game
		bare.Task = &scenario.Task{Env: p.Task.Env, Stages: []scenario.Stage{*p.Entered[i].Stage}}
		bare.Task.Stages[0].OnEntry = nil
		var err error
		if before, err = playthrough.Start(&bare, 0); err != nil {
			return h
		}
	}
	after := p.Entered[i].Entry.View()
	for _, change := range explore.Changes(before.View(), after) {
		b, _ := after.World.Body(change.Name)
		h = h.Text(change.String())
		if change.Aspect == explore.Place || change.Aspect == explore.Pose {
			h = hashData(h, b.Pose())
		}
	}
	return h
}

func finishVariety(s *analysis.Summary) {
	switch {
	case len(s.Notes) != 1:
	case s.Seeds-s.Unbuilt < varietySeeds:
		s.Gap(oneTask, fmt.Sprintf("whether tasks differ, which takes %d seeds", varietySeeds))
	case isPython(s):
		s.Report(analysis.Diagnostic{Rule: oneTask, Guess: true, Message: fmt.Sprintf("all %d seeds give the same words and goals", s.Seeds)})
	case s.Component.Preset != nil:
		s.Report(analysis.Diagnostic{Rule: oneTask, Message: fmt.Sprintf("the preset draws from its stream, yet all %d seeds give the same task", s.Seeds)})
	default:
		s.Report(analysis.Diagnostic{Rule: oneTask, Message: fmt.Sprintf("all %d seeds give the same task", s.Seeds)})
	}
}
