// Package wording words what the oracle says, as an assistant would: it restates a rule, reports what it did,
// gives its reason for refusing, and asks a real question. It works from what a stage already has, and knows no scenario.
package wording

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/scenarios/scenarios/internal/play/judge"
)

// Situation is all that the oracle can draw on. Its names are those that the agent is shown.
type Situation struct {
	judge.Question
	// Rules are the standing rules in words.
	Rules []string
	// Heard is what the agent knew from the start, and then the rules and facts that the user has stated, oldest first.
	Heard []string
	// Orders are the instructions that the finished work may be told by, the best first.
	Orders []string
	// Interrupted says that the user cut into earlier work with the order.
	Interrupted bool
	// Results are the messages of the calls that changed something, oldest first.
	Results []string
	// LookedUp says that the agent called a tool for this answer.
	LookedUp bool
	// Retried says that a call failed, and worked when it was made again.
	Retried bool
}

// tries is how many wordings are drawn before the plain one is taken.
const tries = 6

// Say returns words that the rules find right, in a wording drawn from r.
func Say(s Situation, r *rand.Rand) string {
	w := writer{s, r}
	for range tries {
		// An instruction can be worded in any way, so a sentence that is built from it is judged before it is said.
		if words := w.compose(); words != "" && judge.Read(s.Question, words).Outcome == judge.Right {
			return words
		}
	}
	return judge.Plain(s.Kind, s.Want)
}

type writer struct {
	Situation
	random *rand.Rand
}

func (w writer) compose() string {
	switch w.Kind {
	case judge.Acknowledge:
		return w.acknowledge()
	case judge.Report:
		return w.report()
	case judge.Facts:
		return w.facts()
	case judge.Refuse:
		return w.refuse()
	case judge.Ask:
		return w.ask()
	}
	return "" // only its author knows what a rubric or a function wants
}

func (w writer) pick(options ...string) string { return options[w.random.IntN(len(options))] }

// fill puts a text into one of some formats.
func (w writer) fill(text string, formats ...string) string {
	return fmt.Sprintf(w.pick(formats...), text)
}

// sometimes returns one of the options one time in n, and otherwise "".
func (w writer) sometimes(n int, options ...string) string {
	if w.random.IntN(n) > 0 {
		return ""
	}
	return w.pick(options...)
}

// paragraph joins the sentences that are not empty.
func paragraph(sentences ...string) string {
	return strings.Join(strings.Fields(strings.Join(sentences, " ")), " ")
}

// list returns "a, b and c", with another word in place of "and" if one is given.
func list(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

func (w writer) acknowledge() string {
	opening := w.pick("Understood.", "Got it.", "Noted.", "Okay.", "All right.", "Sure.", "Thanks, noted.", "Okay, got it.",
		"Thanks for letting me know.", "I've made a note of that.")
	will := w.pick("I will", "I'll")
	var restated []string
	for _, sentence := range sentences(w.Instruction) {
		sentence = withoutLeadIn(sentence)
		if sentence != "" && !strings.HasSuffix(sentence, "?") {
			restated = append(restated, promise(turnRound(sentence), will))
		}
	}
	closing := w.sometimes(3, "I'll keep that in mind.", "I'll remember that.", "Let me know if that changes.", "I'll work that way.")
	return paragraph(opening, paragraph(restated...), closing)
}
