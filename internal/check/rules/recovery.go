package rules

import (
	"errors"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
)

var (
	faultBeatsSolution = &analysis.Rule{Check: recovery, ID: "solution-loses", Severity: analysis.Error, Needs: played | analysis.Simulator, Deep: true,
		Doc: "With one of a stage's faults forced, a `Solve` solution loses.", Idle: "no stage has faults"}
	faultLeavesNoWay = &analysis.Rule{Check: recovery, ID: "no-way", Severity: analysis.ErrorUnlessGuessed, Needs: played | analysis.Simulator, Deep: true,
		Doc: "With one of a stage's faults forced, no calls pass it. It is an error only if the search was exact.", Idle: "no stage has faults"}
)

var recoveryAnalyzer = &analysis.Analyzer{Name: "recovery", Rules: []*analysis.Rule{faultBeatsSolution, faultLeavesNoWay}, Run: runRecovery}

func runRecovery(p *analysis.Pass) {
	for _, s := range p.Passed() {
		for i := range s.Faults {
			forceFault(p, s, i)
		}
	}
}

func forceFault(p *analysis.Pass, s *playthrough.Stage, fault int) {
	name := s.Faults[fault].Name
	force := &episode.Force{Stage: s.Index, Fault: fault}
	script := analysis.At(s, "solve stage")
	script.Force = force
	forced, err := s.Entry.Forcing(fault)
	if err == nil && forced == nil {
		return // the fault finds nothing to strike
	}
	if err == nil {
		_, err = s.Redo(forced.Alone())
	}
	var lost *play.Unsolved
	if err != nil && !errors.As(err, &lost) {
		p.Broke(faultBeatsSolution, s, err, script)
		return
	}
	p.Tried(faultBeatsSolution, 1)
	if lost == nil {
		p.Tried(faultLeavesNoWay, 1)
		return
	}
	if !s.Solution.Fixed() || s.IsText() {
		d := lostDiagnostic(s, lost, "with "+name+" its solution loses: ")
		d.Rule = faultBeatsSolution
		d.Script.Force = force
		p.Report(d)
		return
	}
	// A list cannot adapt, but an agent can.
	switch search := explore.Way(forced, p.SearchCalls, s.Acts()...); {
	case search.Err != nil:
		script = analysis.Playing(s, search.Way...)
		script.Force = force
		p.Broke(faultLeavesNoWay, s, search.Err, script)
	case search.Found != nil:
		p.Tried(faultLeavesNoWay, 1)
	case search.Proved || search.Unlikely:
		p.Tried(faultLeavesNoWay, 1)
		script.Commands = []string{"status"}
		p.Report(analysis.Diagnostic{Rule: faultLeavesNoWay, Stage: s, Guess: !search.Proved, Script: script,
			Message: "with " + name + " " + noWayMessage(&search, "its budget")})
	default:
		p.Gap(faultLeavesNoWay, name+" on "+s.Name+", where the search gave up: "+search.Why())
	}
}
