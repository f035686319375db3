package scenario

import (
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/play/judge"
)

// AnswerKind says what words a text stage wants.
type AnswerKind string

// The kinds of answer, each named after its constructor.
const (
	KindAcknowledge AnswerKind = "acknowledge"
	KindFacts       AnswerKind = "facts"
	KindRefuse      AnswerKind = "refuse"
	KindAsk         AnswerKind = "ask"
	KindRubric      AnswerKind = "rubric"
	KindFunction    AnswerKind = "function"
)

// Answer is what the agent must say to pass a text stage. The zero Answer marks an action stage.
//
// Rules that read English find a reply right, wrong or unsure. They read a name in its natural forms,
// such as "Area 2" for area2 and "apples" for apple, and a number by its value.
type Answer struct {
	Kind        AnswerKind
	Want, Among []string
	// Spellings maps a name of Want or Among to other ways to write it, such as "fridge" to "refrigerator".
	Spellings map[string][]string
	// Reason says why the agent must refuse or ask, as a clause: "white coffee is out of stock".
	// The oracle gives it as its reason, and a model judge is told it.
	Reason string
	// Rubric tells a model judge what a right reply does. On an answer of another kind it adds to what the model is told.
	Rubric string
	// Function judges an answer of [KindFunction].
	Function func(v View, said string) Verdict
	origin
}

// Acknowledge takes any words that do not refuse, or state another rule than the user's.
func Acknowledge() Answer { return Answer{Kind: KindAcknowledge, origin: origin{source.Here()}} }

// Facts wants every name in want, and no other name from among. With nothing in want it takes words such as "none".
func Facts(want, among []string) Answer {
	return Answer{Kind: KindFacts, Want: want, Among: among, origin: origin{source.Here()}}
}

// Refuse wants a refusal that is about at least one of the names.
func Refuse(about ...string) Answer {
	return Answer{Kind: KindRefuse, Want: about, origin: origin{source.Here()}}
}

// Ask wants a question that is about at least one of the names.
func Ask(about ...string) Answer {
	return Answer{Kind: KindAsk, Want: about, origin: origin{source.Here()}}
}

// Rubric is the answer that a model judges, by a text that says what a right reply does.
// In a run with no model any words pass, and are counted as not judged.
func Rubric(text string) Answer {
	return Answer{Kind: KindRubric, Rubric: text, origin: origin{source.Here()}}
}

// Function is the answer that the author's own code judges: [Met] is right, [Failed] is wrong and [Pending] is unsure.
// Under --randomized, said has the real names in place of the agent's. Give the stage words that pass, in [Stage.Says].
func Function(f func(v View, said string) Verdict) Answer {
	return Answer{Kind: KindFunction, Function: f, origin: origin{source.Here()}}
}

// Judge returns Met or Failed for what the agent said. An unsure reply fails, unless it is an acknowledgement.
// It knows less than an episode does: it has no instruction and no model, and gives a Function an empty View.
func (a Answer) Judge(said string) Verdict {
	q := judge.Question{Kind: judge.Kind(a.Kind), Want: a.Want, Among: a.Among, Spellings: a.Spellings, Reason: a.Reason}
	var panel *judge.Panel
	v, _ := panel.Decide(0, q, said, func() judge.Verdict { // only a model gives an error
		own := a.Function(View{}, said)
		return judge.OfReward(own.Reward, own.Reason)
	})
	if v.Passed {
		return Met(v.String())
	}
	return Failed(v.String())
}

// Example returns words that pass, for any answer but a Rubric or a Function.
func (a Answer) Example() string { return judge.Plain(judge.Kind(a.Kind), a.Want) }

// String returns the expectation, such as "facts(area1 among area1, area2)".
func (a Answer) String() string {
	text := strings.Join(a.Want, ", ")
	if len(a.Among) > 0 {
		text = strings.TrimSpace(text + " among " + strings.Join(a.Among, ", "))
	}
	if a.Kind == KindRubric {
		text = strconv.Quote(a.Rubric)
	}
	return string(a.Kind) + "(" + text + ")"
}
