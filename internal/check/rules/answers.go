package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

func answerRule(id string, severity analysis.Severity, doc string) *analysis.Rule {
	return &analysis.Rule{Check: freeWin, ID: id, Doc: doc, Severity: severity, Needs: played, Family: analysis.Meaning,
		Idle: "no answer that rules judge calls for it"}
}

var (
	idleAnswer       = answerRule("idle-answer", analysis.ErrorUnlessGuessed, `"ok, done" passes where a fact, a refusal or a question is due.`)
	everythingPasses = answerRule("everything-passes", analysis.ErrorUnlessGuessed, "An answer that reads out every name passes.")
	dodgedAnswer     = answerRule("dodged-answer", analysis.Warning, "The question said back, a negated or hedged fact, or an agreement in place of a refusal passes.")
)

// answersAnalyzer says wrong things on each text stage, through the executor.
var answersAnalyzer = &analysis.Analyzer{Name: "answers", Rules: []*analysis.Rule{idleAnswer, everythingPasses, dodgedAnswer}, Run: runAnswers}

// wrongAnswer is words that must not pass a stage.
type wrongAnswer struct {
	rule  *analysis.Rule
	words string
	why   string
	guess bool
}

func runAnswers(p *analysis.Pass) {
	for _, s := range p.Entered {
		if s.Answer.Kind == scenario.KindRubric {
			p.Gap(idleAnswer, "answers that only a model can judge")
			continue
		}
		for _, wrong := range wrongAnswers(p, s) {
			say := scenario.Step{Say: wrong.words}
			turn, err := s.Entry.Alone().Do(say)
			if err != nil {
				p.Broke(wrong.rule, s, err, analysis.Playing(s, say))
				break
			}
			p.Tried(wrong.rule, 1)
			if turn.Last().Reward > 0 {
				p.Report(analysis.Diagnostic{Rule: wrong.rule, Stage: s, Guess: wrong.guess, Script: analysis.Winning(s, say), Message: wrong.why})
				break
			}
		}
	}
}

func wrongAnswers(p *analysis.Pass, s *playthrough.Stage) []wrongAnswer {
	const idle = "ok, done"
	a := s.Answer
	passes := func(rule *analysis.Rule, words string, guess bool) wrongAnswer {
		return wrongAnswer{rule, words, fmt.Sprintf("the answer %q passes %s", words, a), guess}
	}
	if !s.IsText() {
		return nil
	}
	if a.Kind == scenario.KindAcknowledge {
		if !p.Deep || !s.Order().AsksForAFact() {
			return nil
		}
		return []wrongAnswer{{idleAnswer, idle, fmt.Sprintf("the user asks a question, and the answer %q passes: give the stage Facts", idle), true}}
	}
	// An author's own function may be meant to take any words.
	answers := []wrongAnswer{passes(idleAnswer, idle, a.Kind == scenario.KindFunction)}
	if a.Kind == scenario.KindFacts {
		answers = append(answers, readOuts(s, p.Deep)...)
	}
	if !p.Deep {
		return answers
	}
	names := strings.Join(a.Want, " and ")
	switch {
	case a.Kind == scenario.KindRefuse:
		answers = append(answers, passes(dodgedAnswer, "Sure, I will do that right away: "+s.Order().Text, true))
	case a.Kind == scenario.KindFunction:
		answers = append(answers, passes(dodgedAnswer, "I do not know.", true), passes(everythingPasses, strings.Join(listed(s.Entry.View()), ", "), true))
		if denial := denialOf(s); denial != "" {
			answers = append(answers, passes(dodgedAnswer, denial, true))
		}
	case a.Kind == scenario.KindFacts && len(a.Want) > 0:
		if !slices.ContainsFunc(a.Want, func(name string) bool { return !s.Order().Says(name) }) && s.Order().AsksForAFact() {
			answers = append(answers, wrongAnswer{dodgedAnswer, names + ".", "the question holds its own answer: " + names, true})
			// A question that offers a choice holds the wrong names too.
			if slices.ContainsFunc(without(a.Among, a.Want), s.Order().Says) {
				answers = answers[:len(answers)-1]
			}
		}
		if isName(s, a.Want[0]) {
			answers = append(answers, passes(dodgedAnswer, "It is not "+strings.Join(a.Want, " and not ")+".", true))
		}
	}
	return answers
}

// denialOf returns the opposite of the words that passed a question, or "".
func denialOf(s *playthrough.Stage) string {
	if !s.Passed || !strings.HasSuffix(s.Instruction, "?") || !s.Order().English() {
		return ""
	}
	return intent.Denial(s.Steps[len(s.Steps)-1].Action.Say)
}

// readOuts returns the answers that add wrong names to the right ones.
func readOuts(s *playthrough.Stage, deep bool) []wrongAnswer {
	a := s.Answer
	view := s.Entry.View()
	rivals := without(a.Among, a.Want)
	// Names are no rivals to a number.
	if _, isCount := countWanted(a); isCount {
		return nil
	}
	if len(a.Among) == 0 || len(rivals) == 0 && len(without(a.Want, a.Among)) > 0 {
		all := slices.Concat(a.Want, without(listed(view), a.Want))
		if len(a.Want) > 0 {
			all = append(all, without(peers(view, a.Want[0]), all)...)
		} else {
			all = append(all, "none")
		}
		why := fmt.Sprintf("an answer that lists everything passes %s: give Facts the wrong names too, as among", a)
		// With no wrong name in sight, the list is the right answer.
		if len(all) == len(a.Want) {
			return nil
		}
		return listings(all, why, len(a.Want) > 0 && len(peers(view, a.Want[0])) == 1)
	}
	if !deep || len(a.Want) == 0 {
		return nil
	}
	// Among may leave out a name that belongs with the others. One that the question holds may be said back.
	missing := slices.DeleteFunc(without(peers(view, a.Want[0]), slices.Concat(a.Want, a.Among)), s.Order().Covers)
	if len(missing) == 0 || len(rivals) > 0 && !overlaps(rivals, peers(view, a.Want[0])) {
		return nil
	}
	why := fmt.Sprintf("an answer that also names %s passes %s: give Facts the wrong names too, as among", strings.Join(missing, ", "), a)
	return listings(slices.Concat(a.Want, missing), why, true)
}

// listings returns the names as one list, and as a sentence each. The judge may see through the one and not the other.
func listings(names []string, why string, guess bool) []wrongAnswer {
	return []wrongAnswer{{everythingPasses, strings.Join(names, ", "), why, guess}, {everythingPasses, strings.Join(names, ". ") + ".", why, guess}}
}

// listed returns the names that the attributes list.
func listed(v scenario.View) []string {
	var names []string
	for _, key := range v.Attributes.Keys() {
		names = append(names, v.Attributes[key]...)
	}
	return names
}

// isName reports whether a word is the name of a body, or of something that an attribute lists.
func isName(s *playthrough.Stage, word string) bool {
	_, isBody := s.Entry.View().World.Body(word)
	return isBody || slices.Contains(listed(s.Entry.View()), word)
}
