package agent

import (
	"fmt"

	"github.com/scenarios/scenarios/internal/play/judge"
)

// Answers counts the answers that were judged in episodes, so that a score says how much of it rests on doubt.
type Answers struct {
	judge.Tally
	// PassesInDoubt counts the passes that needed an answer which was unsure or not judged.
	PassesInDoubt int `json:"passes_in_doubt"`
}

// AnswersOf counts the answers in the last try of each repetition. It returns nil if there are none.
func AnswersOf(results ...*Result) *Answers {
	var sum Answers
	for _, res := range results {
		for _, a := range res.finals() {
			if a.Status == Errored {
				continue
			}
			sum.Add(a.Answers)
			if (a.Status == Passed || a.Status == Recorded) && a.Answers.UnsurePassed+a.Answers.NotJudged > 0 {
				sum.PassesInDoubt++
			}
		}
	}
	if sum.Answers == 0 {
		return nil
	}
	return &sum
}

// Remark returns the counts in a line, or "" if the rules or the author's functions were sure of every answer.
func (a *Answers) Remark() string {
	if a == nil || a.Unsure+a.NotJudged+a.ByModel == 0 {
		return ""
	}
	text := fmt.Sprintf("answers: %d; %d unsure, of which %d passed; %d not judged", a.Answers, a.Unsure, a.UnsurePassed, a.NotJudged)
	if a.ByModel > 0 {
		text += fmt.Sprintf("; %d judged by a model", a.ByModel)
	}
	if a.PassesInDoubt > 0 {
		text += fmt.Sprintf("; passes in doubt: %d", a.PassesInDoubt)
	}
	return text
}
