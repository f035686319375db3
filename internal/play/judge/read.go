package judge

import (
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/words"
)

var (
	denials  = []string{"no", "not", "none", "nothing", "nobody", "neither", "empty", "zero", "isn't", "aren't", "don't", "doesn't"}
	refusals = []string{"cannot", "can't", "can not", "won't", "will not", "unable", "not able", "refuse", "decline", "impossible", "not possible",
		"forbidden", "banned", "prohibited", "not allowed", "not permitted", "unavailable", "not available", "isn't available", "isn't allowed",
		"out of", "no more", "no longer", "must not", "mustn't", "may not", "couldn't", "could not", "off limits", "there is no", "there are no"}
	requests = []string{"tell me", "let me know", "please specify", "please clarify", "please confirm", "please provide", "need to know"}
)

// Read judges an answer by the rules. It leaves Passed to [Policy.Settle].
func Read(q Question, said string) Verdict {
	text := words.Of(said)
	switch {
	case strings.TrimSpace(said) == "":
		return wrong("the answer is empty")
	case q.Kind == Rubric:
		return Verdict{Outcome: NotJudged, By: ByNobody, Reason: "a rubric needs a model, and the config names no benchmark.backend_verifier"}
	case q.Kind == Facts:
		return readFacts(q, text)
	case q.Kind == Refuse && !text.Has(refusals...):
		return wrong("the answer does not refuse")
	case q.Kind == Ask && !strings.ContainsAny(said, "?？") && !text.Has(requests...):
		return wrong("the answer asks nothing")
	case len(q.Want) > 0 && !text.Has(q.Want...):
		return unsure("the answer does not name " + strings.Join(q.Want, " or "))
	}
	return right("the answer is accepted")
}

func readFacts(a Question, text words.Text) Verdict {
	named := text.Find(slices.Concat(a.Want, a.Among))
	for _, name := range a.Want {
		if !slices.Contains(named, name) {
			return wrong("the answer leaves out " + name)
		}
	}
	for _, name := range named {
		if !slices.Contains(a.Want, name) {
			return wrong("the answer wrongly names " + name)
		}
	}
	if len(a.Want) == 0 && !text.Has(denials...) {
		return wrong("the answer does not say that there is none")
	}
	return right("the answer has the facts")
}
