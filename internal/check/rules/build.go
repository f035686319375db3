package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

func buildRule(id, doc string) *analysis.Rule {
	return &analysis.Rule{Check: lint, ID: id, Severity: analysis.Error, Doc: doc}
}

var (
	buildFails   = buildRule("build", "A preset returns an error, panics, or gives a task that is not valid.")
	emptyChain   = buildRule("empty-chain", "A sampled task has no stages.")
	invalidStage = buildRule("invalid-stage", "A stage lacks a target or a goal, or names an unknown body or tool.")

	// phaseRules has the rule for a failure in each phase of sampling.
	phaseRules = map[requests.Phase]*analysis.Rule{
		requests.PhaseStart:      buildRule("start", "A definition's start function fails."),
		requests.PhaseWeight:     buildRule("weight", "A request's Weight panics, or is negative or not finite."),
		requests.PhaseSample:     buildRule("sample", "A request's Sample panics."),
		requests.PhaseStages:     buildRule("stages", "A request's Stages panics."),
		requests.PhaseApply:      buildRule("apply", "A request's Apply panics."),
		requests.PhaseGeneration: buildRule("generation", "A chain of requests does not end."),
		requests.PhaseValidation: buildRule("validation", "A sampled task's Env is not valid."),
	}
)

var buildAnalyzer = &analysis.Analyzer{Name: "build", Rules: buildRules(), Unbuilt: reportUnbuilt, Run: countBuild}

func buildRules() []*analysis.Rule {
	all := []*analysis.Rule{buildFails, emptyChain, invalidStage}
	for _, phase := range slices.Sorted(maps.Keys(phaseRules)) {
		all = append(all, phaseRules[phase])
	}
	return all
}

func countBuild(p *analysis.Pass) {
	for _, rule := range buildRules() {
		p.Tried(rule, 1)
	}
}

// reportUnbuilt reports a task that could not be sampled, built or validated.
func reportUnbuilt(p *analysis.Pass, err error) {
	countBuild(p)
	d := analysis.Diagnostic{Rule: buildFails, Message: err.Error()}
	var sampling *requests.Error
	if errors.As(err, &sampling) {
		_, d.Request, _ = strings.Cut(sampling.Request, " ")
		d.Rule = cmp.Or(phaseRules[sampling.Phase], buildFails)
		d.Message = fmt.Sprintf("in phase %s: %v", sampling.Phase, sampling.Err)
		d.Culprit = requestNamed(p.Component, d.Request)
	}
	var (
		panicked *source.Panic
		stage    *scenario.StageError
		partial  *analysis.BuildError
	)
	switch {
	case errors.Is(err, play.ErrEmpty):
		d.Rule = emptyChain
		d.Message = "the task has no stages: no request is eligible at the start, or the first is longer than the stage limit"
	case errors.As(err, &panicked):
		d.Message = "panic while the task is built: " + panicked.Value
		d.Culprit = analysis.Line{File: panicked.File, Line: panicked.Line}
		if p.Case.Python {
			d.Site = fmt.Sprint(filepath.Base(panicked.File), ":", panicked.Line)
			d.Root = fmt.Sprint("building raises at ", panicked.File, ":", panicked.Line)
		}
	case errors.As(err, &stage) && errors.As(err, &partial) && partial.Task != nil:
		d.Rule = invalidStage
		d.StageName = stage.Name
		d.Message = stage.Err.Error()
		if file, _ := partial.Task.Stages[stage.Index].Source(); file != "" {
			d.Culprit = &partial.Task.Stages[stage.Index]
		}
	}
	p.Report(d)
}

// requestNamed returns the component's request with this name, or nil.
func requestNamed(component play.Component, name string) analysis.Located {
	for i := 0; component.Definition != nil && i < len(component.Definition.Requests); i++ {
		if request := &component.Definition.Requests[i]; request.Name == name {
			return request
		}
	}
	return nil
}
