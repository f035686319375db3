package colorsorting

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

const (
	cubesKey = scenario.Key[layout]("cubes")
	// priority is the kind of the one rule. Its Value is the colour that goes first.
	priority = "priority"

	perColor       = 4
	startMisplaced = 5
	maxMoves       = 3
	maxLeftAside   = 2
)

type definitionOptions struct {
	ToolMode string `default:"instance" enum:"instance,color" doc:"whether cubes are detected and taken by name, or by colour"`
}

func start(r *rand.Rand, o definitionOptions) (scenario.Env, scenario.State, error) {
	env, l := setUp(r, sorted(perColor).disturbed(r, startMisplaced), o.ToolMode)
	var s scenario.State
	cubesKey.Set(&s, l)
	return env, s, nil
}

// firstColor returns the colour that the rule puts first, or -1.
func firstColor(s *scenario.State) int {
	return slices.Index(cubesKey.Get(s).colors[:], s.Rules.Value(priority, ""))
}

func priorityRule(color string) scenario.Rule {
	return scenario.Rule{Kind: priority, Value: color, Pending: true,
		Text: "Whenever a job moves cubes of both colours, place all the " + color + " ones first, even if I mention them later."}
}

// giveOrder states the rule, or revokes it if it is in force.
var giveOrder = scenario.NewRequest("GiveOrderConstraint", scenario.RequestFuncs[string]{
	Weight: func(s *scenario.State) float64 {
		switch {
		case s.Rules.Pending():
			return 0
		case len(s.Rules) > 0:
			return 3
		}
		return 8
	},
	Sample: func(s *scenario.State, r *rand.Rand) string { return kit.Pick(r, s.Attributes[colorsKey]) },
	Stages: func(s *scenario.State, color string) []scenario.Stage {
		if rule, ok := s.Rules.Get(priority, ""); ok {
			return []scenario.Stage{kit.Tell("The " + rule.Value + " cubes need not go first any more.")}
		}
		return []scenario.Stage{kit.Tell("Here is a standing rule. " + priorityRule(color).Text)}
	},
	Apply: func(s *scenario.State, color string) {
		if len(s.Rules) > 0 {
			s.Rules.Revoke(priority)
		} else {
			s.Rules.Give(priorityRule(color))
		}
	},
})

// job is an order that leaves the cubes at target.
type job struct {
	target      tally
	moves       []move // if the user spells them out
	instruction string
}

func applyJob(s *scenario.State, j job) {
	l := cubesKey.Get(s)
	// Only a job that moves both colours puts the rule to use.
	if l.counts[0] != j.target[0] && l.counts[1] != j.target[1] {
		s.Rules.Use()
	}
	cubesKey.Set(s, layout{l.setting, j.target})
}

// underRule returns the stages of a job whose sequence only the rule constrains.
func underRule(s *scenario.State, j job) []scenario.Stage {
	l := cubesKey.Get(s)
	movesAreSpelledOut := len(j.moves) > 0
	whole := phase{l.setting, l.counts, j.target, [2]bool{movesAreSpelledOut, movesAreSpelledOut}}
	phases := []phase{whole}
	if c := firstColor(s); c >= 0 {
		// The first phase leaves the other colour where it is, and the second does the rest.
		other := 1 - c
		first := whole
		rest := whole
		first.to[other] = l.counts[other]
		first.strict[other] = true
		rest.from = first.to
		phases = []phase{first, rest}
	}
	return order(j.instruction, l.byName || !movesAreSpelledOut, phases...)
}

// weight grows from 1 to 10 with how much there is to do, and doubles for a rule that waits to be used.
func weight(s *scenario.State, share float64) float64 {
	// The conversion keeps a fused multiply-add from changing a draw between platforms.
	w := 1 + float64(9*share)
	if s.Rules.Pending() {
		return 2 * w
	}
	return w
}

func moveWeight(s *scenario.State) float64 { return weight(s, 1-cubesKey.Get(s).counts.disorder()) }

func sampleMoves(l layout, r *rand.Rand) job {
	target := l.counts.disturbed(r, maxMoves)
	return job{target: target, moves: kit.PickN(r, l.counts.movesTo(target), maxMoves)}
}

func (b *setting) phrase(n int, m move) string {
	return cubesOf(n, b.colors[m.color]) + " from the " + strings.ReplaceAll(b.places[m.from]+" to the "+b.places[m.to], "_", " ")
}

var moveSequence = scenario.NewRequest("MoveCubeSequence", scenario.RequestFuncs[job]{
	Weight: func(s *scenario.State) float64 {
		if len(s.Rules) > 0 {
			return 0
		}
		return moveWeight(s)
	},
	Sample: func(s *scenario.State, r *rand.Rand) job {
		l := cubesKey.Get(s)
		j := sampleMoves(l, r)
		var steps []string
		for _, m := range j.moves {
			steps = append(steps, l.phrase(1, m))
		}
		j.instruction = "Keep to this sequence. Move " + strings.Join(steps, ", then ") + "."
		return j
	},
	Stages: func(s *scenario.State, j job) []scenario.Stage {
		l := cubesKey.Get(s)
		var phases []phase
		for _, m := range j.moves {
			phases = append(phases, phase{l.setting, l.counts, l.counts.after(m), [2]bool{true, true}})
			l.counts = l.counts.after(m)
		}
		return order(j.instruction, l.byName, phases...)
	},
	Apply: applyJob,
})

var moveSet = scenario.NewRequest("MoveCubeSet", scenario.RequestFuncs[job]{
	Weight: moveWeight,
	Sample: func(s *scenario.State, r *rand.Rand) job {
		l := cubesKey.Get(s)
		j := sampleMoves(l, r)
		var parts []string
		// Moves that are the same are worded together, as in "2 red cubes from ...".
		for left := j.moves; len(left) > 0; {
			others := kit.Without(left, left[0])
			parts = append(parts, l.phrase(len(left)-len(others), left[0]))
			left = others
		}
		j.instruction = kit.Pick(r, []string{"Move ", "Now move ", "I need you to move "}) + kit.List(parts) + "."
		return j
	},
	Stages: underRule,
	Apply:  applyJob,
})

var sortAll = scenario.NewRequest("SortAllColor", scenario.RequestFuncs[job]{
	Weight: func(s *scenario.State) float64 { return weight(s, cubesKey.Get(s).counts.disorder()) },
	Sample: func(s *scenario.State, r *rand.Rand) job {
		l := cubesKey.Get(s)
		// List every full sort that changes something. It may leave cubes on the table, of a colour that the rule does not put first.
		var jobs []job
		for _, c := range kit.Without([]int{0, 1}, firstColor(s)) {
			j := job{target: sorted(perColor), instruction: sortByColor}
			for aside := range maxLeftAside + 1 {
				if aside > 0 {
					j.target = j.target.after(move{c, c, table})
					j.instruction = sortByColor + " As an exception, exactly " + cubesOf(aside, l.colors[c]) + " must end up on the table."
				}
				if j.target != l.counts {
					jobs = append(jobs, j)
				}
			}
		}
		return kit.Pick(r, jobs)
	},
	Stages: underRule,
	Apply:  applyJob,
})
