package rules

import (
	"encoding/json"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

// traits are what a piece of work could be known by in the words.
type traits struct {
	names   []string
	roots   []string // of its tools' names
	numbers []float64
}

func traitsOf(b *playthrough.Block) traits {
	t := traits{names: b.Names}
	for _, call := range b.Calls {
		t.roots = append(t.roots, intent.Roots(call.Tool)...)
		for _, arg := range call.Args {
			if number, ok := arg.Value.(json.Number); ok {
				n, _ := number.Float64()
				t.numbers = append(t.numbers, n)
			}
		}
	}
	if len(t.names) == 0 {
		for _, change := range b.Changes() {
			t.names = append(t.names, change.Name)
		}
	}
	return t
}

func (t traits) without(other traits) traits {
	return traits{without(t.names, other.names), without(t.roots, other.roots), without(t.numbers, other.numbers)}
}

// score is how well a clause speaks of the work. A name that the clause gives alone counts most.
func (t traits) score(c *intent.Clause, ignoring []string) (score int) {
	for _, name := range t.names {
		best := 0
		for _, m := range c.Mentions {
			switch {
			case !m.Covers(name) || overlaps(m.Names, ignoring) || !m.Meant() && m.Role != intent.Source && m.Role != intent.Landmark:
			case m.Clear && m.Meant():
				best = 2
			default:
				best = max(best, 1)
			}
		}
		score += best
	}
	for _, root := range t.roots {
		if c.HasRoot(root) {
			score++
		}
	}
	for _, n := range t.numbers {
		if c.HasNumber(n) {
			score += 2
		}
	}
	return score
}

// clausesFor returns the clauses that speak best of a block. If other is not nil they must speak of something that sets the two apart.
func clausesFor(words *intent.Reading, b, other *playthrough.Block) []*intent.Clause {
	all := traitsOf(b)
	own := all
	var ignoring []string
	if other != nil {
		own = all.without(traitsOf(other))
		ignoring = without(other.Names, b.Names)
	}
	isObject := func(m intent.Mention) bool { return m.Clear && m.Role == intent.Object }
	actsOn := func(c *intent.Clause) bool {
		return slices.ContainsFunc(c.Mentions, func(m intent.Mention) bool { return isObject(m) && overlaps(m.Names, b.Names) })
	}
	named := slices.ContainsFunc(words.Clauses, actsOn)
	var best []*intent.Clause
	bestScore := 0
	for _, c := range words.Clauses {
		if c.Mood == intent.Forbids || c.Mood == intent.Conditions {
			continue
		}
		// A clause about another thing is not this block's, though it has the same place.
		if named && !actsOn(c) && slices.ContainsFunc(c.Mentions, isObject) {
			continue
		}
		score := own.score(c, ignoring)
		// "Open the box" and "close it" differ only by a verb, which tells more than the name that they share.
		if len(own.names) == 0 && len(all.names) > 0 && other != nil && score == 0 && traitsOf(other).without(all).score(c, nil) == 0 {
			score = min(1, all.score(c, nil))
		} else if score > 0 {
			score = 10*score + all.score(c, nil)
		}
		if score > bestScore {
			best = nil
			bestScore = score
		}
		if score > 0 && score == bestScore {
			best = append(best, c)
		}
	}
	return best
}

// precedes reports whether the words put one of these clauses before one of the others.
func precedes(these, others []*intent.Clause) bool {
	return slices.ContainsFunc(these, func(c *intent.Clause) bool { return slices.ContainsFunc(others, c.Precedes) })
}

// aheadOf returns the interaction's moves with a later block brought in ahead of an earlier one.
func aheadOf(in *playthrough.Interaction, earlier, later *playthrough.Block) []analysis.Move {
	var steps []scenario.Step
	for _, step := range slices.Concat(later.Steps, in.Steps[earlier.First:later.First]) {
		steps = append(steps, step.Action)
	}
	return analysis.Replacing(in, earlier.First, later.End, analysis.Mutants(steps...)...)
}

// inOneOrder reports whether two blocks carry out the same instruction.
func inOneOrder(a, b *playthrough.Block) bool { return a.Steps[0].Stage.Speaker() == b.Stage.Speaker() }

// rulesInForce returns the memory, the text of the standing rules, and the earlier statements that nothing since may have changed.
func rulesInForce(s *playthrough.Stage) playthrough.Texts {
	var texts playthrough.Texts
	for _, line := range s.Run.Task.Env.Memory {
		texts = append(texts, s.Run.Read(line))
	}
	for _, rule := range s.Rules {
		if rule.Text != "" {
			texts = append(texts, s.Run.Read(rule.Text))
		}
	}
	for _, earlier := range slices.Backward(s.Run.Stages[:s.Opener().Index]) {
		if !earlier.StatesARule() || earlier.Instruction == "" {
			continue
		}
		if words := earlier.Order(); !words.OneOff() {
			texts = append(texts, words)
		}
		if earlier.Order().Amends() || s.Request != "" {
			break // a definition's rules come and go, so only the latest statement is sure
		}
	}
	return texts
}
