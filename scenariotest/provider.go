package scenariotest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/skills/skillcheck"
	"github.com/scenarios/scenarios/scenario"
)

// ProviderConformance checks what every command assumes of a provider, registered or not: its components load,
// two loads share no state that changes, concurrent builds agree, unknown names give typed errors, and its skills are sound.
// It does not ask whether the tasks are right. Run it with -race too.
func ProviderConformance(t *testing.T, p scenario.Provider) {
	t.Helper()
	if err := p.Validate(); err != nil {
		t.Fatal(err)
	}
	runClauses(t, provided{t.Context(), p}, providerClauses())
}

const (
	conformanceSeeds = 4
	unknownName      = "no_such_name"
)

// provided is the provider under test.
type provided struct {
	ctx context.Context
	scenario.Provider
}

func providerClauses() []clause[provided] {
	return []clause[provided]{
		{"it offers something", provided.offers},
		{"components load", forComponents(loads)},
		{"loads share no mutable state", forComponents(sharesNothing)},
		{"concurrent builds agree", forComponents(buildsConcurrently)},
		{"unknown names in options give typed errors", forComponents(refusesOptions)},
		{"unknown names in calls do not panic", forComponents(survivesCalls)},
		{"skills have their tools", provided.equipsSkills},
		{"skill files are valid", provided.validSkillFiles},
	}
}

func forComponents(check func(play.Component) error) func(provided) error {
	return func(p provided) error {
		var failures []error
		for _, c := range play.Components(p.Provider) {
			if err := check(c); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", c.Name(), err))
			}
		}
		return errors.Join(failures...)
	}
}

func (p provided) offers() error {
	if len(p.Components())+len(p.Skills) == 0 {
		return errors.New("it has no preset, definition or skill")
	}
	return nil
}

// loadAll builds the first task of each seed. An empty chain is left out.
func loadAll(c play.Component) (games []*play.Game, err error) {
	for seed := range int64(conformanceSeeds) {
		spec := play.NewCase(c.Name())
		spec.Seed = seed
		spec.Answers = true
		game, err := c.Open(spec)
		if errors.Is(err, play.ErrEmpty) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("seed %d: %w", seed, err)
		}
		games = append(games, game)
	}
	if len(games) == 0 {
		return nil, play.ErrEmpty
	}
	return games, nil
}

func loads(c play.Component) error {
	games, err := loadAll(c)
	for _, game := range games {
		if _, _, err := game.Start(0); err != nil {
			return fmt.Errorf("seed %d: %w", game.Case.Seed, err)
		}
	}
	return err
}

// outline is all of a task that is data, one fact a line.
func outline(game *play.Game) []string {
	env := game.Task.Env
	lines := []string{fmt.Sprintf("robots %v, attributes %v, memory %q", env.Scene.Robots, env.Attributes, env.Memory)}
	for _, b := range env.Scene.Bodies {
		lines = append(lines, fmt.Sprintf("body %v", b))
	}
	for _, tool := range env.Tools {
		lines = append(lines, "tool "+tool.Name)
	}
	for _, s := range game.Task.Stages {
		lines = append(lines, fmt.Sprintf("stage %s %q: %v %v in %d to %d calls", s.Name, s.Instruction, s.Goals, s.Answer, s.TargetCalls, s.MaxCalls))
	}
	return lines
}

// transcript plays the solutions for as long as they go.
func transcript(game *play.Game) (lines []string) {
	e, _, err := game.Start(0)
	if err == nil {
		err = play.Solve(e, func(turn episode.Transition) {
			step := turn.Action
			for _, reply := range turn.Replies {
				lines = append(lines, fmt.Sprintf("%s: %t %s", reply.Call, reply.OK, reply.Message))
			}
			lines = append(lines, fmt.Sprintf("%s: reward %d", step, turn.Last().Reward))
		})
	}
	return append(lines, fmt.Sprint("end: ", err))
}

// same returns an error that shows the first line in which two accounts differ.
func same(what string, before, after []string) error {
	before = append(slices.Clip(before), "nothing more")
	after = append(slices.Clip(after), "nothing more")
	for i := range min(len(before), len(after)) {
		if before[i] != after[i] {
			return fmt.Errorf("%s:\nfirst %s\nthen  %s", what, before[i], after[i])
		}
	}
	return nil
}

// sharesNothing checks that playing a task, and building others, changes neither it nor a second load of it.
func sharesNothing(c play.Component) error {
	games, err := loadAll(c)
	for _, earlier := range games {
		first, err := c.Open(earlier.Case)
		if err != nil {
			return err
		}
		built := outline(first)
		played := transcript(first)
		if _, err := loadAll(c); err != nil {
			return err
		}
		changed := same("playing a task, or building others, changed it", built, outline(first))
		second, err := c.Open(earlier.Case)
		if err != nil {
			return err
		}
		err = errors.Join(changed, same("a second load differs", built, outline(second)), same("a second load plays differently", played, transcript(second)))
		if err != nil {
			return fmt.Errorf("seed %d: %w", earlier.Case.Seed, err)
		}
	}
	return err
}

func buildsConcurrently(c play.Component) error {
	outlineAll := func() (lines []string, err error) {
		games, err := loadAll(c)
		for _, game := range games {
			lines = append(lines, outline(game)...)
		}
		return lines, err
	}
	alone, err := outlineAll()
	if err != nil {
		return err
	}
	var group errgroup.Group
	for range 8 {
		group.Go(func() error {
			together, err := outlineAll()
			if err != nil {
				return err
			}
			return same("built alongside others, a task differs", alone, together)
		})
	}
	return group.Wait()
}

// refusesOptions gives each text option a name that nothing has. The task must either build, or fail with scenario.ErrOption.
func refusesOptions(c play.Component) error {
	var failures []error
	for _, option := range c.Info().Options {
		if option.Type != "str" && option.Type != "list" {
			continue
		}
		spec := play.NewCase(c.Name())
		spec.Options = scenario.Options{option.Name: unknownName}
		if _, err := c.Open(spec); err != nil && !errors.Is(err, scenario.ErrOption) && !errors.Is(err, play.ErrEmpty) {
			failures = append(failures, fmt.Errorf("%s=%s: give the option an enum, or wrap scenario.ErrOption: %w", option.Name, unknownName, err))
		}
	}
	return errors.Join(failures...)
}

// survivesCalls calls each tool with names that nothing has. The tool may refuse, but must not panic.
func survivesCalls(c play.Component) error {
	games, err := loadAll(c)
	if err != nil {
		return err
	}
	e, _, err := games[0].Start(0)
	if err != nil {
		return err
	}
	// On a stage that waits for words the executor would not ask the tool at all.
	for !e.Finished() && e.Stage().IsText() {
		if _, err := e.Skip(); err != nil {
			return err
		}
	}
	unknown := map[string]any{"str": unknownName, "list": []any{unknownName}, "dict": map[string]any{unknownName: unknownName}, "bool": true, "int": 1, "float": 1}
	for _, tool := range e.Task.Env.Tools {
		call := scenario.Call{Robot: e.Robots()[0], Tool: tool.Name}
		for _, param := range tool.Params {
			call.Args = append(call.Args, scenario.Arg{Name: param.Name, Value: unknown[param.Type]})
		}
		if _, err := e.Clone().Do(scenario.Step{Calls: []scenario.Call{call}}); err != nil {
			return fmt.Errorf("%s: %w", call, err)
		}
	}
	return nil
}

// equipsSkills checks that each skill's tools exist in some task.
func (p provided) equipsSkills() error {
	tools := skillcheck.KnownTo(p.ctx, []scenario.Provider{p.Provider}).Tools
	for _, s := range p.Skills {
		for _, tool := range s.Tools {
			if s.Callable() && !slices.Contains(tools, tool) {
				return fmt.Errorf("skill %s is never offered, since no task has its tool %q", s.Name, tool)
			}
		}
	}
	return nil
}

func (p provided) validSkillFiles() error {
	files := skillcheck.OfProvider(p.ctx, p.Provider)
	skillcheck.Check(files, skillcheck.KnownTo(p.ctx, []scenario.Provider{p.Provider}), false)
	if !slices.ContainsFunc(files, skillcheck.File.Failed) {
		return nil
	}
	var report strings.Builder
	err := skillcheck.WriteText(&report, files)
	return errors.Join(err, errors.New(report.String()))
}
