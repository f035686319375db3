package pressbutton

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

const (
	// maxAsked is the most buttons that the user names in one order.
	maxAsked           = 3
	interruptionChance = 0.3
	// lowWeight is the weight of a request that would leave a new rule unused.
	lowWeight = 0.25
)

var openings = []string{"Press ", "Now press ", "I need you to press ", "Go ahead and press "}

// order is one request for presses.
type order struct {
	opening string   // the first words of the instruction
	asked   []string // the buttons that the user names, in the order of naming
	toPress []string // those buttons and the prefix

	// The user may cut in with an urgent button after some of the presses.
	urgent      string // "" if there is no interruption
	urgentAfter int
}

// sampleOrder draws the wording of an order for the asked buttons, and whether the user interrupts it.
func sampleOrder(r *rand.Rand, asked, prefix []string) order {
	o := order{
		opening: kit.Pick(r, openings),
		asked:   asked,
		toPress: union(asked, prefix),
	}
	r.Shuffle(len(o.asked), func(i, j int) { o.asked[i], o.asked[j] = o.asked[j], o.asked[i] })
	if len(o.toPress) > 1 && r.Float64() < interruptionChance {
		o.urgentAfter = kit.Between(r, 1, len(o.toPress)-1)
		o.urgent = kit.Pick(r, kit.Without(allButtons, o.toPress...))
	}
	return o
}

// withInterruption returns the order's stages with the urgent press cut in, if there is one.
func (o order) withInterruption(work []scenario.Stage) []scenario.Stage {
	if o.urgent == "" {
		return work
	}
	urgent := pressStage(o.urgent)
	urgent.Instruction = "Wait: press " + o.urgent + " right now, with nothing before it. Then pick up where you left off."
	// A group counts the buttons that are down, so the interruption must not raise them in the middle of one.
	urgent.ResetAtEnd = work[0].ResetAtEnd
	return kit.Interrupt(work, o.urgentAfter, urgent)
}

// dictate words an order whose sequence is given.
func dictate(opening string, buttons []string) string {
	return opening + strings.Join(buttons, ", then ") + "."
}

// buttonsToTryRule draws buttons that bring the newest rule into play. It returns none if every rule has been used.
func buttonsToTryRule(r *rand.Rand, rules scenario.Rules) []string {
	for _, rule := range rules {
		if !rule.Pending {
			continue
		}
		if rule.Kind == prefixKind {
			return []string{kit.Pick(r, kit.Without(allButtons, rule.Value))}
		}
		p := precedenceOf(rule)
		return []string{kit.Pick(r, p.first), kit.Pick(r, p.second)}
	}
	return nil
}

// askButtons names some buttons, and leaves their sequence to the rules.
var askButtons = scenario.NewRequest("AskButtonsRequest", scenario.RequestFuncs[order]{
	Weight: func(s *scenario.State) float64 {
		switch {
		case s.Rules.Pending():
			return 10
		case len(s.Rules) > 0:
			return 4
		}
		return 3
	},
	Sample: func(s *scenario.State, r *rand.Rand) order {
		asked := buttonsToTryRule(r, s.Rules)
		size := kit.Between(r, max(1, len(asked)), maxAsked)
		return sampleOrder(r, fillUp(r, asked, allButtons, size), prefixOf(s.Rules))
	},
	Stages: func(s *scenario.State, o order) []scenario.Stage {
		instruction := o.opening + kit.List(o.asked) + "."
		if len(o.toPress) == 1 {
			return inSequence(instruction, o.toPress...)
		}
		return o.withInterruption(group{buttons: o.toPress, rules: readRules(s.Rules)}.stages(instruction))
	},
	Apply: func(s *scenario.State, _ order) { s.Rules.Use() },
})

// askExactOrder dictates a sequence. Of the rules, only the prefix then applies.
var askExactOrder = scenario.NewRequest("AskButtonsInExactOrderRequest", scenario.RequestFuncs[order]{
	Weight: func(s *scenario.State) float64 {
		if s.Rules.Pending(precedenceKind) {
			return lowWeight
		}
		return 3
	},
	Sample: func(s *scenario.State, r *rand.Rand) order {
		// The user never dictates a place for the prefix, which would contradict its rule.
		prefix := prefixOf(s.Rules)
		asked := fillUp(r, nil, kit.Without(allButtons, prefix...), kit.Between(r, 1, maxAsked))
		return sampleOrder(r, asked, prefix)
	},
	Stages: func(s *scenario.State, o order) []scenario.Stage {
		buttons := slices.Concat(prefixOf(s.Rules), o.asked)
		return o.withInterruption(inSequence(dictate(o.opening, o.asked), buttons...))
	},
	Apply: func(s *scenario.State, _ order) { s.Rules.Use(prefixKind) },
})
