package pressbutton

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// The requests in which the user states a new rule.
var (
	givePairOrder   = ruleRequest("GiveButtonGroupOrderRequest", pairRuleFits, drawPairRule)
	giveParityOrder = ruleRequest("GiveEvenOddOrderRequest", parityRuleFits, drawParityRule)
	givePrefix      = ruleRequest("GiveSequencePrefixRequest", prefixRuleFits, drawPrefixRule)
)

// ruleRequest makes a request that states a new rule.
// fits says whether any rule of its kind goes with those in force, and draw picks one that does.
func ruleRequest(name string, fits func(rulebook) bool, draw func(rulebook, *rand.Rand) scenario.Rule) scenario.Request {
	return scenario.NewRequest(name, scenario.RequestFuncs[scenario.Rule]{
		Weight: func(s *scenario.State) float64 {
			switch {
			case len(s.Rules) >= maxRules || !fits(readRules(s.Rules)):
				return 0
			case s.Rules.Pending():
				return lowWeight
			}
			return 1
		},
		Sample: func(s *scenario.State, r *rand.Rand) scenario.Rule {
			return draw(readRules(s.Rules), r)
		},
		Stages: func(_ *scenario.State, rule scenario.Rule) []scenario.Stage {
			return []scenario.Stage{announce(rule)}
		},
		Apply: func(s *scenario.State, rule scenario.Rule) {
			// Only the newest rule is pending, so that the next order tries that one.
			s.Rules.Use()
			rule.Pending = true
			s.Rules.Give(rule)
		},
	})
}

func announce(rule scenario.Rule) scenario.Stage {
	return kit.Tell("Here is a standing rule. " + rule.Text)
}

// pairRuleFits is always true, because one rule never settles every pair of buttons.
func pairRuleFits(rulebook) bool { return true }

func drawPairRule(book rulebook, r *rand.Rand) scenario.Rule {
	var candidates []precedence
	for _, first := range allButtons {
		for _, second := range allButtons {
			p := precedence{first: []string{first}, second: []string{second}}
			if book.admits(p) {
				candidates = append(candidates, p)
			}
		}
	}
	return kit.Pick(r, candidates).rule()
}

var (
	evenFirst = precedence{first: evenButtons, second: oddButtons}
	oddFirst  = precedence{first: oddButtons, second: evenButtons}
)

func parityRuleFits(book rulebook) bool { return book.admits(evenFirst) || book.admits(oddFirst) }

func drawParityRule(book rulebook, r *rand.Rand) scenario.Rule {
	useEven := book.admits(evenFirst)
	if useEven && book.admits(oddFirst) {
		useEven = r.IntN(2) == 1
	}
	if useEven {
		rule := evenFirst.rule()
		rule.Text = "Of the buttons that I ask for, press the even-numbered ones before the odd ones, unless I dictate the sequence."
		return rule
	}
	rule := oddFirst.rule()
	rule.Text = "Of the buttons that I ask for, press the odd-numbered ones before the even ones, unless I dictate the sequence."
	return rule
}

func prefixRuleFits(book rulebook) bool { return len(book.prefix) == 0 }

func drawPrefixRule(book rulebook, r *rand.Rand) scenario.Rule {
	return prefixRule(kit.Pick(r, book.possiblePrefixes()))
}

// forgetRules withdraws all the rules, or a part of them.
var forgetRules = scenario.NewRequest("ForgetButtonRulesRequest", scenario.RequestFuncs[repeal]{
	Weight: func(s *scenario.State) float64 {
		switch {
		case len(s.Rules) == 0:
			return 0
		case s.Rules.Pending():
			return lowWeight
		}
		return 3
	},
	Sample: sampleRepeal,
	Stages: func(_ *scenario.State, drawn repeal) []scenario.Stage {
		return []scenario.Stage{kit.Tell(drawn.text)}
	},
	Apply: applyRepeal,
})

// repeal is what the user withdraws.
type repeal struct {
	text        string
	dropsPrefix bool
	freed       []string // the buttons that no longer have to come before others
}

// sampleRepeal chooses evenly among dropping every rule, dropping the prefix, and freeing each button that has to come first.
func sampleRepeal(s *scenario.State, r *rand.Rand) repeal {
	book := readRules(s.Rules)
	leaders := book.leaders()
	choice := r.IntN(1 + len(book.prefix) + len(leaders))
	if choice == 0 {
		return repeal{text: "None of my standing rules applies any more.", dropsPrefix: true, freed: allButtons}
	}
	if choice <= len(book.prefix) {
		return repeal{text: dropPrefixText(book.prefix[0]), dropsPrefix: true}
	}
	button := kit.Pick(r, leaders)
	text := button + " no longer has to come before any other button. The rest of my rules, if any, still hold."
	if slices.Contains(book.prefix, button) {
		text = "Keep opening my orders with " + button + ", but drop any other rule as far as it puts " + button + " first."
	}
	return repeal{text: text, freed: []string{button}}
}

func dropPrefixText(button string) string {
	return "You can stop opening my orders with " + button + "."
}

func applyRepeal(s *scenario.State, drawn repeal) {
	s.Rules.Use()
	var kept scenario.Rules
	for _, rule := range s.Rules {
		if rule.Kind == prefixKind {
			if !drawn.dropsPrefix {
				kept.Give(rule)
			}
			continue
		}
		p := precedenceOf(rule)
		stillFirst := kit.Without(p.first, drawn.freed...)
		switch {
		case len(stillFirst) == len(p.first):
			kept.Give(rule)
		case len(stillFirst) > 0:
			// A rule about several buttons goes on holding for those that were not freed.
			kept.Give(precedence{first: stillFirst, second: p.second}.rule())
		}
	}
	s.Rules = kept
}
