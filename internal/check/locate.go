package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/scenario"
)

// A tally keeps the ways in which the first seeds make their goals and solutions, up to a limit.
const (
	stackSeeds = 10
	mostStacks = 200
)

// Stack is the author's lines that led to the making of a goal, a solution or a component, the innermost first.
type Stack []source.Frame

// locate gives the sighting the place of the first culprit that has one.
func (s *Sighting) locate(culprits []analysis.Located) {
	for _, culprit := range culprits {
		if culprit == nil {
			continue
		}
		s.File, s.Line = culprit.Source()
		if s.File != "" {
			s.Stack = source.Callers(culprit)
			return
		}
	}
}

// partsOf returns what a stage is made of that knows its place, in the order in which they stand for the stage.
func partsOf(stage *scenario.Stage) []analysis.Located {
	var parts []analysis.Located
	for i := range stage.Goals {
		parts = append(parts, &stage.Goals[i])
	}
	return append(parts, stage.Answer, stage.Solution)
}

func (t *Tally) noteStack(stack Stack) {
	if len(stack) > 1 && len(t.Stacks) < mostStacks && !containsStack(t.Stacks, stack) {
		t.Stacks = append(t.Stacks, stack)
	}
}

func containsStack(stacks []Stack, stack Stack) bool {
	return slices.ContainsFunc(stacks, func(other Stack) bool { return slices.Equal(other, stack) })
}

// leaveHelpers moves each finding out of a helper that other callers use with no such finding, to the line that calls it.
// seen are the stacks of the goals and solutions that the run has met.
func (r *Report) leaveHelpers(seen []Stack) {
	for _, registered := range scenario.Registered() {
		for _, component := range registered.Components() {
			seen = append(seen, source.Callers(component))
		}
	}
	faulty := map[string][]Stack{}
	for _, c := range r.Components {
		for _, f := range c.Findings {
			faulty[f.Rule] = append(faulty[f.Rule], f.Stack)
		}
	}
	for _, c := range r.Components {
		for i := range c.Findings {
			f := &c.Findings[i]
			for depth := 1; depth < len(f.Stack) && hasSoundCaller(f.Stack, depth, seen, faulty[f.Rule]); depth++ {
				f.Through = append(f.Through, fmt.Sprintf("%s:%d", nearPath(f.File), f.Line))
				f.File = f.Stack[depth].File
				f.Line = f.Stack[depth].Line
			}
			f.File = nearPath(f.File)
			for k := range f.Related {
				f.Related[k].File = nearPath(f.Related[k].File)
			}
			f.Stack = nil
		}
	}
}

// hasSoundCaller reports whether the innermost lines of a stack, as many as depth, are also reached from another line that has no finding.
func hasSoundCaller(stack Stack, depth int, seen, faulty []Stack) bool {
	return slices.ContainsFunc(seen, func(other Stack) bool {
		return len(other) > depth && slices.Equal(other[:depth], stack[:depth]) && other[depth] != stack[depth] && !containsStack(faulty, other)
	})
}

// nearPath returns a file's path from the working folder, if it lies under it.
func nearPath(file string) string {
	dir, _ := os.Getwd()
	if near, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(near) {
		return filepath.ToSlash(near)
	}
	return file
}
