package pressbutton

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// giving makes a request that states a new rule. possible says whether any fits the rules in force, and draw picks one that does.
func giving(name string, possible func(book) bool, draw func(book, *rand.Rand) scenario.Rule) scenario.Request {
	return scenario.NewRequest(name, scenario.RequestFuncs[scenario.Rule]{
		Weight: func(s *scenario.State) float64 {
			switch {
			case len(s.Rules) >= maxRules || !possible(bookOf(s.Rules)):
				return 0
			case s.Rules.Pending():
				return sideWeight
			}
			return 1
		},
		Sample: func(s *scenario.State, r *rand.Rand) scenario.Rule { return draw(bookOf(s.Rules), r) },
		Stages: func(s *scenario.State, rule scenario.Rule) []scenario.Stage { return append(s.Room(), announce(rule)) },
		Apply: func(s *scenario.State, rule scenario.Rule) {
			s.Rules.Use() // only the newest rule is waiting for its turn
			rule.Pending = true
			s.Rules.Give(rule)
		},
	})
}

func announce(rule scenario.Rule) scenario.Stage {
	return kit.Tell("Here is a standing rule. " + rule.Text)
}

// One rule never settles every pair, so there is always one left to give.
var givePairOrder = giving("GiveButtonGroupOrderRequest", func(book) bool { return true }, func(b book, r *rand.Rand) scenario.Rule {
	fits := make([]precedence, 0, count*count)
	for first := range count {
		for second := range count {
			if p := (precedence{only(first), only(second)}); b.admits(p) {
				fits = append(fits, p)
			}
		}
	}
	return kit.Pick(r, fits).rule()
})

var evenFirst, oddFirst = precedence{even, odd}, precedence{odd, even}

var giveParityOrder = giving("GiveEvenOddOrderRequest", func(b book) bool { return b.admits(evenFirst) || b.admits(oddFirst) }, func(b book, r *rand.Rand) scenario.Rule {
	p, text := evenFirst, "Of the buttons that I ask for, press the even-numbered ones before the odd ones, unless I dictate the sequence."
	if !b.admits(evenFirst) || b.admits(oddFirst) && r.IntN(2) == 0 {
		p, text = oddFirst, "Of the buttons that I ask for, press the odd-numbered ones before the even ones, unless I dictate the sequence."
	}
	rule := p.rule()
	rule.Text = text
	return rule
})

var givePrefix = giving("GiveSequencePrefixRequest", func(b book) bool { return b.prefix == 0 }, func(b book, r *rand.Rand) scenario.Rule {
	return prefixRule(names[b.openers().pick(r)])
})

// repeal drops the prefix, or frees buttons from going first, or both.
type repeal struct {
	text    string
	prefix  bool
	leaders set
}

func sampleRepeal(s *scenario.State, r *rand.Rand) repeal {
	b := bookOf(s.Rules)
	leaders := b.leaders(every)
	switch n := r.IntN(1 + b.prefix.size() + leaders.size()); {
	case n == 0:
		return repeal{"None of my standing rules applies any more.", true, every}
	case n <= b.prefix.size():
		return repeal{dropPrefix(names[b.prefix.first()]), true, 0}
	}
	button := leaders.pick(r)
	if b.prefix.has(button) {
		return repeal{"Keep opening my orders with " + names[button] + ", but drop any other rule as far as it puts " + names[button] + " first.", false, only(button)}
	}
	return repeal{names[button] + " no longer has to come before any other button. The rest of my rules, if any, still hold.", false, only(button)}
}

func dropPrefix(button string) string { return "You can stop opening my orders with " + button + "." }

func applyRepeal(s *scenario.State, drop repeal) {
	var kept scenario.Rules
	for _, rule := range s.Rules {
		rule.Pending = false
		switch p := precedenceOf(&rule); {
		case rule.Kind == prefixKind && drop.prefix:
		case p.first&drop.leaders == 0:
			kept.Give(rule)
		case p.first&^drop.leaders != 0:
			kept.Give(precedence{p.first &^ drop.leaders, p.second}.rule())
		}
	}
	s.Rules = kept
}

var forgetRules = scenario.NewRequest("ForgetButtonRulesRequest", scenario.RequestFuncs[repeal]{
	Weight: func(s *scenario.State) float64 {
		switch {
		case len(s.Rules) == 0:
			return 0
		case s.Rules.Pending():
			return sideWeight
		}
		return 3
	},
	Sample: sampleRepeal,
	Stages: func(s *scenario.State, drop repeal) []scenario.Stage { return append(s.Room(), kit.Tell(drop.text)) },
	Apply:  applyRepeal,
})
