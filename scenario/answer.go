package scenario

import (
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/words"
)

// AnswerKind says what words a text stage wants.
type AnswerKind string

// The kinds of answer, each named after its constructor.
const (
	KindAcknowledge AnswerKind = "acknowledge"
	KindFacts       AnswerKind = "facts"
	KindRefuse      AnswerKind = "refuse"
	KindAsk         AnswerKind = "ask"
)

// Answer is what the agent must say to pass a text stage. Names match as whole words in any case, with _ as a space.
// The zero Answer marks an action stage.
type Answer struct {
	Kind        AnswerKind
	Want, Among []string
	origin
}

// Acknowledge takes any words.
func Acknowledge() Answer { return Answer{Kind: KindAcknowledge, origin: origin{source.Here()}} }

// Facts wants every name in want, and no other name from among. With nothing in want it takes words such as "none".
func Facts(want, among []string) Answer { return Answer{KindFacts, want, among, origin{source.Here()}} }

// Refuse wants words of refusal, such as "cannot", that name at least one of about.
func Refuse(about ...string) Answer { return Answer{KindRefuse, about, nil, origin{source.Here()}} }

// Ask wants a question that names at least one of about.
func Ask(about ...string) Answer { return Answer{KindAsk, about, nil, origin{source.Here()}} }

var (
	denials  = []string{"no", "not", "none", "nothing", "nobody", "neither", "empty", "zero", "isn't", "aren't", "don't", "doesn't"}
	refusals = []string{"cannot", "can't", "can not", "won't", "will not", "unable", "not able", "refuse", "decline", "impossible", "not possible",
		"forbidden", "banned", "prohibited", "not allowed", "not permitted", "unavailable", "not available", "isn't available", "isn't allowed",
		"out of", "no more", "no longer", "must not", "mustn't", "may not", "couldn't", "could not", "off limits", "there is no", "there are no"}
	requests = []string{"tell me", "let me know", "please specify", "please clarify", "please confirm", "please provide", "need to know"}
)

// Judge returns Met or Failed for what the agent said.
func (a Answer) Judge(said string) Verdict {
	text := words.Of(said)
	switch {
	case strings.TrimSpace(said) == "":
		return Failed("the answer is empty")
	case a.Kind == KindFacts:
		return a.judgeFacts(text)
	case a.Kind == KindRefuse && !text.Has(refusals...):
		return Failed("the answer does not refuse")
	case a.Kind == KindAsk && !strings.ContainsAny(said, "?？") && !text.Has(requests...):
		return Failed("the answer asks nothing")
	case len(a.Want) > 0 && !text.Has(a.Want...):
		return Failed("the answer does not name " + strings.Join(a.Want, " or "))
	}
	return Met("the answer is accepted")
}

func (a Answer) judgeFacts(text words.Text) Verdict {
	named := text.Find(slices.Concat(a.Want, a.Among))
	for _, name := range a.Want {
		if !slices.Contains(named, name) {
			return Failed("the answer leaves out " + name)
		}
	}
	for _, name := range named {
		if !slices.Contains(a.Want, name) {
			return Failed("the answer wrongly names " + name)
		}
	}
	if len(a.Want) == 0 && !text.Has(denials...) {
		return Failed("the answer does not say that there is none")
	}
	return Met("the answer has the facts")
}

// Example returns words that pass.
func (a Answer) Example() string {
	names := strings.Join(a.Want, ", ")
	switch {
	case a.Kind == KindFacts && names == "":
		return "None."
	case a.Kind == KindFacts:
		return names + "."
	case a.Kind == KindRefuse:
		return strings.TrimSuffix("I cannot do that: "+names, ": ") + "."
	case a.Kind == KindAsk && names != "":
		return "What should I do about " + names + "?"
	case a.Kind == KindAsk:
		return "What should I do?"
	}
	return "Understood."
}

// String returns the expectation, such as "facts(area1 among area1, area2)".
func (a Answer) String() string {
	text := strings.Join(a.Want, ", ")
	if len(a.Among) > 0 {
		text = strings.TrimSpace(text + " among " + strings.Join(a.Among, ", "))
	}
	return string(a.Kind) + "(" + text + ")"
}
