package rules

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// argumentSeeds is how many of the first tasks have their tools probed. A tool's code is the same on all.
const argumentSeeds = 2

var acceptsAnyName = &analysis.Rule{Check: lint, ID: "any-name", Severity: analysis.Warning, Needs: played | analysis.Python, Deep: true,
	Doc: "A tool reports success, with `None` in its reply, for a name that nothing has.", Idle: "no tool takes a name"}

// argumentsAnalyzer gives each Python tool the names of other things, as a confused agent would. The tool should refuse them, and not raise.
var argumentsAnalyzer = &analysis.Analyzer{Name: "python-arguments", Rules: []*analysis.Rule{acceptsAnyName, analysis.Panic}, Run: runArguments}

var nonePattern = regexp.MustCompile(`\bNone\b`)

func runArguments(p *analysis.Pass) {
	first := slices.IndexFunc(p.Entered, func(s *playthrough.Stage) bool { return s.Guessed != nil })
	if first < 0 || !p.Deep {
		return
	}
	for _, s := range p.Entered {
		for i := 0; s.Guessed != nil && i < len(s.Guessed.Crashes); i++ {
			crash := s.Guessed.Crashes[i]
			steps := playthrough.StepsOf(crash.Calls)
			last := steps[len(steps)-1]
			if _, err := s.Entry.Rehearsal().Alone().Do(last); err != nil && err.Error() == crash.Err.Error() {
				steps = []scenario.Step{last}
			}
			p.Broke(acceptsAnyName, s, crash.Err, analysis.Playing(s, steps...))
		}
	}
	if p.Case.Task >= argumentSeeds {
		return
	}
	for i := range p.Task.Env.Tools {
		probeTool(p, &p.Task.Env.Tools[i], p.Entered[first])
	}
}

// probeTool varies each argument of one call of a tool: a call that has worked, or else one that is made up on a stage's entry.
func probeTool(p *analysis.Pass, tool *scenario.Tool, s *playthrough.Stage) {
	from := s.Entry
	base := scenario.Call{Tool: tool.Name}
	if len(from.Robots()) > 1 {
		base.Robot = from.Robots()[0]
	}
	for _, param := range tool.Params {
		base.Args = append(base.Args, scenario.Arg{Name: param.Name, Value: oddValues(param.Type)[0]})
	}
	var before []*playthrough.Step
	if stage, i := firstCallOf(p, tool.Name); stage != nil {
		s = stage
		before = s.Steps[:i]
		from = s.Steps[i].Before
		base = s.Steps[i].Action.Calls[0]
	}
	for i, arg := range base.Args {
		var values []any
		if k := slices.IndexFunc(tool.Params, func(param scenario.Param) bool { return param.Name == arg.Name }); k >= 0 {
			values = oddValues(tool.Params[k].Type)
		}
		if _, isName := arg.Value.(string); isName {
			for _, name := range oneOfEachKind(s, from) {
				values = append(values, name)
			}
		}
		for _, value := range values {
			call := base
			call.Args = slices.Clone(base.Args)
			call.Args[i].Value = value
			script := analysis.Script{From: s, Moves: append(analysis.Recorded(before), analysis.Mutants(stepOf(call))...)}
			turn, err := from.Rehearsal().Alone().Do(stepOf(call))
			p.Tried(acceptsAnyName, 1)
			switch {
			case err != nil:
				p.Broke(acceptsAnyName, s, err, script)
			case value == nonsense && turn.OK() && nonePattern.MatchString(turn.Replies[0].Message):
				p.Report(analysis.Diagnostic{Rule: acceptsAnyName, Site: tool.Name, Culprit: tool, Script: script,
					Message: fmt.Sprintf("%s reports success, though nothing has that name: %q", call, turn.Replies[0].Message)})
			}
		}
	}
}

// oddValues returns values of a parameter's type that its tool is unlikely to expect.
func oddValues(paramType string) []any {
	switch paramType {
	case "int", "float":
		return []any{json.Number("0"), json.Number("-1"), json.Number("999")}
	case "bool":
		return []any{true, false}
	case "list":
		return []any{[]any{}, []any{nonsense}}
	case "dict":
		return []any{map[string]any{}, map[string]any{nonsense: nonsense}}
	}
	return []any{nonsense, ""}
}

// firstCallOf returns the stage and the step in which the playthrough first calls a tool, or nil.
func firstCallOf(p *analysis.Pass, tool string) (*playthrough.Stage, int) {
	for _, s := range p.Entered {
		if i := slices.IndexFunc(s.Steps, func(step *playthrough.Step) bool { return usesTool(step.Action.Calls, tool) }); i >= 0 {
			return s, i
		}
	}
	return nil, 0
}

// oneOfEachKind returns names that an agent could come across, without those that differ from another only by a number.
func oneOfEachKind(s *playthrough.Stage, e *episode.Episode) []string {
	var names []string
	seen := map[string]bool{}
	known := listed(e.View())
	if s.Guessed != nil {
		known = append(known, s.Guessed.Clues.Things...)
	}
	for _, name := range known {
		kind := stemOf(name)
		if !seen[kind] {
			names = append(names, name)
		}
		seen[kind] = true
	}
	return names
}
