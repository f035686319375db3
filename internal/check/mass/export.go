package mass

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

// recordMark begins a record's line in what a runner prints. No line of a trace has a control character.
const recordMark = '\x1e'

// record is one line of an export.
type record struct {
	Version    int                 `json:"version"`
	Case       play.Case           `json:"case"`
	Attributes scenario.Attributes `json:"attributes"`
	Memory     []string            `json:"memory,omitempty"`
	Requests   []requests.Draw     `json:"requests"`
	End        requests.End        `json:"end,omitempty"`
	Stages     []stageRecord       `json:"stages"`
	Steps      []step              `json:"steps,omitempty"`
	Solved     *bool               `json:"solved,omitempty"`
	Error      *Failure            `json:"error,omitempty"`
}

type stageRecord struct {
	Name        string        `json:"name"`
	Request     string        `json:"request"`
	Instruction string        `json:"instruction"`
	Linked      bool          `json:"linked"`
	Goals       []goalRecord  `json:"goals,omitempty"`
	Answer      *answerRecord `json:"answer,omitempty"`
	Lookups     []string      `json:"lookups,omitempty"`
	Faults      []string      `json:"faults,omitempty"`
	Rules       []string      `json:"rules,omitempty"`
	TargetCalls *int          `json:"target_calls"` // null when the solution decides it
	MaxCalls    *int          `json:"max_calls"`
	Report      bool          `json:"report"`
	ResetAtEnd  bool          `json:"reset_at_end"`
}

type goalRecord struct {
	Name     string   `json:"name"`
	Subjects []string `json:"subjects,omitempty"`
	Places   []string `json:"places,omitempty"`
	Guards   []string `json:"guards,omitempty"`
}

type answerRecord struct {
	Kind   scenario.AnswerKind `json:"kind"`
	Want   []string            `json:"want,omitempty"`
	Among  []string            `json:"among,omitempty"`
	Rubric string              `json:"rubric,omitempty"`
}

func recordOf(s *scenario.Stage) stageRecord {
	r := stageRecord{Name: s.Name, Request: s.Request, Instruction: s.Instruction, Linked: s.Continues(), Lookups: s.Lookups, Report: s.Report, ResetAtEnd: s.ResetAtEnd}
	for _, g := range s.Goals {
		r.Goals = append(r.Goals, goalRecord{g.Name, g.Subjects, g.Places, g.Guards})
	}
	if s.IsText() {
		r.Answer = &answerRecord{s.Answer.Kind, s.Answer.Want, s.Answer.Among, s.Answer.Rubric}
	}
	for _, f := range s.Faults {
		r.Faults = append(r.Faults, f.Name)
	}
	for _, rule := range s.Rules {
		rule.Pending = false
		r.Rules = append(r.Rules, rule.String())
	}
	if s.TargetCalls != scenario.FromSolution {
		r.TargetCalls = &s.TargetCalls
	}
	if r.TargetCalls != nil || s.MaxCalls > 0 {
		r.MaxCalls = new(s.Budget(s.TargetCalls))
	}
	return r
}

func (r *runner) export(task int, failure *Failure) {
	c := &r.chain
	rec := record{Version: Version, Case: r.caseOf(task), Attributes: c.Task.Env.Attributes, Memory: c.Task.Env.Memory,
		Requests: append([]requests.Draw{}, c.Draws...), End: c.End, Stages: make([]stageRecord, len(c.Task.Stages)), Steps: r.played.steps, Error: failure}
	for i := range c.Task.Stages {
		rec.Stages[i] = recordOf(&c.Task.Stages[i])
	}
	if failure == nil || failure.Phase == phaseExecute {
		rec.Case = (&play.Game{Case: rec.Case, Task: &c.Task}).Stamped()
	}
	if r.played.ran {
		rec.Solved = new(failure == nil && r.played.unsolvable == "")
	}
	r.out.WriteByte(recordMark)
	if encoder := newEncoder(&r.out); encoder.Encode(rec) != nil {
		// Only a tool's Data can lack a JSON form.
		for _, s := range rec.Steps {
			for i := range s.Calls {
				if _, err := json.Marshal(s.Calls[i].Data); err != nil {
					s.Calls[i].Data = "not exported: " + err.Error()
				}
			}
		}
		_ = encoder.Encode(rec)
	}
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// Output parts what runners print, which comes in whole lines, into traces and records.
type Output struct{ Trace, Records io.Writer }

func (o Output) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		w := o.Trace
		end := bytes.IndexByte(rest, recordMark)
		if end == 0 {
			w = o.Records
			rest = rest[1:]
			end = bytes.IndexByte(rest, '\n') + 1
		}
		if end <= 0 {
			end = len(rest)
		}
		if _, err := w.Write(rest[:end]); err != nil {
			return 0, err
		}
		rest = rest[end:]
	}
	return len(data), nil
}
