package mass

import (
	"maps"
	"slices"

	"github.com/scenarios/scenarios/internal/check/distinct"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/requests"
)

// These bound a tally, whatever the count. A map keeps its first keys in sorted order, which is the same however the run was split.
const (
	maxFailures = 20
	maxCauses   = 50
	maxNames    = 200
)

// Failure is a task that could not be sampled, was not valid, or was not passed by its solution.
type Failure struct {
	Case      play.Case      `json:"case"`
	Phase     requests.Phase `json:"phase"`
	Request   string         `json:"request"`
	Stage     string         `json:"stage,omitempty"`
	Message   string         `json:"message"`
	File      string         `json:"file,omitempty"`
	Line      int            `json:"line,omitempty"`
	Chain     []string       `json:"chain"` // the requests drawn so far
	Cause     string         `json:"cause"` // the same for failures that one mend would cure
	BadOption bool           `json:"bad_option,omitempty"`
}

// Tally sums up tasks. But for Errors, Failures, Causes and Drawn it counts the successful ones alone.
type Tally struct {
	Successful int                  `json:"successful"`
	Errors     int                  `json:"errors"`
	Requests   []requestTally       `json:"requests"` // by index
	Lengths    map[int]int          `json:"lengths"`  // in stages
	Ends       map[requests.End]int `json:"ends"`
	FirstEmpty *int                 `json:"first_empty,omitempty"`
	Distinct   distinct.Sketch      `json:"distinct"`
	Solved     int                  `json:"solved"`
	Calls      int                  `json:"calls"`
	Faults     int                  `json:"faults"`
	Answers    judge.Tally          `json:"answers"`
	Unsolvable map[string]int       `json:"unsolvable,omitempty"` // by the name of the stage with no solution
	Failures   []Failure            `json:"failures,omitempty"`
	Causes     map[string]cause     `json:"causes,omitempty"`
}

type requestTally struct {
	Drawn   int            `json:"drawn"`
	Sampled int            `json:"sampled"`
	Stages  int            `json:"stages"`
	Names   map[string]int `json:"names,omitempty"`
}

type cause struct {
	Count int     `json:"count"`
	First Failure `json:"first"`
}

func (t *Tally) request(i int) *requestTally {
	for len(t.Requests) <= i {
		t.Requests = append(t.Requests, requestTally{})
	}
	return &t.Requests[i]
}

func count[K comparable](m *map[K]int, key K, n int) {
	if *m == nil {
		*m = map[K]int{}
	}
	(*m)[key] += n
}

func countAll[K comparable](into *map[K]int, from map[K]int) {
	for key, n := range from {
		count(into, key, n)
	}
}

func trim[V any](m map[string]V, most int) {
	if len(m) > most {
		for _, key := range slices.Sorted(maps.Keys(m))[most:] {
			delete(m, key)
		}
	}
}

func (t *Tally) addChain(task int, c *requests.Chain, hash uint64) {
	t.Successful++
	stages := c.Task.Stages
	count(&t.Lengths, len(stages), 1)
	count(&t.Ends, c.End, 1)
	t.Distinct.Add(hash)
	if len(stages) == 0 && t.FirstEmpty == nil {
		t.FirstEmpty = new(task)
	}
	for i, d := range c.Draws {
		r := t.request(d.Index)
		r.Drawn++
		r.Sampled++
		r.Stages += c.Sizes[i]
		// A request's stages mostly share one name, so each run of a name costs one look-up.
		for from, to := 0, 1; to <= c.Sizes[i]; to++ {
			if to == c.Sizes[i] || stages[to].Name != stages[from].Name {
				count(&r.Names, stages[from].Name, to-from)
				from = to
			}
		}
		stages = stages[c.Sizes[i]:]
	}
}

func (t *Tally) addPlayed(p *played) {
	t.Calls += p.calls
	t.Faults += p.faults
	t.Answers.Add(p.answers)
	if p.unsolvable != "" {
		count(&t.Unsolvable, p.unsolvable, 1)
	} else if p.ran {
		t.Solved++
	}
}

func (t *Tally) addFailure(f *Failure, draws []requests.Draw) {
	t.Errors++
	for _, d := range draws {
		t.request(d.Index).Drawn++
	}
	if len(t.Failures) < maxFailures {
		t.Failures = append(t.Failures, *f)
	}
	t.addCause(f.Cause, cause{1, *f})
}

func (t *Tally) addCause(key string, c cause) {
	if t.Causes == nil {
		t.Causes = map[string]cause{}
	}
	if old, ok := t.Causes[key]; ok {
		c.Count += old.Count
		if old.First.Case.Task < c.First.Case.Task {
			c.First = old.First
		}
	}
	t.Causes[key] = c
}

func (t *Tally) merge(from *Tally) {
	t.Successful += from.Successful
	t.Errors += from.Errors
	t.Answers.Add(from.Answers)
	t.Solved += from.Solved
	t.Calls += from.Calls
	t.Faults += from.Faults
	for i, f := range from.Requests {
		r := t.request(i)
		r.Drawn += f.Drawn
		r.Sampled += f.Sampled
		r.Stages += f.Stages
		countAll(&r.Names, f.Names)
		trim(r.Names, maxNames)
	}
	countAll(&t.Lengths, from.Lengths)
	countAll(&t.Ends, from.Ends)
	countAll(&t.Unsolvable, from.Unsolvable)
	trim(t.Unsolvable, maxNames)
	if from.FirstEmpty != nil && (t.FirstEmpty == nil || *from.FirstEmpty < *t.FirstEmpty) {
		t.FirstEmpty = from.FirstEmpty
	}
	t.Distinct.Merge(from.Distinct)
	t.Failures = append(t.Failures, from.Failures...)
	slices.SortFunc(t.Failures, func(a, b Failure) int { return a.Case.Task - b.Case.Task })
	t.Failures = t.Failures[:min(len(t.Failures), maxFailures)]
	for key, c := range from.Causes {
		t.addCause(key, c)
	}
	trim(t.Causes, maxCauses)
}
