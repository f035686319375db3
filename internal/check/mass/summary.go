package mass

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

// Summary is the report of a run.
type Summary struct {
	Version         int                  `json:"version"`
	Case            play.Case            `json:"case"` // that of the first task
	Count           int                  `json:"count"`
	Successful      int                  `json:"successful"`
	Errors          int                  `json:"errors"`
	NotRun          int                  `json:"not_run"`
	Interrupted     bool                 `json:"interrupted"`
	RequestsSampled int                  `json:"requests_sampled"`
	StagesGenerated int                  `json:"stages_generated"`
	DistinctTasks   int                  `json:"distinct_tasks"`
	DistinctExact   bool                 `json:"distinct_exact"`
	Requests        []requestSummary     `json:"requests"`
	NeverSampled    []string             `json:"never_sampled"`
	StageTypes      map[string]int       `json:"stage_types"`
	ChainLengths    map[int]int          `json:"chain_lengths"`
	ChainEnds       map[requests.End]int `json:"chain_ends"`
	Execution       *execution           `json:"execution,omitempty"`
	Warnings        []string             `json:"warnings"`
	Failures        []Failure            `json:"failures"` // the first few
	Causes          []causeSummary       `json:"causes"`
	Incidents       []incidentSummary    `json:"incidents"`
	Wordings        *Wordings            `json:"wordings,omitempty"`
	// Tasks are the records of a trace.
	Tasks []json.RawMessage `json:"tasks,omitempty"`

	traced bool
}

type requestSummary struct {
	Request string         `json:"request"`
	Sampled int            `json:"sampled"`
	Stages  map[string]int `json:"stages"`
}

type execution struct {
	Solved     int            `json:"solved"`
	Calls      int            `json:"calls"`
	Faults     int            `json:"faults"`
	NoSolution map[string]int `json:"no_solution"` // tasks, by the stage at which they stopped
	Answers    judge.Tally    `json:"answers"`
}

type causeSummary struct {
	Count int `json:"count"`
	Failure
	Command string `json:"command"`
}

type incidentSummary struct {
	batch.Incident
	Case    *play.Case `json:"case,omitempty"` // nil for one while shrinking
	Command string     `json:"command,omitempty"`
}

// optionError is a start function's refusal of its options, as it came back from a worker.
type optionError string

func (e optionError) Error() string { return string(e) }
func (optionError) Unwrap() error   { return scenario.ErrOption }

// otherStages stands for the names past maxNames.
const otherStages = "(other names)"

// Summarise turns a batch's report into a Summary. program is what its commands begin with.
func Summarise(report *batch.Report[Settings, Tally, Result], program string) (*Summary, error) {
	r, err := open(report.Settings)
	if err != nil {
		return nil, err
	}
	out := &report.Outcomes[0]
	t := &out.Tally
	if len(t.Failures) > 0 && t.Failures[0].BadOption {
		return nil, optionError(out.Component + ": " + t.Failures[0].Message)
	}
	s := &Summary{Version: Version, Case: r.Case, Count: out.Count, Successful: t.Successful, Errors: t.Errors, Interrupted: report.Interrupted,
		NeverSampled: []string{}, StageTypes: map[string]int{}, ChainLengths: orEmpty(t.Lengths), ChainEnds: orEmpty(t.Ends), Warnings: []string{},
		Failures: append([]Failure{}, t.Failures...), Causes: []causeSummary{}, Incidents: []incidentSummary{}, traced: r.Trace}
	s.DistinctTasks, s.DistinctExact = t.Distinct.Count()
	s.DistinctTasks = min(s.DistinctTasks, s.Successful)
	s.addRequests(r, t)
	s.addErrors(r.Settings, out, program)
	if len(out.Incidents) > 0 {
		s.NeverSampled = []string{} // what those tasks drew is not known
	}
	s.NotRun = max(0, s.Count-s.Successful-s.Errors)
	if t.FirstEmpty != nil {
		s.warn("%d chain(s) have no stages, and cannot be played. The first: %s", t.Lengths[0], r.command(program, r.caseOf(*t.FirstEmpty)))
	}
	if r.Execute {
		s.Execution = &execution{t.Solved, t.Calls, t.Faults, orEmpty(t.Unsolvable), t.Answers}
	}
	for _, name := range byCount(t.Unsolvable) {
		s.warn("%d task(s) were played only as far as stage %s, which has no solution", t.Unsolvable[name], name)
	}
	if out.Dropped {
		s.warn("the definition was dropped after %d hangs or crashes", batch.MaxIncidents)
	}
	return s, nil
}

func orEmpty[K comparable](m map[K]int) map[K]int {
	if m == nil {
		return map[K]int{}
	}
	return m
}

// byCount returns the keys, the most frequent first.
func byCount[K cmp.Ordered](m map[K]int) []K {
	return slices.SortedFunc(maps.Keys(m), func(a, b K) int { return cmp.Or(cmp.Compare(m[b], m[a]), cmp.Compare(a, b)) })
}

func (s *Summary) warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}

func (s *Summary) addRequests(r *runner, t *Tally) {
	for i := range r.component.Definition.Requests {
		request := t.request(i)
		label := r.sampler.Label(i)
		names := orEmpty(maps.Clone(request.Names))
		unnamed := request.Stages
		for _, n := range names {
			unnamed -= n
		}
		if unnamed > 0 {
			names[otherStages] = unnamed
		}
		countAll(&s.StageTypes, names)
		s.Requests = append(s.Requests, requestSummary{label, request.Sampled, names})
		s.RequestsSampled += request.Sampled
		s.StagesGenerated += request.Stages
		if request.Drawn == 0 {
			s.NeverSampled = append(s.NeverSampled, label)
		}
	}
}

func (s *Summary) addErrors(settings Settings, out *batch.Outcome[Tally, Result], program string) {
	for key, c := range out.Tally.Causes {
		if out.Result != nil {
			c.First = (*out.Result)[key]
		}
		s.Causes = append(s.Causes, causeSummary{c.Count, c.First, settings.command(program, c.First.Case)})
	}
	slices.SortFunc(s.Causes, func(a, b causeSummary) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Cause, b.Cause)) })
	for _, in := range out.Incidents {
		summary := incidentSummary{Incident: in}
		if in.Task != batch.Finishing {
			s.Errors++
			summary.Case = new(settings.caseOf(in.Task))
			summary.Command = settings.command(program, *summary.Case)
		}
		s.Incidents = append(s.Incidents, summary)
	}
}

// WriteJSON writes the summary as one object.
func (s *Summary) WriteJSON(w io.Writer) error {
	encoder := newEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(s)
}
