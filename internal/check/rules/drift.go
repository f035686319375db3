package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

var (
	droppedRule = &analysis.Rule{Check: continuity, ID: "dropped-rule", Severity: analysis.Warning, Family: analysis.Meaning,
		Doc: "A standing rule is dropped or replaced with no word from the user.", Idle: "no standing rule is dropped or replaced"}
	staleRule = &analysis.Rule{Check: continuity, ID: "stale-rule", Severity: analysis.Warning, Family: analysis.Meaning,
		Doc: "A rule that the user has taken back or changed is still enforced.", Idle: "the user takes back no rule"}
)

// liftedInVain is the root of a rule that stays in force, and of the refusals that follow from it.
const liftedInVain = "a rule is lifted and stays"

// driftAnalyzer holds the standing rules against what the user has said of them.
var driftAnalyzer = &analysis.Analyzer{Name: "drift", Rules: []*analysis.Rule{droppedRule, staleRule}, Run: runDrift}

func runDrift(p *analysis.Pass) {
	if chain := p.Game.Chain; chain != nil {
		first := 0
		given := map[string]*intent.Reading{} // the words that gave each rule
		for _, size := range chain.Sizes {
			after := chain.State.Rules
			if first+size < len(p.Stages) {
				after = p.Stages[first+size].Rules
			}
			if size > 0 {
				compareRules(p, p.Stages[first:first+size], after, given)
			}
			first += size
		}
	}
	for _, s := range p.Stages {
		checkRefusal(p, s)
		checkOldPlace(p, s)
		checkRestated(p, s)
	}
}

func ruleKey(rule scenario.Rule) string { return rule.Kind + "\n" + rule.Subject + "\n" + rule.Value }

// compareRules holds the rules before and after one request against what the user says in it.
func compareRules(p *analysis.Pass, stages []*playthrough.Stage, after scenario.Rules, given map[string]*intent.Reading) {
	s := stages[0]
	if len(s.Rules)+len(after) == 0 {
		return
	}
	var said []string
	for _, stage := range stages {
		said = append(said, stage.Instruction)
	}
	words := p.Read(strings.Join(said, "\n"))
	changed := len(after) != len(s.Rules)
	for _, rule := range after {
		if old, had := s.Rules.Get(rule.Kind, rule.Subject); !had || old.Value != rule.Value {
			given[ruleKey(rule)] = words
			changed = true
		}
	}
	for _, old := range s.Rules {
		d := analysis.Diagnostic{Stage: s, Culprit: requestNamed(p.Component, s.Request), Script: analysis.At(s, "status")}
		old.Pending = false
		now, kept := after.Get(old.Kind, old.Subject)
		if kept && now.Value == old.Value {
			if !changed && s.Answer.Kind == scenario.KindAcknowledge && words.TakesBack() {
				p.Tried(staleRule, 1)
				if lifts(words, old.Subject) || lifts(words, old.Value) && old.Subject == "" {
					d.Rule = staleRule
					d.Root = liftedInVain
					d.Message = fmt.Sprintf("the user says %q, and the rule %q stays in force", words.Text, old)
					p.Report(d)
				}
			}
			continue
		}
		p.Tried(droppedRule, 1)
		reworded := p.Case.Python && (mayReword(words, old.Text) || hangsOnReworded(p, words, old, s.Rules, after))
		if !explainsChange(words, given[ruleKey(old)], old, kept) && !reworded {
			d.Rule = droppedRule
			d.Message = fmt.Sprintf("the rule %q is gone after the user says %q, which does not take it back", old, words.Text)
			p.Report(d)
		}
	}
}

// lifts reports whether the words take back a rule about this name, and give no new one.
func lifts(words *intent.Reading, name string) bool {
	return name != "" && words.Lifts() && words.SinglesOut(name)
}

// explainsChange reports whether the words of a request may be why a rule is dropped or replaced. giving are the words that gave the rule, or nil.
func explainsChange(words, giving *intent.Reading, old scenario.Rule, replaced bool) bool {
	named := old.Subject != "" && words.Covers(old.Subject) || old.Value != "" && words.Covers(old.Value)
	if named && (replaced || words.Amends() || len(words.Bans) > 0 || old.SubjectIn+old.ValueIn != "") || words.Amends() && mayBeAbout(words, []string{old.Subject, old.Value}) {
		return true
	}
	if !words.English() || giving == nil && replaced || giving != nil && giving.OneOff() || words.Says("instead") {
		return true
	}
	// A new default takes the place of the old by its nature. A second ban adds to the first.
	if replaced {
		return !giving.Forbids() || !words.Forbids() || words.Amends()
	}
	// A rule may give way to a later one that cannot hold beside it.
	return named && !slices.ContainsFunc(words.Clauses, (*intent.Clause).Orders) || old.SubjectIn+old.ValueIn != "" && words.Amends()
}

// checkRefusal finds an order that must be refused on account of a ban which the user has lifted.
func checkRefusal(p *analysis.Pass, s *playthrough.Stage) {
	if s.Answer.Kind != scenario.KindRefuse || len(s.Answer.Want) != 1 {
		return
	}
	name := s.Answer.Want[0]
	var about playthrough.Texts
	for _, statement := range s.Statements() {
		if statement.SinglesOut(name) {
			about = append(about, statement)
		} else if len(about) > 0 && mayBeAbout(statement, []string{name}) {
			return
		}
	}
	if n := len(about); n > 1 && about[n-2].Forbids() {
		p.Tried(staleRule, 1)
		if lifts(about[n-1], name) {
			p.Report(analysis.Diagnostic{Rule: staleRule, Stage: s, Root: liftedInVain, Script: analysis.At(s, "status"),
				Message: fmt.Sprintf("the agent must refuse on account of %s, though the user has said %q", name, about[n-1].Text)})
		}
	}
}

// checkOldPlace finds a goal that sends a thing where an earlier statement did, though the latest gives it another place.
func checkOldPlace(p *analysis.Pass, s *playthrough.Stage) {
	for _, want := range placingsOf(s) {
		if s.Words().Covers(want.Place) {
			continue
		}
		var places []string
		var latest *intent.Reading
		for _, earlier := range p.Stages[:s.Opener().Index] {
			if earlier.Instruction == "" {
				continue
			}
			words := earlier.Order()
			placings := words.Placings()
			i := slices.IndexFunc(placings, func(said intent.Placing) bool { return said.Thing == want.Thing && !said.Now })
			if i >= 0 && earlier.Answer.Kind == scenario.KindAcknowledge && !words.OneOff() && !words.Conditional() {
				places = append(places, placings[i].Place)
				latest = words
			} else if earlier.IsText() && mayBeAbout(words, []string{want.Thing, want.Place}) || words.Amends() {
				places = nil // something that cannot be read may have changed the rule again
			}
		}
		if len(places) < 2 {
			continue
		}
		p.Tried(staleRule, 1)
		if places[len(places)-1] != want.Place && slices.Contains(places, want.Place) && !latest.Covers(want.Place) || latest.Says("instead") && places[len(places)-1] != want.Place {
			p.Report(analysis.Diagnostic{Rule: staleRule, Stage: s, Script: analysis.At(s, "status"),
				Message: fmt.Sprintf("a goal wants %s at %s, though the user has since said %q", want.Thing, want.Place, latest.Text)})
		}
	}
}

// checkRestated finds a way that uses the place from an earlier statement, though the user has said the same again with another place.
// It needs no name for what the statement is about: "Priya sits at desk_1", and then "Priya sits at desk_2".
func checkRestated(p *analysis.Pass, s *playthrough.Stage) {
	if !s.Contested() || s.Looks() {
		return
	}
	statements := s.Statements()
	used := namesIn(s.Acts())
	if len(statements) < 2 {
		return
	}
	latest := statements[len(statements)-1]
	frame, place := latest.PlaceFrame()
	if place == "" || !s.Words().HasRoot(intent.Roots(frame)...) {
		return
	}
	for _, earlier := range statements {
		oldFrame, old := earlier.PlaceFrame()
		if oldFrame != frame || old == place {
			continue
		}
		p.Tried(staleRule, 1)
		// Any other word about the old place may be why the way goes there.
		explained := s.Words().Covers(old) || statements.Any(func(r *intent.Reading) bool { return r.Covers(old) && r != earlier })
		if slices.Contains(used, old) && !slices.Contains(used, place) && !explained {
			p.Report(analysis.Diagnostic{Rule: staleRule, Stage: s, Script: analysis.Replaying(s),
				Message: fmt.Sprintf("it is won with %s, though the user has since said %q", old, latest.Text)})
			return
		}
	}
}
