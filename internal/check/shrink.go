package check

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/requests"
)

// Finding is one cause, with the smallest case that shows it.
type Finding struct {
	Sighting
	Case  play.Case `json:"case"`
	Lines []string  `json:"lines"` // to type in that Case
	// Script is the saved file, and Command opens it in the viewer.
	Script  string `json:"script,omitempty"`
	Command string `json:"command,omitempty"`
}

// shrink drops requests, then whole stages, then calls, for as long as the cause still shows.
func (r *runner) shrink(s Sighting, deep bool) Finding {
	narrow := &runner{r.settings, r.component}
	if s.Check != lint { // any check may meet a panic
		narrow.settings.Checks = []string{s.Check}
	}
	best := narrow.trial(s.Task, deep)
	if best.inspect(); best.find(s.Cause) == nil {
		return Finding{Sighting: s, Case: best.c} // it is not deterministic
	}
	retry := func(draws []requests.Draw, skipped []int, alike func(*hit) bool) bool {
		batch.Alive()
		t := narrow.trial(s.Task, deep)
		t.c.Draws, t.skipped = draws, skipped
		t.inspect()
		h := t.find(s.Cause)
		if h != nil && alike(h) {
			best = t
		}
		return best == t
	}
	if draws := best.draws(); len(draws) > 0 {
		if sampler, err := requests.New(*r.component.Definition, best.c.Sampling()); err == nil {
			sampler.Shrink(s.Task, draws, func(c *requests.Chain, _ error) bool {
				return len(c.Draws) > 0 && retry(c.Draws, nil, func(*hit) bool { return true })
			})
		}
	}
	// Skipping a stage changes the world that later ones meet, so the finding must stay the very same.
	was := *best.find(s.Cause)
	same := func(h *hit) bool { return h.stage == was.stage && h.Message == was.Message }
	if all := indexes(was.from); len(all) > 0 && !retry(best.c.Draws, all, same) {
		for _, i := range all[:min(len(all), mostSkips)] {
			retry(best.c.Draws, append(slices.Clip(best.skipped), i), same)
		}
	}
	finding := best.finding(best.find(s.Cause))
	finding.Seeds = s.Seeds
	return finding
}

const mostSkips = 30

func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// finding writes a hit as a Case and the lines that lead to it. Where it can, it ends on an expect that fails until the fault is mended.
func (t *trial) finding(h *hit) Finding {
	f := Finding{Sighting: h.Sighting, Case: t.c}
	f.Case.Force, f.Case.Randomized = h.force, h.randomized
	if t.run == nil {
		return f
	}
	for _, s := range t.run.stages {
		switch {
		case s.index == h.from:
			for _, m := range fewest(s, h) {
				f.Lines = append(f.Lines, m.String())
			}
		case s.index > h.from:
		case s.skipped:
			f.Lines = append(f.Lines, "skip")
		default:
			for _, m := range s.moves() {
				if h.randomized {
					m = t.renamed(m)
				}
				f.Lines = append(f.Lines, m.String())
			}
		}
	}
	if f.Lines = append(f.Lines, h.commands...); h.until > 0 {
		f.Lines = append(f.Lines, fmt.Sprint("expect stage below ", h.until))
	}
	return f
}

func (t *trial) renamed(m move) move {
	c := t.c
	c.Randomized = true
	if game, err := t.component.Adopt(c, t.game.Task); err == nil {
		m.step = game.Config(0).Vocabulary.Step(m.step)
	}
	return m
}

func (m move) String() string {
	if m.cut {
		return "cut " + m.step.String()
	}
	return m.step.String()
}

// fewest drops from moves that win wrongly each that they win without, but for the mutants.
func fewest(from *stageRun, h *hit) []move {
	moves := h.moves
	for i := len(moves) - 1; i >= 0 && h.until > 0; i-- {
		if moves[i].mutant {
			continue
		}
		fewer, e := slices.Concat(moves[:i], moves[i+1:]), from.entry.Clone()
		if !slices.ContainsFunc(fewer, func(m move) bool { _, err := m.play(e); return err != nil }) && e.Index() >= h.until {
			moves = fewer
		}
	}
	return moves
}
