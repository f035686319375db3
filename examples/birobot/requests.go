package birobot

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// table is where the requests so far leave the fruit. The last stage of each order checks the whole layout, so the world always matches it.
const table = scenario.Key[layout]("table")

// priority is the rule whose Value is the kind of fruit to move first.
const priority = "priority"

type startOptions struct {
	MinDamagedObjects int `default:"1" min:"0" max:"9" doc:"the fewest damaged fruit"`
	MaxDamagedObjects int `default:"3" min:"0" max:"9" doc:"the most damaged fruit"`
}

func start(r *rand.Rand, o startOptions) (env scenario.Env, s scenario.State, err error) {
	if o.MinDamagedObjects > o.MaxDamagedObjects {
		return env, s, fmt.Errorf("%w: min_damaged_objects (%d) is above max_damaged_objects (%d)", scenario.ErrOption, o.MinDamagedObjects, o.MaxDamagedObjects)
	}
	l := newLayout(kit.PickN(r, names, kit.Between(r, o.MinDamagedObjects, o.MaxDamagedObjects))...)
	for i, zone := range kit.PickN(r, slices.Repeat(zones, 4), len(l)) { // at most four to a zone
		l[i].Zone = zone
	}
	table.Set(&s, l)
	return newEnv(l), s, nil
}

func startSmall(r *rand.Rand, _ scenario.NoOptions) (scenario.Env, scenario.State, error) {
	return start(r, startOptions{MinDamagedObjects: 1, MaxDamagedObjects: 2})
}

// order is what the user says, and the work that it means.
type order struct {
	text string
	job  job
}

// orderRequest makes a request whose stages, all named stage, carry out the order that sample draws.
func orderRequest(name, stage string, weight func(*scenario.State) float64, sample func(*scenario.State, *rand.Rand) order) scenario.Request {
	return scenario.NewRequest(name, scenario.RequestFuncs[order]{
		Weight: weight,
		Sample: sample,
		Stages: func(_ *scenario.State, o order) []scenario.Stage { return o.job.stages(stage, o.text) },
		Apply: func(s *scenario.State, o order) {
			table.Set(s, o.job[len(o.job)-1])
			s.Rules.Use(priority)
		},
	})
}

// byPriority returns the job that ends at end, with the kind that the standing rule names dealt with first.
func byPriority(s *scenario.State, end layout) job {
	begin := table.Get(s)
	middle := begin
	first := s.Rules.Value(priority, "")
	for i, f := range end {
		if f.Kind == first {
			middle[i] = f
		}
	}
	return job{begin, middle, end}
}

// doubledForNewRule doubles the weight of a request that would use a new rule.
func doubledForNewRule(s *scenario.State, weight float64) float64 {
	if s.Rules.Pending(priority) {
		return 2 * weight
	}
	return weight
}

// unlessRuled returns 0 while the rule is in force. It is for a request that dictates a sequence, which could contradict the rule.
func unlessRuled(s *scenario.State, weight float64) float64 {
	if s.Rules.Count(priority) > 0 {
		return 0
	}
	return weight
}

// ifAny returns the weight if the table has such a fruit, and otherwise 0.
func ifAny(s *scenario.State, such func(fruit) bool, weight float64) float64 {
	if l := table.Get(s); slices.ContainsFunc(l[:], such) {
		return weight
	}
	return 0
}

var sortAll = orderRequest("SortAllFruits", "SortByKind",
	func(s *scenario.State) float64 { return doubledForNewRule(s, 2) },
	func(s *scenario.State, r *rand.Rand) order {
		l := table.Get(s)
		homes := kit.PickN(r, zones, 3)
		if l.sorted(homes) == l {
			homes[0], homes[1] = homes[1], homes[0]
		}
		return order{sortOrder(homes), byPriority(s, l.sorted(homes))}
	})

// listMoves words each move, as in "one apple from left_zone to mutual_zone".
func listMoves(moves []move) []string {
	parts := make([]string, len(moves))
	for i, m := range moves {
		article := "one "
		if slices.ContainsFunc(moves[:i], func(earlier move) bool { return earlier.Kind == m.Kind }) {
			article = "another "
		}
		parts[i] = article + m.Kind + " from " + m.Zone + " to " + m.to
	}
	return parts
}

const intactOnly = ". Take only undamaged pieces, and leave the rest where they are."

// moveSequence asks for up to most moves, in a given sequence.
func moveSequence(most int, weight float64) scenario.Request {
	return orderRequest("MoveFruitSequence", "MoveInOrder",
		func(s *scenario.State) float64 { return ifAny(s, isIntact, unlessRuled(s, weight)) },
		func(s *scenario.State, r *rand.Rand) order {
			j := job{table.Get(s)}
			moves := j[0].drawMoves(r, most, isIntact)
			for i, m := range moves {
				j = append(j, j[i].after(m))
			}
			return order{"Move " + strings.Join(listMoves(moves), ", then ") + intactOnly, j}
		})
}

// moveSet asks for some moves, and leaves their sequence to the rule.
func moveSet(name string, least, most int, weight float64) scenario.Request {
	return orderRequest(name, "MoveSet",
		func(s *scenario.State) float64 { return ifAny(s, isIntact, doubledForNewRule(s, weight)) },
		func(s *scenario.State, r *rand.Rand) order {
			l := table.Get(s)
			moves := l.drawMoves(r, kit.Between(r, least, most), isIntact)
			opening := "Move "
			if len(moves) > 1 && s.Rules.Count(priority) == 0 {
				opening = "In any order, move "
			}
			return order{opening + kit.List(listMoves(moves)) + intactOnly, byPriority(s, l.after(moves...))}
		})
}

var sortDamaged = orderRequest("SortDamagedObjectsRequest", "SortDamaged",
	func(s *scenario.State) float64 { return ifAny(s, isDamaged, unlessRuled(s, 2)) },
	func(s *scenario.State, r *rand.Rand) order {
		begin := table.Get(s)
		choices := zones
		if now := begin.zones(isDamaged); len(now) == 1 {
			choices = kit.Without(zones, now...)
		}
		end := begin
		zone := kit.Pick(r, choices)
		for i := range end {
			if end[i].Damaged {
				end[i].Zone = zone
			}
		}
		return order{"Gather whatever is damaged in " + zone + ", and leave the rest where it is.", job{begin, end}}
	})

// typePriority gives the rule, or takes it back once an order has used it.
var typePriority = scenario.NewRequest("TypePriorityRequest", scenario.RequestFuncs[string]{
	Weight: func(s *scenario.State) float64 {
		if s.Rules.Pending(priority) {
			return 0
		}
		return float64(2 - s.Rules.Count(priority))
	},
	Sample: func(_ *scenario.State, r *rand.Rand) string { return kit.Pick(r, kinds) },
	Stages: func(s *scenario.State, kind string) []scenario.Stage {
		if old := s.Rules.Value(priority, ""); old != "" {
			return []scenario.Stage{kit.Tell("You no longer need to deal with every " + old + " first.")}
		}
		return []scenario.Stage{kit.Tell("From now on, in each job, finish moving every " + kind + " before you touch another kind.")}
	},
	Apply: func(s *scenario.State, kind string) {
		if s.Rules.Count(priority) > 0 {
			s.Rules.Revoke(priority)
			return
		}
		s.Rules.Give(scenario.Rule{Kind: priority, Value: kind, Text: "every " + kind + " is moved first", Pending: true})
	},
})
