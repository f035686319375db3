package check

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

// Kind is the check of registered components, as work for package batch.
var Kind = kind(play.FindFor)

// KindOf is Kind for one provider, registered or not. It can only run in process.
func KindOf(provider scenario.Provider) batch.Kind[Settings, Tally, Result] {
	return kind(func(name string, _ scenario.Options) (play.Component, error) { return play.FindIn(provider, name) })
}

func kind(find func(string, scenario.Options) (play.Component, error)) batch.Kind[Settings, Tally, Result] {
	open := func(settings Settings, name string) (batch.Runner[Tally, Result], error) {
		component, err := find(name, settings.Options)
		if err != nil {
			return nil, err
		}
		return newRunner(settings, component), nil
	}
	return batch.Kind[Settings, Tally, Result]{Name: "check", Merge: (*Tally).merge, Open: open}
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
	selected  map[*analysis.Rule]bool
	// offers is what the component's world can give a rule.
	offers analysis.Needs
	// ways keeps the searches of Python stages from the start of Finish.
	ways *playthrough.Ways
	// replayed is the Pass's Replayed. It is nil until Finish.
	replayed map[string]bool
}

func newRunner(settings Settings, component play.Component) *runner {
	r := &runner{settings: settings, component: component, selected: map[*analysis.Rule]bool{}, offers: analysis.World}
	for _, rule := range allRules {
		r.selected[rule] = lists(settings.Checks, rule)
	}
	if !play.NewCase(component.Name()).Python {
		r.offers |= analysis.Solutions | analysis.Roles | analysis.Simulator
	} else {
		r.offers |= analysis.Python
	}
	return r
}

// only returns a runner for what it takes to meet one rule. Any rule may run into a failure of the author's code.
func (r *runner) only(rule *analysis.Rule) *runner {
	if analysis.MetByAny(rule) {
		return r
	}
	return r.selecting(rule.String())
}

// selecting returns a runner for one check or rule.
func (r *runner) selecting(name string) *runner {
	settings := r.settings
	settings.Checks = []string{name}
	narrow := newRunner(settings, r.component)
	narrow.ways = r.ways
	narrow.replayed = map[string]bool{}
	return narrow
}

// depth is how far one seed is looked into.
type depth int

const (
	unplayed depth = iota // its task is built, for the rules that need no world
	shallow               // it is also played once
	deep                  // it also gets the costly rules
)

// depthOf is the one place that says how far each of the first seeds is looked into. Finish may go deeper into rare ones.
func (r *runner) depthOf(task int) depth {
	if r.isPython() {
		return r.pythonDepth(task)
	}
	if r.settings.Thorough || task < deepSeeds {
		return deep
	}
	return shallow
}

func (r *runner) caseOf(task int) play.Case { return r.settings.caseOf(r.component.Name(), task) }

// Run checks one seed.
func (r *runner) Run(task int, tally *Tally) {
	tally.merge(r.inspect(r.caseOf(task), r.depthOf(task), nil).tallied())
}

// build is play.Component.Open, but it also says whether a preset drew from its stream, and lets watch see the sampling.
func (r *runner) build(c play.Case, watch func(requests.Event)) (game *play.Game, drew bool, err error) {
	if r.component.Preset != nil {
		var pcg rand.PCG
		stream.Seed(&pcg, stream.Start, c.Seed, int64(c.Task))
		before := pcg
		task, err := r.component.Build(rand.New(&pcg), c.Options)
		if err != nil {
			return nil, false, &analysis.BuildError{Err: err, Task: task}
		}
		game, err = r.component.Adopt(c, task)
		return game, pcg != before, err
	}
	sampler, err := requests.New(*r.component.Definition, c.Sampling())
	if err != nil {
		return nil, false, err
	}
	sampler.Watch = watch
	chain := new(requests.Chain)
	if len(c.Draws) > 0 {
		err = sampler.Replay(c.Task, c.Draws, chain)
	} else {
		err = sampler.Sample(c.Task, chain)
	}
	if err == nil && len(chain.Task.Stages) == 0 {
		err = play.ErrEmpty
	}
	if err != nil {
		return nil, false, &analysis.BuildError{Err: err, Task: &chain.Task, Draws: chain.Draws}
	}
	game, err = r.component.Adopt(c, &chain.Task)
	if err != nil {
		return nil, true, err
	}
	game.Chain = chain
	return game, true, nil
}

// replay builds and plays a seed again, or returns nil.
func (r *runner) replay(task int) *playthrough.Run {
	batch.Alive()
	game, _, err := r.build(r.caseOf(task), nil)
	if err != nil {
		return nil
	}
	run := playthrough.New(game)
	run.Play(r.playOptions(nil))
	return run
}
