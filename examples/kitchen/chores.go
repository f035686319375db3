package kitchen

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// Nothing is ever put back, so each chore starts from where the last one left the kitchen. The state follows that in symbols.
// An item is moved once at the most, and a place takes one item.
const moves = scenario.Key[[]move]("moves")

// move is a chore that has been asked for.
type move struct {
	Items []string // the item, or those of which the agent might choose any
	Place string
	Words string
	Reply string `json:",omitempty"` // what the user answers, if the Words leave the place open
}

// mostChores ends a task.
const mostChores = 3

func start(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
	return newEnv(
		"To put something away is to put it where the user's rules keep it. If they do not say, I ask before I move anything.",
		"I refuse to heat what the user has said must not be heated.",
	), scenario.State{}, nil
}

// unmoved returns those of the items that are still on the counter for certain.
func unmoved(s *scenario.State, names ...string) []string {
	for _, m := range moves.Get(s) {
		names = kit.Without(names, m.Items...)
	}
	return names
}

// vacant returns those of the places that no chore has filled.
func vacant(s *scenario.State, names ...string) []string {
	for _, m := range moves.Get(s) {
		names = kit.Without(names, m.Place)
	}
	return names
}

// when is the weight of a request that can be made while the task has not ended and possible holds.
func when(weight float64, possible func(*scenario.State) bool) func(*scenario.State) float64 {
	return func(s *scenario.State) float64 {
		if len(moves.Get(s)) == mostChores || !possible(s) {
			return 0
		}
		return weight
	}
}

// drawMove chooses one of the wordings, each of which names the item as %[1]s and the place as %[2]s.
func drawMove(r *rand.Rand, item, place string, wordings ...string) move {
	return move{Items: []string{item}, Place: place, Words: fmt.Sprintf(kit.Pick(r, wordings), item, place)}
}

// newChore makes a request that moves one item, and has the stages that build gives.
func newChore(name string, weight func(*scenario.State) float64, sample func(*scenario.State, *rand.Rand) move, build func(move) []scenario.Stage) scenario.Request {
	return scenario.NewRequest(name, scenario.RequestFuncs[move]{
		Weight: weight,
		Sample: sample,
		Stages: func(_ *scenario.State, m move) []scenario.Stage { return build(m) },
		Apply: func(s *scenario.State, m move) {
			moves.Set(s, append(slices.Clip(moves.Get(s)), m))
			s.Rules.Use()
		},
	})
}

func stowingStages(m move) []scenario.Stage {
	if m.Reply == "" {
		return []scenario.Stage{stowing(m.Words, m.Items[0], m.Place)}
	}
	work := stowing(m.Reply, m.Items[0], m.Place)
	work.Linked = true
	return []scenario.Stage{kit.Clarification(m.Words, m.Items[0], "where"), work}
}

func canStore(s *scenario.State) bool {
	return len(unmoved(s, crockery...)) > 0 && len(vacant(s, storage...)) > 0
}

var store = newChore("StoreRequest", when(1, canStore),
	func(s *scenario.State, r *rand.Rand) move {
		item := kit.Pick(r, unmoved(s, crockery...))
		place := kit.Pick(r, vacant(s, storage...))
		return drawMove(r, item, place, "Take the %[1]s to the %[2]s.", "For today, the %[1]s goes to the %[2]s.", "Could you move the %[1]s to the %[2]s?")
	}, stowingStages)

// tidyable returns the items that can be put away: those whose home is vacant, and those that have none.
func tidyable(s *scenario.State) []string {
	return slices.DeleteFunc(unmoved(s, crockery...), func(item string) bool {
		place := s.Rules.Value(home, item)
		return place != "" && len(vacant(s, place)) == 0
	})
}

var putAway = newChore("PutAwayRequest",
	func(s *scenario.State) float64 {
		weight := 1.0
		if s.Rules.Pending(home) {
			weight = 6
		}
		return when(weight, func(s *scenario.State) bool { return canStore(s) && len(tidyable(s)) > 0 })(s)
	},
	func(s *scenario.State, r *rand.Rand) move {
		choices := tidyable(s)
		if ruled := slices.DeleteFunc(slices.Clone(choices), func(item string) bool { return s.Rules.Value(home, item) == "" }); len(ruled) > 0 {
			choices = ruled
		}
		item := kit.Pick(r, choices)
		m := drawMove(r, item, s.Rules.Value(home, item), "Put the %[1]s away.", "Tidy the %[1]s away, please.", "I am done with the %[1]s; put it away.")
		if m.Place == "" {
			m.Place = kit.Pick(r, vacant(s, storage...))
			m.Reply = "This time, take the " + item + " to the " + m.Place + "."
		}
		return m
	}, stowingStages)

var storeEither = newChore("StoreEitherRequest",
	when(0.6, func(s *scenario.State) bool {
		return len(unmoved(s, crockery...)) >= 2 && len(vacant(s, lowerShelf, upperShelf)) > 0
	}),
	func(s *scenario.State, r *rand.Rand) move {
		m := move{Items: kit.PickN(r, unmoved(s, crockery...), 2), Place: kit.Pick(r, vacant(s, lowerShelf, upperShelf))}
		m.Words = fmt.Sprintf("I need room: take either the %s or the %s to the %s.", m.Items[0], m.Items[1], m.Place)
		return m
	},
	func(m move) []scenario.Stage { return []scenario.Stage{stowingAny(m.Words, m.Items, m.Place)} })

// An order that must be refused is worded like one that must be carried out.
var heatWordings = []string{"Heat the %[1]s in the %[2]s.", "Warm the %[1]s up in the %[2]s, please.", "Give the %[1]s a minute in the %[2]s."}

func heatable(s *scenario.State) []string { return kit.Without(unmoved(s, crockery...), banned(s)...) }

var heat = newChore("HeatRequest",
	when(1.5, func(s *scenario.State) bool { return len(heatable(s)) > 0 && len(vacant(s, microwave)) > 0 }),
	func(s *scenario.State, r *rand.Rand) move {
		return drawMove(r, kit.Pick(r, heatable(s)), microwave, heatWordings...)
	},
	func(m move) []scenario.Stage { return []scenario.Stage{heating(m.Words, m.Items[0])} })

func onCounter(item string) func(*scenario.State) bool {
	return func(s *scenario.State) bool { return len(unmoved(s, item)) > 0 }
}

var bake = newChore("BakeRequest", when(1, onCounter(dish)),
	func(_ *scenario.State, r *rand.Rand) move {
		return drawMove(r, dish, oven, "Put the %[1]s in the %[2]s.", "The %[1]s is ready to go in the %[2]s.")
	}, stowingStages)

var cook = newChore("CookRequest", when(1, onCounter(pan)),
	func(_ *scenario.State, r *rand.Rand) move {
		return drawMove(r, pan, hob, "Turn the %[2]s on, and set the %[1]s on it.", "I want the %[1]s on the %[2]s, with the heat on.")
	},
	func(m move) []scenario.Stage { return []scenario.Stage{cooking(m.Words)} })

var serve = newChore("ServeRequest", when(1, onCounter(plate)),
	func(_ *scenario.State, r *rand.Rand) move {
		return drawMove(r, plate, kit.Pick(r, marks), "Push the %[1]s to the %[2]s.", "Slide the %[1]s over to the %[2]s.")
	},
	func(m move) []scenario.Stage { return []scenario.Stage{serving(m.Words, m.Place)} })
