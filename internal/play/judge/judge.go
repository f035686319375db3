// Package judge decides whether what an agent says is right, wrong or unsure.
//
// [Read] judges by rules that read English. They are deterministic, and take microseconds.
// A [Panel] adds what a run chooses: what becomes of an unsure answer, and when a model is asked.
package judge

// Kind is the sort of words that are due.
type Kind string

// The kinds of answer.
const (
	Acknowledge Kind = "acknowledge" // the user has stated a rule or a fact
	Report      Kind = "report"      // the work is done, and the agent must say so
	Facts       Kind = "facts"
	Refuse      Kind = "refuse"
	Ask         Kind = "ask"
	Rubric      Kind = "rubric"   // only a model can judge it
	Function    Kind = "function" // the author's code judges it
)

// Question is all that a judge knows of the words that are due. Its names are those that the agent is shown.
type Question struct {
	Kind Kind
	// Instruction is what the user said last.
	Instruction string
	// Context is what else the agent knows: its memory, the standing rules, and what the user said earlier in this interaction.
	Context []string
	// Want holds the facts to give, or the names that a refusal or a question is about.
	Want []string
	// Among holds every name that could be given as a fact.
	Among []string
	// Spellings maps a name to other ways to write it.
	Spellings map[string][]string
	// Reason is the author's statement of why the agent must refuse or ask. It may be empty.
	Reason string
	// Rubric tells a model what a right answer does. It may be empty.
	Rubric string
}

// Outcome is what a judge made of an answer.
type Outcome string

// The outcomes.
const (
	Right     Outcome = "right"
	Wrong     Outcome = "wrong"
	Unsure    Outcome = "unsure"
	NotJudged Outcome = "not_judged" // a rubric, in a run that has no model
)

// Source is who judged an answer.
type Source string

// The judges.
const (
	ByRules    Source = "rules"
	ByFunction Source = "function"
	ByModel    Source = "model"
	ByNobody   Source = "nobody"
)

// Verdict is how one answer was judged.
type Verdict struct {
	Outcome Outcome `json:"outcome"`
	By      Source  `json:"by"`
	Reason  string  `json:"reason"`
	// Passed says whether the answer passes its stage. For an unsure answer that is the run's choice.
	Passed bool `json:"passed"`
}

// String returns the reason, with a note in front unless the rules or the author's function were sure.
func (v Verdict) String() string {
	switch {
	case v.Outcome == Unsure && v.Passed:
		return "unsure, counted as right: " + v.Reason
	case v.Outcome == Unsure:
		return "unsure, counted as wrong: " + v.Reason
	case v.Outcome == NotJudged:
		return "not judged: " + v.Reason
	case v.By == ByModel:
		return "the model finds it " + string(v.Outcome) + ": " + v.Reason
	}
	return v.Reason
}

func right(reason string) Verdict  { return Verdict{Outcome: Right, By: ByRules, Reason: reason} }
func wrong(reason string) Verdict  { return Verdict{Outcome: Wrong, By: ByRules, Reason: reason} }
func unsure(reason string) Verdict { return Verdict{Outcome: Unsure, By: ByRules, Reason: reason} }

// Tally counts answers, so that a score can say how much of it rests on doubt.
type Tally struct {
	Answers      int `json:"answers"`
	Unsure       int `json:"unsure"`
	UnsurePassed int `json:"unsure_passed"` // those of the unsure that were counted as right
	NotJudged    int `json:"not_judged"`
	ByModel      int `json:"by_model"`
}

// Count adds one answer. It ignores nil, which is the verdict of a round of calls.
func (t *Tally) Count(v *Verdict) {
	if v == nil {
		return
	}
	t.Answers++
	if v.By == ByModel {
		t.ByModel++
	}
	if v.Outcome == NotJudged {
		t.NotJudged++
	}
	if v.Outcome == Unsure {
		t.Unsure++
		if v.Passed {
			t.UnsurePassed++
		}
	}
}

// Add adds the counts of another tally.
func (t *Tally) Add(other Tally) {
	t.Answers += other.Answers
	t.Unsure += other.Unsure
	t.UnsurePassed += other.UnsurePassed
	t.NotJudged += other.NotJudged
	t.ByModel += other.ByModel
}

// OfReward returns the verdict of an author's function, whose reward is 1 for right, -1 for wrong and 0 for unsure.
func OfReward(reward int, reason string) Verdict {
	v := Verdict{Outcome: Unsure, By: ByFunction, Reason: reason}
	if reward > 0 {
		v.Outcome = Right
	} else if reward < 0 {
		v.Outcome = Wrong
	}
	return v
}
