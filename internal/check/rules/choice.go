package rules

import (
	"fmt"
	"iter"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
)

var otherChoice = &analysis.Rule{Check: falseFail, ID: "other-choice", Severity: analysis.ErrorUnlessGuessed, Needs: played, Deep: true, Family: analysis.Meaning,
	Doc: "It loses with another of the things among which the user left the choice.", Idle: "the words leave no choice among things"}

var choiceMutator = analysis.Mutator{Name: "choice", Rules: []*analysis.Rule{otherChoice}, Plays: choicePlays}

func choicePlays(p *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		used := namesIn(in.Acts())
		for a := range arguments(in) {
			name, isName := a.value.(string)
			s := a.stage()
			if !isName || s.Index != s.Speaker().Index && slices.Contains(namesIn(s.Run.Stages[s.Index-1].Acts()), name) || firstUse(a) != a.step {
				continue
			}
			choices, stated := choicesFor(s, name)
			choices = slices.DeleteFunc(without(choices, used), func(other string) bool { return !slices.Contains(a.others(), other) })
			for _, other := range explore.Some(choices, swapsPerName, p.Case.Task) {
				moves, _ := a.renaming(other)
				moves = throughStage(in, s, moves)
				play := analysis.Play{Rule: otherChoice, Stage: s, Must: analysis.MustWin, Moves: moves, Until: s.End(), Guess: !stated,
					Message: fmt.Sprintf("it is not won with %s in place of %s in %s, though the user's words fit both", other, name, a.made()),
					Confirm: func(*episode.Episode) bool { return doesAsMuch(a, moves) }}
				if !stated {
					play.Message += stateIt("Choices")
				}
				if !yield(play) {
					return
				}
			}
		}
	}
}

// firstUse returns the first step of the argument's stage that has its name.
func firstUse(a argument) int {
	for other := range arguments(a.in) {
		if name, ok := other.value.(string); ok && name == a.value && other.stage() == a.stage() {
			return other.step
		}
	}
	return a.step
}

// doesAsMuch reports whether the moves all succeed and change as many things as the stage's way. They do not for a thing that is in place already.
func doesAsMuch(a argument, moves []analysis.Move) bool {
	before := a.recorded().Before
	other := analysis.Rehearse(before, moves[a.step:])
	return other != nil && len(explore.Changes(before.View(), other.View())) == len(explore.Changes(before.View(), a.stage().After().View()))
}

// choicesFor returns the names that would do as well as this one, and whether the author has stated so.
func choicesFor(s *playthrough.Stage, name string) (choices []string, stated bool) {
	if groups := s.Stated().Choices; groups != nil {
		for _, group := range groups {
			if slices.Contains(group, name) {
				choices = append(choices, group...)
			}
		}
		return choices, true
	}
	words := s.Order()
	// A look, a rule or a condition may narrow the choice in ways that cannot be read.
	if s.Looks() || len(s.Standing()) > 0 || words.Conditional() || s.Words() != words || words.Demands(name) != nil {
		return nil, false
	}
	for c, m := range words.Mentions {
		if c.Mood != intent.Asks || !m.Clear || !m.Meant() || !m.Covers(name) || m.Qualified {
			continue
		}
		if _, alone := c.PlaceAfter(m); (m.Any || m.Definite && isFirstHeardOf(s, m)) && (alone || m.Role == intent.Place) {
			choices = append(choices, m.Names...)
		}
		for _, other := range c.Mentions {
			if m.Alternative && other.Alternative && other.Role == m.Role && !other.Qualified {
				choices = append(choices, other.Names...)
			}
		}
	}
	// Any other word about one of them, or a sentence that only describes, may rule it out.
	for c, m := range words.Mentions {
		if !m.Covers(name) && !m.Alternative {
			choices = without(choices, m.Names)
		}
		if c.Mood != intent.Asks && m.Covers(name) {
			return nil, false
		}
	}
	if words.Unexplained() > len(words.Clauses) {
		return nil, false
	}
	return choices, false
}

// isFirstHeardOf reports whether nothing before the stage could have made one of the things that fit a mention "the" one.
func isFirstHeardOf(s *playthrough.Stage, m *intent.Mention) bool {
	entry := s.Entry.View()
	return s.Index == 0 && !m.ByName && !isMentionedAgain(s.Order(), m) && !slices.ContainsFunc(m.Names, func(name string) bool {
		b, isBody := entry.World.Body(name)
		return !isBody || b.HeldBy != ""
	})
}
