package play

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/internal/play/vocab"
	"github.com/scenarios/scenarios/internal/python"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// Game is a Case with its task built and validated, from which each environment's episode starts.
type Game struct {
	Case    Case
	Task    *scenario.Task
	Chain   *requests.Chain // nil for a preset
	Planner sim.Planner     // nil for the built-in one
	// PlannerAddress is the server through which a Python task on PhysX plans, or "" to plan in the Python process.
	PlannerAddress string
	Notices        []string
	Panel          *judge.Panel // judges the answers of all its episodes

	skills     []scenario.Skill
	vocabulary *vocab.Draw
}

// ErrEmpty is the error for a sampled task with no stages.
var ErrEmpty = errors.New("the chain has no stages")

// Open builds a Case of a registered component.
func Open(c Case) (*Game, error) {
	if err := c.checkWorld(); err != nil {
		return nil, err
	}
	component, err := FindFor(c.Component, c.Options)
	if err != nil {
		return nil, err
	}
	return component.Open(c)
}

// Open builds a Case. An error in the author's code, and not in the Case, is blamed on the scenario.
func (comp Component) Open(c Case) (*Game, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	if comp.Preset != nil {
		if len(c.Setup) > 0 || len(c.Draws) > 0 {
			return nil, fmt.Errorf("%s is a preset, and only a definition has requests to set up", comp.Name())
		}
		task, err := comp.Build(stream.New(stream.Start, c.Seed, int64(c.Task)), c.Options)
		if err != nil {
			return nil, Blame(comp, err)
		}
		return comp.Adopt(c, task)
	}
	sampler, err := requests.New(*comp.Definition, c.Sampling())
	if err != nil {
		return nil, err
	}
	chain := new(requests.Chain)
	if len(c.Draws) > 0 {
		err = sampler.Replay(c.Task, c.Draws, chain)
	} else {
		err = sampler.Sample(c.Task, chain)
	}
	if err == nil && len(chain.Task.Stages) == 0 {
		err = fmt.Errorf("task %d: %w (%s)", c.Task, ErrEmpty, chain.End)
	}
	if err != nil {
		return nil, Blame(comp, err)
	}
	g, err := comp.Adopt(c, &chain.Task)
	if err == nil {
		g.Chain = chain
	}
	return g, err
}

// Blame marks an error from a component's code as its author's, unless it is nil or the options'.
func Blame(comp Component, err error) error {
	if err == nil || errors.Is(err, scenario.ErrOption) {
		return err
	}
	return blame.Failed(fmt.Errorf("%s: %w", comp.Name(), err))
}

// Build returns a preset's task, validated. On a mistake that validation finds it returns the task too.
func (comp Component) Build(r *rand.Rand, options scenario.Options) (task *scenario.Task, err error) {
	defer source.Catch(&err)
	built, err := comp.Preset.Build(r, options)
	if err != nil {
		return nil, err
	}
	return &built, built.Validate()
}

// HasToolsFor reports whether env has every tool that a skill calls.
func HasToolsFor(env *scenario.Env, s scenario.Skill) bool {
	return !slices.ContainsFunc(s.Tools, func(name string) bool { return env.Tool(name) == nil })
}

// Adopt is Open for the Case's task when that is already built and validated.
func (comp Component) Adopt(c Case, task *scenario.Task) (*Game, error) {
	g, err := comp.adopt(c, task)
	if err == nil {
		err = g.verify()
	}
	if err != nil {
		return nil, err
	}
	return g, nil
}

func (comp Component) adopt(c Case, task *scenario.Task) (*Game, error) {
	g := &Game{Case: c, Task: task, Panel: &judge.Panel{Policy: c.Policy()}}
	if python.Is(task) {
		g.Notices = python.Notices(task)
	}
	if c.Skills {
		for _, s := range comp.Provider.Skills {
			if s.Callable() && task.Env.Tool(s.Name) == nil && HasToolsFor(&task.Env, s) {
				g.skills = append(g.skills, s)
			}
		}
		if len(g.skills) == 0 {
			g.Notices = append(g.Notices, comp.Name()+" has no skill that works with its tools")
		}
	}
	if !c.Randomized {
		return g, nil
	}
	if python.Is(task) {
		named, err := python.ForRenaming(task, c.Vocabulary == "")
		if err != nil {
			return nil, Blame(comp, err)
		}
		task = named
	}
	text := cmp.Or(c.Vocabulary, task.Env.Vocabulary)
	if text == "" {
		g.Notices = append(g.Notices, comp.Name()+" has no vocabulary file, so its names stay as they are; give one with --vocabulary FILE")
		return g, nil
	}
	file, err := parseVocabulary(text)
	if err == nil {
		g.vocabulary, err = file.Draw(&task.Env, g.skills, stream.New(stream.Vocabulary, c.Seed, int64(c.Task)))
	}
	if err != nil && c.Vocabulary == "" {
		return nil, Blame(comp, fmt.Errorf("its vocabulary file: %w", err))
	} else if err != nil {
		return nil, fmt.Errorf("the vocabulary file: %w", err)
	}
	if unused := g.vocabulary.Unused; c.Vocabulary != "" && len(unused) > 0 {
		g.Notices = append(g.Notices, fmt.Sprintf("%s has nothing for these entries of the vocabulary file: %s", comp.Name(), strings.Join(unused, ", ")))
	}
	return g, nil
}

var vocabularies struct {
	sync.Mutex
	parsed map[string]*vocab.File
}

// parseVocabulary remembers each file, since a check draws from the same one for hundreds of tasks.
func parseVocabulary(text string) (*vocab.File, error) {
	vocabularies.Lock()
	defer vocabularies.Unlock()
	if file, ok := vocabularies.parsed[text]; ok {
		return file, nil
	}
	file, err := vocab.Parse(text)
	if err != nil {
		return nil, err
	}
	const most = 64
	if vocabularies.parsed == nil || len(vocabularies.parsed) == most {
		vocabularies.parsed = map[string]*vocab.File{}
	}
	vocabularies.parsed[text] = file
	return file, nil
}

// Config returns the executor's settings for one environment.
func (g *Game) Config(env int) episode.Config {
	c := &g.Case
	config := episode.Config{Seed: c.Seed, Task: c.Task, Env: env, Faults: c.Faults, Force: c.Force, Answers: c.Answers,
		Skills: g.skills, Vocabulary: g.vocabulary, Planner: g.Planner, Panel: g.Panel}
	if python.Is(g.Task) {
		config.NewBackend = func(config episode.Config) (episode.Backend, error) {
			return python.NewBackend(g.Task, config, python.Motion{Physics: c.Physics, Planner: g.PlannerAddress})
		}
	}
	return config
}

// Start begins one environment's episode. Its error is blamed on the scenario.
func (g *Game) Start(env int) (*episode.Episode, []episode.Event, error) {
	e, events, err := episode.New(g.Task, g.Config(env))
	return e, events, blame.Failed(err)
}
