package rules

import (
	"fmt"
	"iter"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
)

var wrongList = &analysis.Rule{Check: falsePass, ID: "wrong-list", Severity: analysis.Warning, Needs: played | analysis.Solutions, Deep: true, Family: analysis.Meaning,
	Doc: `It still wins with a list that lacks a name which the user gave, or has one more than "only" allows.`, Idle: "no call takes a list of names that the user gave"}

var itemsMutator = analysis.Mutator{Name: "items", Rules: []*analysis.Rule{wrongList}, Plays: itemPlays}

func itemPlays(p *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		for a := range arguments(in) {
			items, _ := a.value.([]any)
			if len(items) == 0 || a.stage().Searched() || a.stage().Words().LeavesAChoice() || a.stage().Words().Conditional() {
				continue
			}
			for _, play := range listPlays(a, items, p.Case.Task) {
				if !yield(play) {
					return
				}
			}
		}
	}
}

// listPlays leaves one item out of a list whose items the user has all named, and adds one if the user wants no others. Each turn takes others.
func listPlays(a argument, items []any, turn int) []analysis.Play {
	s := a.stage()
	for _, item := range items {
		if name, isName := item.(string); !isName || s.Words().Demands(name) == nil {
			return nil
		}
	}
	var plays []analysis.Play
	i := turn % len(items)
	if len(items) > 1 {
		fewer := slices.Delete(slices.Clone(items), i, i+1)
		plays = append(plays, analysis.Play{Rule: wrongList, Stage: s, Moves: a.with(fewer),
			Message: fmt.Sprintf("it is still won with %s, though the user also asks for %s", a.stepWith(fewer), items[i])})
	}
	if !slices.ContainsFunc(s.Words().Bans, func(b intent.Ban) bool { return b.Rest }) {
		return plays
	}
	item := a
	item.value = items[i]
	unasked := slices.DeleteFunc(without(item.others(), namesIn(a.in.Acts())), s.Told().Cover)
	for _, other := range explore.Some(unasked, 1, turn) {
		more := append(slices.Clone(items), other)
		plays = append(plays, analysis.Play{Rule: wrongList, Stage: s, Moves: a.with(more),
			Message: fmt.Sprintf("it is still won with %s, though the user never named %s", a.stepWith(more), other)})
	}
	return plays
}
