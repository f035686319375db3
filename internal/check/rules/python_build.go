package rules

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/python"
)

// sceneSeeds is how many of the first tasks have their scene built under another hash seed too, if its options differ.
const sceneSeeds = 10

var (
	hashOrder = &analysis.Rule{Check: determinism, ID: "hash-order", Severity: analysis.Error, Needs: analysis.Python,
		Doc: "One seed gives another task under another `PYTHONHASHSEED`."}
	storedForm = &analysis.Rule{Check: lint, ID: "stored-form", Severity: analysis.Warning, Needs: analysis.Python,
		Doc: "A stage plays otherwise, or raises, once it has been through `to_spec` and `from_spec`.", Idle: "no stage has _to_spec_arguments"}
	classState = &analysis.Rule{Check: determinism, ID: "class-state", Severity: analysis.Warning, Needs: analysis.Python, Deep: true,
		Doc: "Building a task changes a module's or a class's data, which the other tasks in that process share."}
)

// pythonBuildAnalyzer builds a Python task again in the ways in which MAGMA's users do.
var pythonBuildAnalyzer = &analysis.Analyzer{Name: "python-build", Rules: []*analysis.Rule{hashOrder, storedForm, classState}, Run: runPythonBuild}

func runPythonBuild(p *analysis.Pass) {
	if p.Wants(hashOrder) {
		checkHashOrder(p)
	}
	if p.Wants(storedForm) {
		checkStoredForms(p)
	}
	if p.Wants(classState) {
		checkClassState(p)
	}
}

func checkClassState(p *analysis.Pass) {
	file, line, err := python.Leak(p.Task)
	if err != nil {
		p.Gap(classState, "the data that tasks share: "+err.Error())
		return
	}
	p.Tried(classState, 1)
	if file != "" {
		p.Report(analysis.Diagnostic{Rule: classState, Site: fmt.Sprint(filepath.Base(file), ":", line), Culprit: analysis.Line{File: file, Line: line},
			Message: "this line writes into data of a module or a class, so it also changes the other tasks that the same process builds; copy the data first"})
	}
}

func checkHashOrder(p *analysis.Pass) {
	difference, err := python.HashDifference(p.Task, p.Case.Task < sceneSeeds)
	if err != nil {
		p.Gap(hashOrder, "another PYTHONHASHSEED: "+err.Error())
		return
	}
	p.Tried(hashOrder, 1)
	if difference == nil {
		return
	}
	d := analysis.Diagnostic{Rule: hashOrder, Culprit: difference,
		Message: fmt.Sprintf("the same seed gives another task under PYTHONHASHSEED=%d", python.OtherHashSeed)}
	switch {
	case difference.File != "":
		d.Site = fmt.Sprint(filepath.Base(difference.File), ":", difference.Line)
		d.Message += fmt.Sprintf(": this line draws from %.120s, and there from %.120s; sort the set first", difference.Here, difference.There)
	case difference.Stage >= 0:
		d.Stage = p.Stages[difference.Stage]
		d.Message += ": this stage's words or goals follow the order of a set"
	default:
		d.Message += ": its scene or its memory follows the order of a set"
	}
	p.Report(d)
}

func checkStoredForms(p *analysis.Pass) {
	forms, err := python.StoredForms(p.Task)
	if err != nil {
		p.Gap(storedForm, "storing the stages: "+err.Error())
		return
	}
	p.Tried(storedForm, len(forms))
	for _, index := range slices.Sorted(maps.Keys(forms)) {
		if form := forms[index]; form.Problem != "" && index < len(p.Stages) {
			name := p.Stages[index].Name
			p.Report(analysis.Diagnostic{Rule: storedForm, Site: name, Culprit: form,
				Message: fmt.Sprintf("when %s is stored with to_spec and made again, %.300s", name, form.Problem)})
		}
	}
}
