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

// lookupProbes is the most lookups that are tried to see what a question's tools can tell.
const lookupProbes = 24

var unknowable = &analysis.Rule{Check: wording, ID: "unknowable", Severity: analysis.Warning, Needs: played, Deep: true, Family: analysis.Meaning,
	Doc: "Nothing that the agent is told, or may look up, gives the answer to a question, or a reason to refuse a plain order.", Idle: "no question asks for a fact about the scene"}

var unknowableAnalyzer = &analysis.Analyzer{Name: "unknowable", Rules: []*analysis.Rule{unknowable}, Run: runUnknowable}

func runUnknowable(p *analysis.Pass) {
	for _, s := range p.Entered {
		checkGrounds(p, s)
		question := s.Order()
		if s.Answer.Kind != scenario.KindFacts || len(s.Answer.Want) == 0 || !question.English() || question.AsksOfAList() {
			continue
		}
		facts := slices.DeleteFunc(slices.Clone(s.Answer.Want), func(want string) bool { return !isAboutTheScene(s, want) })
		if len(facts) == 0 {
			continue
		}
		p.Tried(unknowable, 1)
		told, complete := allThatCanBeLearnt(s)
		if !complete {
			p.Gap(unknowable, "questions with more lookups than can be tried")
			continue
		}
		// Words about the wrong answers may give the right one by elimination, and its own name may say what is asked.
		clues := slices.Concat(s.Answer.Want, s.Answer.Among)
		hasClue := slices.ContainsFunc(clues, told.SingleOut) || slices.ContainsFunc(facts, func(want string) bool { return describes(s, want) })
		if hasClue || followsFromTheLists(s) {
			continue
		}
		p.Report(analysis.Diagnostic{Rule: unknowable, Stage: s, Script: analysis.At(s, "status"),
			Message: fmt.Sprintf("the answer wants %s, which nothing that the agent is told or may look up gives; if it follows from something, list it in the stage's Implies", facts[0])})
	}
}

// checkGrounds finds a plain order that must be refused, though nothing that the agent is shown speaks against it.
func checkGrounds(p *analysis.Pass, s *playthrough.Stage) {
	a := s.Answer
	if a.Kind != scenario.KindRefuse || len(a.Want) != 1 || a.Reason != "" || len(s.Lookups)+len(s.Implies)+len(s.Rules) > 0 {
		return
	}
	name := a.Want[0]
	order := s.Order()
	if order.Demands(name) == nil || !order.SpellsOut() || len(order.Numbers()) > 0 {
		return
	}
	p.Tried(unknowable, 1)
	told, _ := allThatCanBeLearnt(s)
	hasClue := told.Cover(name) || s.Standing().Any(func(text *intent.Reading) bool { return mayBeAbout(text, []string{name}) })
	for _, m := range order.Mentions {
		hasClue = hasClue || m.Qualified || slices.ContainsFunc(m.Names, s.Standing().Cover)
	}
	// The lists may set it apart, by leaving it out or by having it twice.
	lists := slices.DeleteFunc(listed(s.Entry.View()), func(other string) bool { return other != name })
	if !hasClue && len(lists) == 1 && len(peers(s.Entry.View(), name)) > 1 && !isMissingFromAList(s, name) {
		p.Report(analysis.Diagnostic{Rule: unknowable, Stage: s, Script: analysis.At(s, "status"),
			Message: fmt.Sprintf("the agent must refuse on account of %s, and is told nothing against it; if common sense forbids it, give the answer a Reason", name)})
	}
}

// isMissingFromAList reports whether an attribute, such as what is in stock, has one of a name's peers and not the name.
func isMissingFromAList(s *playthrough.Stage, name string) bool {
	view := s.Entry.View()
	return slices.ContainsFunc(view.Attributes.Keys(), func(key string) bool {
		return !view.Attributes.Has(key, name) && overlaps(view.Attributes[key], peers(view, name))
	})
}

// isAboutTheScene reports whether a word of an answer is a name, a label or a prop's value, and so cannot be common knowledge.
func isAboutTheScene(s *playthrough.Stage, word string) bool {
	world := s.Entry.View().World
	for b := range world.Bodies() {
		for key := range b.Props {
			if world.Prop(b.Name, key) == word {
				return true
			}
		}
	}
	return isName(s, word) || len(world.Labelled(word)) > 0
}

// allThatCanBeLearnt returns what the agent has been told before a question, and what the question's lookups could tell it.
func allThatCanBeLearnt(s *playthrough.Stage) (told playthrough.Texts, complete bool) {
	told = s.Standing()
	for _, tool := range s.Run.Task.Env.Tools {
		told = append(told, s.Run.Read(tool.Description))
	}
	hear := func(o scenario.Outcome) {
		told = append(told, s.Run.Read(strings.Join(explore.Names(o.Call), "\n")+"\n"+playthrough.ReplyText(o)))
	}
	for _, earlier := range s.Run.Stages[:s.Index+1] {
		if earlier != s && earlier.Instruction != "" {
			told = append(told, earlier.Order())
		}
		for _, o := range earlier.Outcomes() {
			hear(o)
		}
	}
	calls := explore.Candidates(s.Entry, explore.Choice{Names: listed(s.Entry.View()), Tools: func(tool *scenario.Tool) bool { return slices.Contains(s.Lookups, tool.Name) }})
	for _, call := range calls.List[:min(len(calls.List), lookupProbes)] {
		if turn, err := s.Entry.Alone().Do(stepOf(call)); err == nil && turn.OK() {
			hear(turn.Replies[0])
		}
	}
	return told, len(calls.List) <= lookupProbes
}

// describes reports whether the question has a word of the name, as "Which cube is red?" has of red_cube, that not all the wrong answers share.
func describes(s *playthrough.Stage, want string) bool {
	own := intent.Roots(want)
	if b, ok := s.Entry.View().World.Body(want); ok {
		own = append(own, intent.Roots(strings.Join(b.Labels, " "))...)
	}
	rivals := without(s.Answer.Among, s.Answer.Want)
	return slices.ContainsFunc(own, func(root string) bool {
		shared := len(rivals) > 0 && !slices.ContainsFunc(rivals, func(rival string) bool { return !isDescribedBy(s, rival, root) })
		return s.Order().HasRoot(root) && !shared
	}) || slices.ContainsFunc(s.Run.Lexicon().Read(s.Instruction).Clauses, func(c *intent.Clause) bool {
		// "What colour is red_cube_1?" holds its answer in a name, and a statement before the question may give it.
		return slices.ContainsFunc(c.Mentions, func(m intent.Mention) bool {
			return len(s.Order().Clauses) > 1 && m.Only(want) || slices.ContainsFunc(m.Names, func(name string) bool { return name != want && strings.Contains(name, want) })
		})
	})
}

func isDescribedBy(s *playthrough.Stage, name, root string) bool {
	text := name
	if b, ok := s.Entry.View().World.Body(name); ok {
		text += " " + strings.Join(b.Labels, " ")
	}
	return slices.Contains(intent.Roots(text), root)
}

// followsFromTheLists reports whether the attributes set the answer apart from a wrong one, as a list of the damaged things does.
func followsFromTheLists(s *playthrough.Stage) bool {
	attributes := s.Entry.View().Attributes
	rivals := without(s.Answer.Among, s.Answer.Want)
	return slices.ContainsFunc(attributes.Keys(), func(key string) bool {
		list := attributes[key]
		holdsAnswer := overlaps(list, s.Answer.Want)
		return holdsAnswer && !overlaps(list, rivals) || !holdsAnswer && overlaps(list, rivals) || slices.Contains(s.Answer.Want, key)
	})
}
