package rules

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
)

const (
	// swapsPerName is how many wrong names one seed tries in place of a right one.
	swapsPerName = 3
	// nonsense stands in for free text, which has no siblings.
	nonsense = "xyzzy"
)

var wrongName = &analysis.Rule{Check: falsePass, ID: "wrong-name", Severity: analysis.ErrorUnlessGuessed, Needs: played, Deep: true, Family: analysis.Meaning,
	Doc: "It still wins with another name in place of the one that the user gave.", Idle: "the words give no name that has a wrong one beside it"}

var nameMutator = analysis.Mutator{Name: "swap-name", Rules: []*analysis.Rule{wrongName}, Plays: namePlays}

func namePlays(p *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		for a := range arguments(in) {
			name, isName := a.value.(string)
			if !isName {
				continue
			}
			if looks, makesWay := onlyLooksOrMakesWay(in, a.step, a.call); looks || makesWay {
				continue
			}
			for _, wrong := range explore.Some(wrongNames(a, name), swapsPerName, p.Case.Task) {
				play := analysis.Play{Rule: wrongName, Stage: a.stage(), Moves: a.with(wrong.name), Guess: wrong.guess,
					Message: fmt.Sprintf("it is still won with %s in place of %s in %s, though the user %s", wrong.name, name, a.made(), wrong.why),
					// If it is won without the call too, the name is not what the goal overlooks.
					Confirm: func(*episode.Episode) bool {
						return !analysis.Replay(in, analysis.Replacing(in, a.step, a.step+1), in.End()).Won
					}}
				if !yield(play) {
					return
				}
				var changed int
				play.Moves, changed = a.renaming(wrong.name)
				if changed > 1 && !yield(play) {
					return
				}
			}
		}
	}
}

// stranger is a name that would be wrong in an argument's place.
type stranger struct {
	name, why string
	guess     bool
}

// wrongNames decides from the words which names are wrong in place of the argument's. It never asks the goal, which cannot vouch for itself.
func wrongNames(a argument, name string) []stranger {
	s := a.stage()
	words := a.in.Last().Words()
	others := a.others()
	if _, isBody := s.Entry.View().World.Body(name); len(others) == 0 && !isBody && len(a.param.Values(s.Entry.View())) == 0 {
		others = []string{nonsense}
	}
	for _, group := range s.Stated().Choices {
		if slices.Contains(group, name) {
			return strangers(without(others, group), "allows only "+strings.Join(group, ", "), false)
		}
	}
	if slices.Contains(s.Stated().Asked, name) {
		return strangers(without(others, s.Stated().Asked), "asks for "+name, false)
	}
	standing := a.in.Last().Standing()
	mention, plain, given := howGiven(name, words, standing)
	if !given {
		return nil
	}
	background := slices.Concat(standing, a.in.Last().LookedUp())
	var wrong []stranger
	for _, other := range others {
		switch {
		case mention != nil && mention.Covers(other), background.Distinguish(other, name), offered(words, other, name):
		case mention != nil && mention.Any && mention.ByName && overlaps(intent.Roots(name), intent.Roots(other)): // "a tray" may be tray or tray_2
		case words.Says(other) || (playthrough.Texts{words}).Distinguish(other, name):
			// The user has named it for something else. If the way uses it in this parameter too, the two may be interchangeable.
			if mention != nil && !words.LeavesAChoice() && !mention.Listed && !isListedWith(words, name, other) {
				wrong = append(wrong, stranger{other, "named " + other + " for something else", true})
			}
		default:
			wrong = append(wrong, stranger{other, "never named " + other, !plain})
		}
	}
	return wrong
}

func strangers(names []string, why string, guess bool) []stranger {
	var all []stranger
	for _, name := range names {
		all = append(all, stranger{name, why, guess})
	}
	return all
}

// howGiven finds where the user gave a name as the one that is wanted. Free text is given with no mention.
// plain says that the words can hardly mean anything else.
func howGiven(name string, words *intent.Reading, standing playthrough.Texts) (mention *intent.Mention, plain, given bool) {
	for _, text := range slices.Concat(playthrough.Texts{words}, standing) {
		if text.GivesAsExample(name) {
			return nil, false, false
		}
		for c, m := range text.Mentions {
			if !m.Clear || !m.Covers(name) || !m.Meant() && m.Role != intent.Source || c.Mood == intent.Forbids {
				continue
			}
			specificChoice := m.Alternative && m.ByName && !slices.ContainsFunc(c.Mentions, func(o intent.Mention) bool { return o.Any })
			if text.ChoiceAbout(c) && !specificChoice || text != words && words.LeavesAChoice() {
				return nil, false, false
			}
			return m, words.Plain() && text.Plain(), true
		}
		if text.Says(name) && !text.LeavesAChoice() && !mentionsAtAll(text, name) {
			return nil, words.Plain(), true
		}
	}
	return nil, false, false
}

func mentionsAtAll(text *intent.Reading, name string) bool {
	for _, m := range text.Mentions {
		if m.Covers(name) {
			return true
		}
	}
	return false
}

// offered reports whether the words give other as one that would do: after "or", as an example, or in a group to choose from.
func offered(words *intent.Reading, other, name string) bool {
	for c, m := range words.Mentions {
		if m.Covers(other) && (m.Alternative || m.Role == intent.Example || m.Any && m.Covers(name) || c.Conditional) {
			return true
		}
	}
	return false
}

// isListedWith reports whether two names have the same role in one clause, as in "the mug and the pen".
func isListedWith(words *intent.Reading, name, other string) bool {
	for c, m := range words.Mentions {
		for i, o := range c.Mentions {
			if m.Covers(name) && o.Covers(other) && o.Role == m.Role && (o.Listed || i+1 < len(c.Mentions) && c.Mentions[i+1].Listed) {
				return true
			}
		}
	}
	return false
}
