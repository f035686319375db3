package pressbutton

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

const (
	maxAsked           = 3
	interruptionChance = 0.3
	// sideWeight is that of a request that would leave a new rule unused.
	sideWeight = 0.25
)

// order is one request for presses.
type order struct {
	asked   []string // as the user lists them
	all     set      // with the prefix
	opening string
	cutAt   int // how many presses come before the interruption; 0 for none
	cutBy   int
}

var openings = []string{"Press ", "Now press ", "I need you to press ", "Go ahead and press "}

func sampleOrder(r *rand.Rand, asked, prefix set) order {
	o := order{asked: slices.Clone(asked.names()), all: asked | prefix, opening: kit.Pick(r, openings)}
	r.Shuffle(len(o.asked), func(i, j int) { o.asked[i], o.asked[j] = o.asked[j], o.asked[i] })
	if n := o.all.size(); n > 1 && r.Float64() < interruptionChance {
		o.cutAt, o.cutBy = kit.Between(r, 1, n-1), (every &^ o.all).pick(r)
	}
	return o
}

func (o *order) interrupt(work []scenario.Stage) []scenario.Stage {
	if o.cutAt == 0 {
		return work
	}
	cut := presses()[o.cutBy]
	cut.Instruction = "Wait: press " + names[o.cutBy] + " right now, with nothing before it. Then pick up where you left off."
	cut.Linked = true
	// A group counts the buttons that are down, so the interruption resets only if the work does.
	cut.ResetAtEnd = work[0].ResetAtEnd
	return slices.Insert(work, o.cutAt, cut)
}

func dictate(opening string, buttons []string) string {
	return opening + strings.Join(buttons, ", then ") + "."
}

// exercise returns buttons that bring the pending rule into play, or none if no rule is pending.
func exercise(rules scenario.Rules, prefix set, r *rand.Rand) set {
	switch i := slices.IndexFunc(rules, func(rule scenario.Rule) bool { return rule.Pending }); {
	case i < 0:
		return 0
	case rules[i].Kind == prefixKind:
		return only((every &^ prefix).pick(r))
	default:
		p := precedenceOf(&rules[i])
		return only(p.first.pick(r)) | only(p.second.pick(r))
	}
}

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
		prefix := bookOf(s.Rules).prefix
		asked := exercise(s.Rules, prefix, r)
		return sampleOrder(r, asked.grow(r, every, kit.Between(r, max(1, asked.size()), maxAsked)), prefix)
	},
	Stages: func(s *scenario.State, o order) []scenario.Stage {
		instruction := o.opening + kit.List(o.asked) + "."
		if o.all.size() == 1 {
			return inOrder(s.Room(), instruction, o.asked...)
		}
		b := bookOf(s.Rules)
		return o.interrupt(b.group(o.all).stages(s.Room(), instruction))
	},
	Apply: func(s *scenario.State, _ order) { s.Rules.Use() },
})

var askExactOrder = scenario.NewRequest("AskButtonsInExactOrderRequest", scenario.RequestFuncs[order]{
	Weight: func(s *scenario.State) float64 {
		if s.Rules.Pending(precedenceKind) {
			return sideWeight
		}
		return 3
	},
	Sample: func(s *scenario.State, r *rand.Rand) order {
		// The user never dictates a place for the prefix, which would contradict its rule.
		prefix := bookOf(s.Rules).prefix
		return sampleOrder(r, set(0).grow(r, every&^prefix, kit.Between(r, 1, maxAsked)), prefix)
	},
	Stages: func(s *scenario.State, o order) []scenario.Stage {
		buttons := append(append(make([]string, 0, count), bookOf(s.Rules).prefix.names()...), o.asked...)
		return o.interrupt(inOrder(s.Room(), dictate(o.opening, o.asked), buttons...))
	},
	Apply: func(s *scenario.State, _ order) { s.Rules.Use(prefixKind) },
})
