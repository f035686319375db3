package rules

import "github.com/scenarios/scenarios/internal/check/analysis"

// brokenAnalyzer reports a failure of the author's code that the playthrough itself has met.
var brokenAnalyzer = &analysis.Analyzer{Name: "broken", Rules: []*analysis.Rule{analysis.Panic, analysis.BadEdit, analysis.Unbuildable}, Run: runBroken}

func runBroken(p *analysis.Pass) {
	if len(p.Entered) == 0 && p.Broken == nil {
		return // this seed is not played
	}
	p.Tried(analysis.Panic, 1)
	p.Tried(analysis.BadEdit, 1)
	p.Tried(analysis.Unbuildable, 1)
	for _, s := range p.Entered {
		if s.AtEntry.Err != nil {
			p.Broke(analysis.Panic, s, s.AtEntry.Err, analysis.At(s, "status"))
		}
	}
	if p.Broken == nil {
		return
	}
	var script analysis.Script
	if s := p.Last(); s != nil {
		script = analysis.Replaying(s)
		script.Moves = append(script.Moves, analysis.Mutants(p.Breaking...)...)
		if len(p.Breaking) == 0 {
			script.Commands = []string{"hint"}
		}
	}
	p.Broke(analysis.Panic, p.Last(), p.Broken, script)
}
