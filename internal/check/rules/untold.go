package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

var (
	contradiction = &analysis.Rule{Check: wording, ID: "contradiction", Severity: analysis.ErrorUnlessGuessed, Needs: played | analysis.Roles, Family: analysis.Meaning,
		Doc: "The user names one thing, and the goal wants another like it.", Idle: "no goal has a subject or a place"}
	untold = &analysis.Rule{Check: wording, ID: "untold", Severity: analysis.Warning, Needs: played | analysis.Roles, Family: analysis.Meaning,
		Doc: "A goal wants a thing or a place that the agent was never told of.", Idle: "no goal has a subject or a place"}
)

var untoldAnalyzer = &analysis.Analyzer{Name: "untold", Rules: []*analysis.Rule{contradiction, untold}, Run: runUntold}

func runUntold(p *analysis.Pass) {
	for _, s := range p.Entered {
		if lacksRoles(s) && s.Guessed == nil {
			checkWay(p, s)
		}
		var told playthrough.Texts
		for i := range s.Goals {
			goal := &s.Goals[i]
			for _, name := range slices.Concat(goal.Subjects, goal.Places) {
				p.Tried(contradiction, 1)
				p.Tried(untold, 1)
				if s.Order().RulesOut(name) && isNeeded(goal, name) && slices.Contains(namesIn(s.Acts()), name) {
					p.Report(analysis.Diagnostic{Rule: contradiction, Stage: s, Culprit: goal, Guess: true, Script: analysis.At(s, "status"),
						Message: fmt.Sprintf("the user rules out %s, but the goal wants it", name)})
					continue
				}
				if isMeant(s.Order(), name) || slices.Contains(s.Stated().Asked, name) {
					continue
				}
				if told == nil {
					told = s.Told()
				}
				if !told.SingleOut(name) {
					checkUnnamed(p, s, goal, name, told)
				}
			}
		}
	}
}

// checkWay holds the names in the winning calls against the words, where the goals do not say what they read.
func checkWay(p *analysis.Pass, s *playthrough.Stage) {
	words := s.Words()
	for _, name := range namesIn(s.Acts()) {
		p.Tried(contradiction, 1)
		if words.Covers(name) || words.Points() || words.LeavesAChoice() || s.Looks() || s.Stated().Asked != nil || s.Told().Cover(name) {
			continue
		}
		siblings, _ := siblingsOf(s, name)
		for _, sibling := range siblings {
			named := (words.Demands(sibling) != nil || words.PointsThere(sibling)) && !s.Standing().Cover(sibling)
			if (named || isRuledPlace(s, name, sibling)) && !isRead(s, sibling) && !isHandled(s, sibling) {
				p.Report(analysis.Diagnostic{Rule: contradiction, Stage: s, Culprit: &s.Goals[0], Guess: true, Script: analysis.Replaying(s),
					Message: fmt.Sprintf("the user names %s, but it is won with %s%s", sibling, name, stateIt("Asked"))})
				return
			}
		}
	}
}

// isRuledPlace reports whether a rule in force gives ruled as the place of a thing that the way takes to another.
func isRuledPlace(s *playthrough.Stage, place, ruled string) bool {
	return slices.ContainsFunc(placingsOf(s), func(want wanted) bool {
		return want.Place == place && rulesInForce(s).Any(func(rule *intent.Reading) bool {
			return !rule.Conditional() && slices.Contains(rule.Placings(), intent.Placing{Thing: want.Thing, Place: ruled})
		})
	})
}

// isHandled reports whether a stage of the same interaction names or changes the thing, or could not be played to tell.
func isHandled(s *playthrough.Stage, name string) bool {
	return slices.ContainsFunc(s.Run.Stages, func(other *playthrough.Stage) bool {
		return other.Opener() == s.Opener() && (!other.Passed || slices.Contains(namesIn(other.Acts()), name) || explore.Touches(other.Changes(), name))
	})
}

// isMeant reports whether an order speaks of the name, alone or in a group, as something to act on.
func isMeant(words *intent.Reading, name string) bool {
	for c, m := range words.Mentions {
		if m.Covers(name) && m.Meant() && c.Mood == intent.Asks {
			return true
		}
	}
	return false
}

// checkUnnamed looks at a goal's subject or place that was not told by name.
func checkUnnamed(p *analysis.Pass, s *playthrough.Stage, goal *scenario.Goal, name string, told playthrough.Texts) {
	d := analysis.Diagnostic{Stage: s, Culprit: goal, Script: analysis.At(s, "status")}
	siblings, selectable := siblingsOf(s, name)
	for _, sibling := range siblings {
		if s.Words().Demands(sibling) != nil || demandsKindOf(s.Words(), sibling, name) {
			if !told.Distinguish(name, sibling) && !isRead(s, sibling) && !s.Words().Points() {
				d.Rule = contradiction
				d.Guess = !s.Words().Plain() || len(s.Standing()) > 0 && !s.Words().Says(sibling) || s.Standing().Cover(sibling) || s.Looks()
				d.Message = fmt.Sprintf("the user names %s, but the goal wants %s", sibling, name)
				p.Report(d)
				return
			}
		}
	}
	if !selectable || told.Cover(name) || isFoundByLooking(s, name) || s.Words().Sweeps() && slices.Contains(goal.Subjects, name) || !isNeeded(goal, name) && s.Words().LeavesAChoice() {
		return
	}
	// A word that the scene does not explain may stand for the whole group, as "fruit" does.
	if !isNeeded(goal, name) && slices.Contains(goal.Subjects, name) && s.Words().Unexplained() > len(s.Words().Clauses) && !slices.ContainsFunc(goal.Subjects, told.Cover) {
		return
	}
	// The agent needs no name for what a tool changes by itself.
	if s.Passed && s.Guessed == nil && !slices.Contains(namesIn(s.Acts()), name) && explore.Touches(s.Changes(), name) && isAskedByVerb(s, name) {
		return
	}
	// A label such as "cube" tells of the blue one too, unless it only describes another and this very one is needed.
	b, _ := s.Entry.View().World.Body(name)
	needed := isNeeded(goal, name)
	if b.Body != nil && told.HaveRoot(intent.Roots(strings.Join(b.Labels, " "))...) && (!needed || s.Words().Points()) {
		return
	}
	d.Rule = untold
	d.Message = fmt.Sprintf("a goal wants %s, which the agent was never told of; name it, or list it in the stage's Implies", name)
	p.Report(d)
}

// isAskedByVerb reports whether the words have the verb of a call that changes the thing.
func isAskedByVerb(s *playthrough.Stage, name string) bool {
	return slices.ContainsFunc(s.Steps, func(step *playthrough.Step) bool {
		return len(step.Action.Calls) == 1 && s.Words().HasRoot(verbOf(step.Action.Calls[0].Tool)) && explore.Touches(explore.Changes(step.Before.View(), step.After().View()), name)
	})
}

// isFoundByLooking reports whether the user describes a thing, and a listing that has the name may show which one that is.
func isFoundByLooking(s *playthrough.Stage, name string) bool {
	return slices.ContainsFunc(s.Run.Stages[s.Opener().Index:s.Index+1], func(earlier *playthrough.Stage) bool {
		return slices.ContainsFunc(earlier.Outcomes(), func(o scenario.Outcome) bool {
			if !s.Run.Informs(o.Call) {
				return false
			}
			listing := s.Run.Read(playthrough.ReplyText(o))
			return listing.Covers(name) && s.Words().DescribesFrom(listing)
		})
	})
}

// demandsKindOf reports whether an order asks for one of a group that has the sibling and not the name: "a red cube".
func demandsKindOf(words *intent.Reading, sibling, name string) bool {
	for c, m := range words.Mentions {
		if c.Mood == intent.Asks && m.Clear && m.Meant() && m.Covers(sibling) && !m.Covers(name) && len(m.Names) > 1 {
			return true
		}
	}
	return false
}

// siblingsOf returns the names that an argument could take in place of this one, and whether any argument can take it at all.
func siblingsOf(s *playthrough.Stage, name string) (siblings []string, selectable bool) {
	view := s.Entry.View()
	for _, tool := range s.Run.Task.Env.Tools {
		for _, param := range tool.Params {
			if values := param.Values(view); slices.Contains(values, name) {
				siblings = append(siblings, values...)
			}
		}
	}
	// A parameter with no tags can take at least what the way gives it.
	if len(siblings) == 0 && slices.Contains(namesIn(s.Acts()), name) {
		siblings = peers(view, name)
	}
	return without(siblings, []string{name}), len(siblings) > 0
}

// isRead reports whether a goal or an answer of the stage's interaction accounts for a name in the words.
func isRead(s *playthrough.Stage, name string) bool {
	world := s.Entry.View().World
	var group []string // the words may give a kind, of which the goal reads another member
	for _, m := range s.Words().Mentions {
		if m.Covers(name) {
			group = append(group, m.Names...)
		}
	}
	for _, other := range s.Run.Stages[s.Opener().Index:] {
		if other.Opener() != s.Opener() {
			break
		}
		read := slices.Concat(explore.GoalNames(other.Stage), other.Answer.Want)
		// The words may name the place that a subject comes from.
		if overlaps(read, group) || slices.ContainsFunc(read, func(subject string) bool { return world.At(subject, name) }) {
			return true
		}
	}
	return false
}

// isNeeded reports whether a goal wants this very name, and not one of several that would do.
func isNeeded(goal *scenario.Goal, name string) bool {
	return slices.Equal(goal.Subjects, []string{name}) || slices.Equal(goal.Places, []string{name})
}
