package python

import (
	"slices"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// outcome is how one call went. Its Flag is MAGMA's.
type outcome struct {
	OK      bool            `json:"ok"`
	Message string          `json:"message"`
	Refused bool            `json:"refused"`
	Flag    string          `json:"flag"`
	Fault   string          `json:"fault"`
	Log     *scenario.Entry `json:"log"`
}

// called is the result of the bridge's operation "call".
type called struct {
	Outcomes   []outcome           `json:"outcomes"`
	Attributes scenario.Attributes `json:"attributes"`
	Errors     []activeError       `json:"errors"`
	MustFail   bool                `json:"must_fail"` // a tool asked for the stage to be lost
	Frames     []poses             `json:"frames"`
	Cut        bool                `json:"cut"`
	Moved      bool                `json:"moved"`
	Notes      []string            `json:"notes"`
	Verdict    *verdict            `json:"verdict"`
	Survey     *episode.Survey     `json:"survey"` // only in a rehearsal
}

func (b *backend) Round(batch episode.Batch) (episode.Ran, error) {
	admitted := slices.DeleteFunc(slices.Clone(batch.Calls), func(a *episode.Attempt) bool { return a.Refused })
	var ran episode.Ran
	if len(admitted) > 0 {
		var err error
		ran, err = b.call(admitted, batch)
		if err != nil {
			return ran, err
		}
	}
	for _, attempt := range batch.Calls {
		b.outcomes = append(b.outcomes, attempt.Outcome)
	}
	return ran, nil
}

func (b *backend) call(attempts []*episode.Attempt, batch episode.Batch) (episode.Ran, error) {
	calls := make([]arguments, len(attempts))
	for i, attempt := range attempts {
		calls[i] = b.setting.pythonCall(attempt.Call)
	}
	op := "call"
	if b.rehearsing {
		op = "rehearse"
	}
	got, err := advance[called](b, op, arguments{"calls": calls, "spent": batch.Spent, "cut": batch.Cut, "film": batch.Watch != nil})
	if err != nil {
		return episode.Ran{}, err
	}
	b.attributes = got.Attributes
	b.faults = got.Errors
	b.state.verdict = got.Verdict
	b.state.survey = got.Survey
	b.state.slipped = !slices.ContainsFunc(got.Outcomes, func(o outcome) bool { return o.Flag != "planner_error" })
	ran := episode.Ran{Cut: got.Cut, Moved: got.Moved, Notes: got.Notes}
	for i, o := range got.Outcomes {
		b.note(attempts[i], o)
		if !o.Refused {
			ran.Started++
		}
	}
	if got.MustFail {
		ran.Loses = "a tool ended the stage, with must_fail_stage"
	}
	for _, each := range got.Frames {
		picture, err := b.frameOf(each)
		if err != nil {
			return ran, err
		}
		batch.Watch(picture)
	}
	return ran, nil
}

// note fills in an attempt, and logs what its tool logged.
func (b *backend) note(attempt *episode.Attempt, o outcome) {
	attempt.OK = o.OK
	attempt.Message = o.Message
	attempt.Refused = o.Refused
	attempt.Fault = o.Fault
	attempt.Retry = o.Fault != ""
	// MAGMA puts any motion that fails its verifier down to the planner, and forgives it.
	attempt.PlannerFailed = o.Flag == "planner_error"
	if o.Log != nil {
		entry := *o.Log
		entry.Tool = attempt.Call.Tool
		entry.Robot = attempt.Call.Robot
		entry.Stage = b.stage
		b.log = append(b.log, entry)
	}
}
