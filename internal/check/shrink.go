package check

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/vocab"
	"github.com/scenarios/scenarios/requests"
)

// mostSkips is how many earlier stages are skipped one by one, if they cannot all be.
const mostSkips = 30

// Finding is one cause, with the smallest case that shows it.
type Finding struct {
	Sighting
	Case  play.Case `json:"case"`
	Lines []string  `json:"lines"` // to type in that Case
	// Script is the saved file, and Command opens it in the viewer.
	Script  string `json:"script,omitempty"`
	Command string `json:"command,omitempty"`
	// Through lists the lines, in helpers that others use well, that its own line calls.
	Through []string `json:"through,omitempty"`
	// Related lists other lines of a Python stage, where the mend may be.
	Related []Related `json:"related,omitempty"`
	// Physics says whether a Python finding that rests on motion went the same way on PhysX. It is "" for any other.
	Physics string `json:"physics,omitempty"`
	// Also lists where else the same cause shows.
	Also []Echo `json:"also,omitempty"`
}

// shrink drops requests, then whole stages, then calls, for as long as the cause still shows.
func (r *runner) shrink(s Sighting, d depth) Finding {
	first := r.caseOf(s.Task)
	first.Draws = s.draws
	narrow, best := r.narrowFor(s, first, d)
	if best.find(s.Cause) == nil { // it is not deterministic
		return Finding{Sighting: s, Case: best.c, Lines: []string{fmt.Sprintf("expect no %s in %d seeds", s.rule(), s.Task+2)}}
	}
	mayRetry, done := r.limitShrinking()
	defer done()
	retry := func(draws []requests.Draw, skip []int, alike func(*found) bool) bool {
		batch.Alive()
		if !mayRetry() {
			return false
		}
		c := best.c
		c.Draws = draws
		smaller := narrow.inspect(c, d, skip)
		f := smaller.find(s.Cause)
		if f == nil || f.sighting.Severity != s.Severity || !alike(f) {
			return false
		}
		best = smaller
		return true
	}
	if draws := best.draws(); len(draws) > 0 {
		if sampler, err := requests.New(*r.component.Definition, best.c.Sampling()); err == nil {
			sampler.Shrink(s.Task, draws, func(c *requests.Chain, _ error) bool {
				return len(c.Draws) > 0 && retry(c.Draws, nil, func(*found) bool { return true })
			})
		}
	}
	// Skipping a stage changes the world that later ones meet, so the finding must stay the very same.
	was := *best.find(s.Cause)
	same := func(f *found) bool {
		return f.Message == was.Message && f.Script.From != nil && f.Script.From.Index == was.Script.From.Index
	}
	if earlier := stagesBefore(was.Script.From); len(earlier) > 0 && !retry(best.c.Draws, earlier, same) {
		for _, i := range earlier[:min(len(earlier), mostSkips)] {
			retry(best.c.Draws, append(slices.Clip(best.skip), i), same)
		}
	}
	finding := best.finding(best.find(s.Cause))
	finding.Seeds = s.Seeds
	finding.Deep = s.Deep
	return finding
}

func stagesBefore(s *playthrough.Stage) []int {
	var indexes []int
	for i := 0; s != nil && i < s.Index; i++ {
		indexes = append(indexes, i)
	}
	return indexes
}

// draws returns the seed's chain, as far as it could be sampled.
func (s *seed) draws() []requests.Draw {
	var partial *analysis.BuildError
	switch {
	case errors.As(s.buildErr, &partial):
		return partial.Draws
	case s.run != nil && s.run.Game.Chain != nil:
		return s.run.Game.Chain.Draws
	}
	return nil
}

// finding writes a diagnostic as a Case and the lines that lead to it. The last line is an expect that fails until the fault is mended.
func (s *seed) finding(d *found) Finding {
	script := d.Script
	f := Finding{Sighting: d.sighting, Case: s.c}
	f.Case.Force = script.Force
	f.Case.Randomized = script.Randomized
	f.Case.Physics = script.Physics
	if s.isPython() && d.Stage != nil && d.Site == "" {
		f.Related = relatedLines(d.Stage, f.File, f.Line)
	}
	var voice *vocab.Draw
	if s.run != nil {
		if game, err := s.component.Adopt(f.Case, s.run.Task); err == nil {
			voice = game.Config(0).Vocabulary
			// The script is run again after the mend, so a changed task is only a notice.
			if d.Rule.Reach < analysis.ItsSeed {
				f.Case = game.Stamped()
				f.Case.AllowChange = true
			}
		}
	}
	for _, i := range stagesBefore(script.From) {
		if stage := s.run.Stages[i]; stage.Skipped || stage.Entry == nil && len(s.run.Entered) <= i && s.run.Stop != "" || len(s.run.Entered) == 0 {
			f.Lines = append(f.Lines, "skip")
			continue
		}
		for _, step := range s.run.Stages[i].Steps {
			f.Lines = append(f.Lines, voice.Step(step.Action).String())
		}
	}
	for _, move := range fewest(script) {
		f.Lines = append(f.Lines, move.String())
	}
	f.Lines = append(append(f.Lines, script.Commands...), lastLine(d))
	return f
}

// lastLine returns the expectation that a finding's script ends on.
// A guess may be mended in the words as well as in the goal, so only running the rule again can tell.
func lastLine(d *found) string {
	switch {
	case d.Script.Expect != "":
		return d.Script.Expect
	case d.Script.Until > 0 && d.sighting.Severity == Error:
		return fmt.Sprint("expect stage below ", d.Script.Until)
	}
	return "expect no " + d.Rule.String()
}

// fewest drops, from moves that win wrongly, each recorded one that they win without.
func fewest(script analysis.Script) []analysis.Move {
	moves := script.Moves
	for i := len(moves) - 1; i >= 0 && script.Until > 0; i-- {
		if moves[i].Mutant {
			continue
		}
		fewer := slices.Concat(moves[:i], moves[i+1:])
		e := script.From.Entry.Clone()
		broke := slices.ContainsFunc(fewer, func(m analysis.Move) bool {
			_, err := m.Do(e)
			return err != nil
		})
		if !broke && e.Index() >= script.Until {
			moves = fewer
		}
	}
	return moves
}
