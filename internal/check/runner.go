package check

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

// Kind is the check of registered components, as work for package batch.
var Kind = kind(play.Find)

// KindOf is Kind for one provider, registered or not. It can only run in process.
func KindOf(provider scenario.Provider) batch.Kind[Settings, Tally, Result] {
	return kind(func(name string) (play.Component, error) { return play.FindIn(provider, name) })
}

func kind(find func(string) (play.Component, error)) batch.Kind[Settings, Tally, Result] {
	return batch.Kind[Settings, Tally, Result]{Name: "check", Merge: (*Tally).merge,
		Open: func(settings Settings, name string) (batch.Runner[Tally, Result], error) {
			component, err := find(name)
			return &runner{settings: settings, component: component}, err
		}}
}

// Job returns the work of checking the components.
func Job(settings Settings, components []play.Component) batch.Job[Settings] {
	job := batch.Job[Settings]{Settings: settings}
	for _, c := range components {
		job.Parts = append(job.Parts, batch.Part{Component: c.Name(), Count: settings.Count})
	}
	return job
}

// runner checks one component.
type runner struct {
	settings  Settings
	component play.Component
}

func (s *Settings) caseOf(component string, task int) play.Case {
	c := play.NewCase(component)
	c.Seed, c.Task, c.MaxStages, c.Options, c.Answers = s.Seed, task, s.MaxStages, s.Options, true
	return c
}

func (r *runner) trial(task int, deep bool) *trial {
	return &trial{runner: r, c: r.settings.caseOf(r.component.Name(), task), deep: deep || r.settings.Thorough || task < deepSeeds}
}

// Run checks one seed.
func (r *runner) Run(task int, tally *Tally) {
	t := r.trial(task, false)
	t.inspect()
	for _, h := range t.hits {
		t.tally.Sightings = append(t.tally.Sightings, h.Sighting)
	}
	tally.merge(&t.tally)
}

// unbuilt is a task that could not be built, with as much of it as there is.
type unbuilt struct {
	error
	task  *scenario.Task
	draws []requests.Draw
}

func (u *unbuilt) Unwrap() error { return u.error }

// build is play.Component.Open, but it also says whether a preset drew from its stream, and lets watch see the sampling.
func (r *runner) build(c play.Case, watch func(requests.Event)) (game *play.Game, drew bool, err error) {
	if r.component.Preset != nil {
		var pcg rand.PCG
		stream.Seed(&pcg, stream.Start, c.Seed, int64(c.Task))
		before := pcg
		task, err := r.component.Build(rand.New(&pcg), c.Options)
		if err != nil {
			return nil, false, &unbuilt{err, task, nil}
		}
		game, err = r.component.Adopt(c, task)
		return game, pcg != before, err
	}
	sampler, err := requests.New(*r.component.Definition, c.Sampling())
	if err != nil {
		return nil, false, err
	}
	chain := new(requests.Chain)
	if sampler.Watch = watch; len(c.Draws) > 0 {
		err = sampler.Replay(c.Task, c.Draws, chain)
	} else {
		err = sampler.Sample(c.Task, chain)
	}
	if err == nil && len(chain.Task.Stages) == 0 {
		err = play.ErrEmpty
	}
	if err != nil {
		return nil, false, &unbuilt{err, &chain.Task, chain.Draws}
	}
	if game, err = r.component.Adopt(c, &chain.Task); err == nil {
		game.Chain = chain
	}
	return game, true, err
}

// Result is a component's tally, made whole, and its findings with their smallest cases.
type Result struct {
	Findings []Finding      `json:"findings"`
	Checked  map[string]int `json:"checked"`
	Deep     int            `json:"deep_seeds"` // the seeds that got mutants, forced faults and replays
	Gaps     []Gap          `json:"not_checked"`
	Waivers  []Waiver       `json:"waivers"`
}

// Finish looks deeply at the kinds of stage that the first seeds missed, runs the checks that compare seeds, and shrinks each cause once.
func (r *runner) Finish(tally *Tally) Result {
	deep := r.lookAtRareStages(tally)
	whole := r.trial(0, false)
	whole.tally = *tally
	whole.lintEligibility()
	whole.checkVariety()
	result := Result{Findings: whole.compareOpenings()}
	for _, h := range whole.hits {
		h.Seeds = tally.Seeds
		result.Findings = append(result.Findings, Finding{Sighting: h.Sighting, Case: whole.c})
	}
	for _, s := range tally.Sightings {
		result.Findings = append(result.Findings, r.shrink(s, deep[s.Task]))
	}
	whole.dropEchoes(&result.Findings)
	slices.SortFunc(result.Findings, func(a, b Finding) int { return a.compare(b.Cause) })
	result.Deep = tally.Deep
	result.Checked, result.Gaps, result.Waivers = whole.tally.Checked, whole.tally.Gaps, whole.tally.Waivers
	return result
}

// dropEchoes leaves out the findings that another explains.
func (t *trial) dropEchoes(findings *[]Finding) {
	all := slices.Clone(*findings)
	// State that outlives an episode shows only until it sticks, and then passes for any other fault.
	leaks := slices.ContainsFunc(all, func(f Finding) bool { return f.Rule == "two-results" })
	*findings = slices.DeleteFunc(*findings, func(f Finding) bool {
		if leaks && f.Check != determinism && f.Check != lint {
			t.tally.Gaps = append(slices.DeleteFunc(t.tally.Gaps, func(g Gap) bool { return g.Check == f.Check }),
				Gap{f.Check, "state leaks between episodes, so what was found cannot be trusted", t.tally.Seeds})
			delete(t.tally.Checked, f.Check)
			return true
		}
		// A goal about the wrong thing shows in several ways, of which the plainest is kept.
		return slices.ContainsFunc(all, func(o Finding) bool {
			return o.Request == f.Request && o.Stage == f.Stage &&
				(f.Rule == "same-words" && o.Rule == "contradiction" || f.Severity == Warning && o.Severity == Error && o.Check != budget)
		})
	})
}

func (t *trial) find(cause Cause) *hit {
	if i := slices.IndexFunc(t.hits, func(h hit) bool { return h.Cause == cause }); i >= 0 {
		return &t.hits[i]
	}
	return nil
}

// draws returns the seed's chain, as far as it could be sampled.
func (t *trial) draws() []requests.Draw {
	if t.game != nil && t.game.Chain != nil {
		return t.game.Chain.Draws
	}
	var u *unbuilt
	if _, _, err := t.build(t.c, nil); errors.As(err, &u) {
		return u.draws
	}
	return nil
}
