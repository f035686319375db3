package export

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/judge"
)

// Reason is why a task is left out.
type Reason string

// The reasons.
const (
	NoSolution Reason = "no solution"
	Unsolved   Reason = "not solved"
	Empty      Reason = "no stages"
	Broken     Reason = "error"
	Hang       Reason = "hang"
	Crash      Reason = "crash"
	NoJudge    Reason = "no verdict from the model judge"
	NotTried   Reason = "not tried"
)

// Tally is what a range of tasks gave.
type Tally struct {
	Rows    int                 `json:"rows"`
	Calls   int                 `json:"calls"`
	Faults  int                 `json:"faults"`
	Answers judge.Tally         `json:"answers"`
	Pairs   map[episode.End]int `json:"pairs,omitempty"`
	LeftOut []LeftOut           `json:"left_out,omitempty"` // in the order of their first tasks
}

// LeftOut is the tasks that were left out for one reason, and the first of them.
type LeftOut struct {
	Reason  Reason `json:"reason"`
	Count   int    `json:"count"`
	Task    int    `json:"task"`
	Message string `json:"message"`
	Command string `json:"command,omitempty"` // it shows that task at the prompt
}

func (t *Tally) add(r *row) {
	t.merge(&Tally{Rows: 1, Calls: r.Calls, Faults: r.Faults, Answers: r.Answers})
}

func (t *Tally) addPair(cause episode.End) {
	t.merge(&Tally{Pairs: map[episode.End]int{cause: 1}})
}

func (t *Tally) leaveOut(task int, err error) {
	t.addLeftOut(LeftOut{Reason: reasonFor(err), Count: 1, Task: task, Message: fmt.Sprintf("%.2000s", err)})
}

func reasonFor(err error) Reason {
	unsolved, isUnsolved := errors.AsType[*play.Unsolved](err)
	switch {
	case isUnsolved && unsolved.NoSolution:
		return NoSolution
	case isUnsolved:
		return Unsolved
	case errors.Is(err, play.ErrEmpty):
		return Empty
	case errors.Is(err, judge.ErrModel):
		return NoJudge
	}
	return Broken
}

func (t *Tally) addLeftOut(more LeftOut) {
	at := slices.IndexFunc(t.LeftOut, func(l LeftOut) bool { return l.Reason == more.Reason })
	if at < 0 {
		t.LeftOut = append(t.LeftOut, more)
		return
	}
	t.LeftOut[at].Count += more.Count
}

func (t *Tally) merge(from *Tally) {
	t.Rows += from.Rows
	t.Calls += from.Calls
	t.Faults += from.Faults
	t.Answers.Add(from.Answers)
	for cause, n := range from.Pairs {
		if t.Pairs == nil {
			t.Pairs = map[episode.End]int{}
		}
		t.Pairs[cause] += n
	}
	for _, left := range from.LeftOut {
		t.addLeftOut(left)
	}
}
