// Package rules holds the analyzers and mutators of "scenarios check", one a file.
//
// To add a rule: declare it beside its analyzer, list the analyzer in [Analyzers], and give it a broken fixture and a sound twin in package check.
package rules

import (
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

var (
	lint     = analysis.Lint
	spawn    = analysis.Spawn
	solvable = &analysis.Check{Name: "solvable", Doc: "a solution that loses, exceeds the budget or passes through something solid; with no solution, a stage that no calls can pass",
		Misses: func(r *playthrough.Run) bool { return r.Lost == nil }}
	freeWin   = &analysis.Check{Name: "free-win", Doc: "a stage that is won on entry, by a useless or failed call, by a shortcut, or by an answer that dodges"}
	falsePass = &analysis.Check{Name: "false-pass",
		Doc: "a solution that still wins with a call dropped, cut short, out of order or given a wrong value, or after harm is done; a win that does not last"}
	falseFail = &analysis.Check{Name: "false-fail", Idle: "the words allow no other way that could be made",
		Doc: "a way that does what was asked and loses: another order, choice, number or tool, or no unasked work; a free choice that is punished later"}
	budget   = &analysis.Check{Name: "budget", Doc: "a target count of calls that differs from what the solution needs"}
	recovery = &analysis.Check{Name: "recovery", Doc: "an injected fault that leaves no way to pass", Idle: "no stage has faults",
		Misses: func(r *playthrough.Run) bool {
			return slices.ContainsFunc(r.Task.Stages, func(s scenario.Stage) bool { return len(s.Faults) > 0 })
		}}
	determinism = &analysis.Check{Name: "determinism", Robust: true,
		Doc: "one Case giving two results: leaked state, a global random source, a weight that changes the state"}
	variety = &analysis.Check{Name: "variety", Doc: "a definition, or a preset that draws from its stream, with only one distinct task; a thing to be sensed that never varies",
		Idle: "it draws nothing", Misses: func(*playthrough.Run) bool { return false }}
	wording    = &analysis.Check{Name: "wording", Doc: "a goal about something that the agent was never told of, or that the words contradict; words that are false of the scene"}
	continuity = &analysis.Check{Name: "continuity", Idle: "there is no reset within an order, and no standing rule",
		Doc: "a reset that undoes work behind the agent's back; a standing rule that is dropped, kept or broken against the user's words"}
	vocabulary = &analysis.Check{Name: "vocabulary", Doc: "a real name shown, or a task no longer solvable, under --randomized", Idle: "no vocabulary file",
		Misses: func(r *playthrough.Run) bool { return r.Task.Env.Vocabulary != "" }}
)

// Checks returns the checks, in the order of the report.
func Checks() []*analysis.Check {
	return []*analysis.Check{lint, spawn, solvable, freeWin, falsePass, falseFail, budget, recovery, determinism, variety, wording, continuity, vocabulary}
}

// Analyzers returns the analyzers in the order in which they run.
// Determinism is first, since it can spoil a seed. Of several findings in one family, the earliest here is reported.
func Analyzers() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		determinismAnalyzer, buildAnalyzer, brokenAnalyzer, namesAnalyzer, domainsAnalyzer, sensorsAnalyzer, eligibilityAnalyzer, bodiesAnalyzer,
		spawnAnalyzer, solvableAnalyzer, linksAnalyzer, doorsAnalyzer, entryAnalyzer, answersAnalyzer,

		givenAnalyzer, garbledAnalyzer, driftAnalyzer, resetAnalyzer, forbiddenAnalyzer, placingAnalyzer, untoldAnalyzer, numberAnalyzer, lookupAnalyzer, unknowableAnalyzer,
		sameWordsAnalyzer, followsAnalyzer, unreadAnalyzer, sceneAnalyzer, statesAnalyzer, keyAnalyzer,

		uselessAnalyzer, leftoverAnalyzer, dropMutator.Analyzer(), nameMutator.Analyzer(), numberMutator.Analyzer(), switchMutator.Analyzer(),
		toolMutator.Analyzer(), cutMutator.Analyzer(), orderMutator.Analyzer(), lastsAnalyzer, disturbMutator.Analyzer(), surplusMutator.Analyzer(),
		repeatMutator.Analyzer(), itemsMutator.Analyzer(), undoMutator.Analyzer(), permuteMutator.Analyzer(), choiceMutator.Analyzer(), hiddenMutator.Analyzer(),
		settingMutator.Analyzer(), explorerAnalyzer,

		pythonBuildAnalyzer, argumentsAnalyzer, pythonWordsAnalyzer, pairingAnalyzer, obedienceMutator.Analyzer(), overBudgetAnalyzer,
		pythonWorldAnalyzer, blockedAnalyzer, physicsAnalyzer,

		budgetAnalyzer, recoveryAnalyzer, varietyAnalyzer, blindAnalyzer, vocabularyAnalyzer,
	}
}

// All returns every rule, in the order of the analyzers.
func All() []*analysis.Rule {
	var all []*analysis.Rule
	for _, a := range Analyzers() {
		for _, rule := range a.Rules {
			if !slices.Contains(all, rule) {
				all = append(all, rule)
			}
		}
	}
	return append(all, analysis.Provider, analysis.Hang, analysis.Crash)
}
