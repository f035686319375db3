package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

var unread = &analysis.Rule{Check: wording, ID: "unread", Severity: analysis.ErrorUnlessGuessed, Needs: played, Family: analysis.Meaning,
	Doc: "The user asks for a thing, a count or a tool that no goal needs: the stage is won without it.", Idle: "the words give no order that can be read"}

// unreadAnalyzer holds what the order names or counts against what the winning way has handled.
var unreadAnalyzer = &analysis.Analyzer{Name: "unread", Rules: []*analysis.Rule{unread}, Run: runUnread}

func runUnread(p *analysis.Pass) {
	for _, in := range p.Interactions() {
		s := in.First()
		if mayBeChanged(in) && s.Intent.Asked == nil || in.MayBeInterrupted() || len(in.Acts()) == 0 {
			continue
		}
		w := newWork(in)
		d := analysis.Diagnostic{Rule: unread, Stage: s, Guess: s.Intent.Asked == nil, Script: analysis.Script{From: s, Moves: analysis.Recorded(in.Steps)}}
		d.Root = shortWay(p, s)
		for _, asked := range s.Intent.Asked {
			p.Tried(unread, 1)
			if !w.handles(asked) && !usesTool(w.calls, asked) {
				d.Message = fmt.Sprintf("it is won without %s, which the stage's Intent asks for", asked)
			}
		}
		for _, c := range s.Order().Clauses {
			echoes := !c.Conditional && slices.ContainsFunc(c.Mentions, func(m intent.Mention) bool { return m.Echoes })
			if !d.Guess || !s.Order().English() || !c.Lists() && !echoes || d.Message != "" {
				continue
			}
			p.Tried(unread, 1)
			if missing := w.missingFrom(c); missing != "" {
				d.Message = fmt.Sprintf("the user says %q, and it is won %s%s", c, missing, stateIt("Asked"))
			}
		}
		if d.Message != "" {
			p.Report(d)
		}
	}
}

// mayBeChanged reports whether an interruption, a question or a refusal may have changed the order that opens an interaction.
func mayBeChanged(in *playthrough.Interaction) bool {
	return slices.ContainsFunc(in.Stages, func(s *playthrough.Stage) bool { return s.IsText() || s != in.First() && s.Instruction != "" })
}

// work is what the way through an interaction has dealt with.
type work struct {
	in    *playthrough.Interaction
	words *intent.Reading
	calls []scenario.Call // the sensing ones too
	names []string        // in the calls that act
}

func newWork(in *playthrough.Interaction) *work {
	w := &work{in: in, words: in.First().Order(), names: namesIn(in.Acts())}
	for _, step := range in.Steps {
		w.calls = append(w.calls, step.Action.Calls...)
	}
	return w
}

// handles reports whether a call names the thing, in an argument or in its tool's name, or changes it.
func (w *work) handles(name string) bool {
	if slices.Contains(w.names, name) {
		return true
	}
	roots := intent.Roots(name)
	return slices.ContainsFunc(w.calls, func(call scenario.Call) bool {
		return len(call.Args) == 0 && overlaps(intent.Roots(call.Tool), roots)
	}) || slices.ContainsFunc(w.in.Blocks(), func(b *playthrough.Block) bool { return explore.Touches(b.Changes(), name) })
}

// missingFrom says what a clause asks for that the way does not do, or returns "".
func (w *work) missingFrom(c *intent.Clause) string {
	for i := range c.Mentions {
		m := &c.Mentions[i]
		if !m.Clear || m.Role != intent.Object || m.Alternative || m.Optional || w.words.ChoiceAbout(c) && !m.Any {
			continue
		}
		if overlaps(m.Names, w.names) || slices.ContainsFunc(m.Names, w.handles) {
			if missing := w.missingOfGroup(c, m); missing != "" {
				return missing
			}
			continue
		}
		beside := m.Listed && overlaps(c.Mentions[i-1].Names, w.names) || i+1 < len(c.Mentions) && c.Mentions[i+1].Listed && overlaps(c.Mentions[i+1].Names, w.names)
		echoes := m.Echoes && !slices.ContainsFunc(w.names, func(place string) bool { return w.in.First().Entry.View().World.At(m.Names[0], place) })
		if !w.isExcused(c, m) && (beside || echoes || i == 0 && c.Commands(m) && w.isUnanswered(c)) {
			return "with nothing done to " + strings.Join(m.Names, " or ")
		}
	}
	for _, tool := range w.in.First().Run.Task.Env.Tools {
		if !c.Orders() || verbOf(tool.Name) != c.Verb() || tool.Senses || w.words.ChoiceAbout(c) {
			continue
		}
		used := slices.ContainsFunc(w.calls, func(call scenario.Call) bool { return verbOf(call.Tool) == c.Verb() })
		if !used && w.isUnanswered(c) && !slices.ContainsFunc(c.Mentions, func(m intent.Mention) bool { return w.isExcused(c, &m) }) {
			return "without a call of " + tool.Name
		}
	}
	return ""
}

// isExcused reports whether there may be a reason why nothing is done to a thing: it is in place already, a rule is about it, or no tool can act on it.
func (w *work) isExcused(c *intent.Clause, m *intent.Mention) bool {
	s := w.in.First()
	place, _ := c.PlaceAfter(m)
	return slices.ContainsFunc(m.Names, func(name string) bool {
		_, selectable := siblingsOf(s, name)
		read := slices.ContainsFunc(w.in.Stages, func(s *playthrough.Stage) bool { return slices.Contains(explore.GoalNames(s.Stage), name) })
		b, isBody := s.Entry.View().World.Body(name)
		inert := !selectable && isBody && !b.Free() && b.Joint.Kind == sim.NoJoint && len(b.Props) == 0
		outOfReach := !isBody && len(m.Names) > 1 || inert && !w.hasToolFor(name)
		inPlace := read && !slices.Contains(w.names, name) || s.Entry.View().World.At(name, place)
		return outOfReach || inPlace || s.Standing().SingleOut(name) || w.isSensed(name)
	})
}

func (w *work) hasToolFor(name string) bool {
	return slices.ContainsFunc(w.in.First().Run.Task.Env.Tools, func(tool scenario.Tool) bool { return overlaps(intent.Roots(tool.Name), intent.Roots(name)) })
}

// isSensed reports whether the way looks the thing up, and so may have learnt that it needs nothing.
func (w *work) isSensed(name string) bool {
	return slices.ContainsFunc(w.calls, func(call scenario.Call) bool {
		return w.in.First().Run.Senses(call) && slices.Contains(explore.Names(call), name)
	})
}

// isUnanswered reports whether every piece of work belongs to another clause, so that none can be this clause's under another name.
func (w *work) isUnanswered(c *intent.Clause) bool {
	return !slices.ContainsFunc(w.in.Blocks(), func(b *playthrough.Block) bool {
		clauses := clausesFor(w.words, b, nil)
		return len(without(clauses, []*intent.Clause{c})) == 0 || slices.Contains(clauses, c) && !slices.ContainsFunc(clauses, func(other *intent.Clause) bool {
			return other != c && other.HasRoot(verbOf(b.Calls[0].Tool))
		})
	})
}

// missingOfGroup holds a count, or an "all", against how many of the group the way has handled.
func (w *work) missingOfGroup(c *intent.Clause, m *intent.Mention) string {
	s := w.in.First()
	place, isClear := c.PlaceAfter(m)
	if len(m.Names) < 2 || m.Count == 0 && !m.All || m.Qualified || !isClear || w.words.Conditional() || len(w.words.Bans) > 0 || w.words.Says("other") {
		return ""
	}
	if isMentionedAgain(w.words, m) {
		return ""
	}
	end := w.in.Last().After().View().World
	handled := 0
	there := 0
	for _, name := range m.Names {
		if w.handles(name) {
			handled++
		}
		if end.At(name, place) {
			there++
		}
	}
	want := cmp.Or(m.Count, len(m.Names))
	narrowed := m.Count == 0 && (len(s.Standing()) > 0 || w.words.Unexplained() > len(w.words.Clauses))
	counted := slices.ContainsFunc(w.calls, func(call scenario.Call) bool {
		return slices.ContainsFunc(call.Args, func(arg scenario.Arg) bool { return fmt.Sprint(arg.Value) == strconv.Itoa(m.Count) })
	})
	if max(handled, there) >= want || narrowed || counted {
		return ""
	}
	return fmt.Sprintf("with %d of the %d", max(handled, there), want)
}

// isMentionedAgain reports whether the words speak of the same things twice, which makes it unclear which are counted where.
func isMentionedAgain(words *intent.Reading, m *intent.Mention) bool {
	for _, other := range words.Mentions {
		if other != m && overlaps(other.Names, m.Names) {
			return true
		}
	}
	return false
}
