package judge

import (
	"errors"
	"fmt"
	"strings"
	"sync"
)

// The values of --unsure and --judge.
const (
	Pass     = "pass"
	Fail     = "fail"
	UseModel = "model"
	UseRules = "rules"
)

// Policy is a run's choice of how answers are judged. The zero Policy is the default.
type Policy struct {
	// Judge is UseModel to send every answer to the model. Otherwise the rules judge.
	Judge string
	// Unsure is Pass, Fail or UseModel. If it is empty, only an unsure acknowledgement or report passes.
	Unsure string
}

// Check returns an error if the policy has a value that it cannot have.
func (p Policy) Check() error {
	if p.Judge != "" && p.Judge != UseRules && p.Judge != UseModel {
		return fmt.Errorf("--judge must be rules or model, not %.40q", p.Judge)
	}
	if p.Unsure != "" && p.Unsure != Pass && p.Unsure != Fail && p.Unsure != UseModel {
		return fmt.Errorf("--unsure must be pass, fail or model, not %.40q", p.Unsure)
	}
	return nil
}

// NeedsModel reports whether the policy sends answers to a model.
func (p Policy) NeedsModel() bool { return p.Judge == UseModel || p.Unsure == UseModel }

// Settle fills in whether a verdict on an answer of this kind passes.
func (p Policy) Settle(kind Kind, v Verdict) Verdict {
	switch {
	case v.Outcome != Unsure:
		v.Passed = v.Outcome != Wrong
	case p.Unsure == Pass || p.Unsure == Fail:
		v.Passed = p.Unsure == Pass
	default:
		v.Passed = kind == Acknowledge || kind == Report
	}
	return v
}

// ErrModel is in every error that comes of the model judge. Such an error is neither the agent's fault nor the author's.
var ErrModel = errors.New("the model judge")

// ErrNoModel is the error for a policy that needs a model in a run that has none.
var ErrNoModel = fmt.Errorf("%w is not set up: name a backend as benchmark.backend_verifier in the config", ErrModel)

// Panel judges the answers of one task. It remembers the model's verdicts, so the same words at the same stage are sent once.
// Several episodes may share it. A nil Panel has the default policy and no model.
type Panel struct {
	Policy Policy
	// Model returns a chat model's reply to one question. It is nil if there is no model.
	Model func(system, question string) (string, error)

	mutex  sync.Mutex
	stored map[answerAt]Stored
}

type answerAt struct {
	stage int
	said  string
}

// Decide judges what was said at a stage. own is the author's function, for a question of that kind.
func (p *Panel) Decide(stage int, q Question, said string, own func() Verdict) (Verdict, error) {
	if p == nil {
		p = new(Panel)
	}
	var v Verdict
	blank := strings.TrimSpace(said) == ""
	if q.Kind == Function && !blank {
		v = own()
	} else {
		v = Read(q, said)
	}
	// A model is not told what an author's function looks for, so it cannot stand in for one that is sure.
	sendsAll := p.Policy.Judge == UseModel && q.Kind != Function && !blank
	required := sendsAll || p.Policy.Unsure == UseModel && v.Outcome == Unsure
	if required || v.Outcome == NotJudged {
		fromModel, err := p.consult(stage, q, said)
		switch {
		case err == nil:
			v = fromModel
		case required || !errors.Is(err, ErrNoModel):
			return Verdict{}, err
		}
	}
	return p.Policy.Settle(q.Kind, v), nil
}

// consult returns the model's verdict: the one that is stored, or else a new one.
func (p *Panel) consult(stage int, q Question, said string) (Verdict, error) {
	p.mutex.Lock()
	stored, found := p.stored[answerAt{stage, said}]
	p.mutex.Unlock()
	if found {
		return Verdict{Outcome: stored.Outcome, By: ByModel, Reason: stored.Reason}, nil
	}
	if p.Model == nil {
		return Verdict{}, ErrNoModel
	}
	reply, err := p.Model(modelPrompt, modelQuestion(q, said))
	if err != nil {
		return Verdict{}, fmt.Errorf("%w: %w", ErrModel, err)
	}
	v := modelVerdict(reply)
	p.Store(Stored{Stage: stage, Outcome: v.Outcome, Said: said, Reason: v.Reason})
	return v, nil
}

// Store keeps a model's verdict, to be used whenever the model would be asked about those words at that stage.
func (p *Panel) Store(s Stored) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.stored == nil {
		p.stored = map[answerAt]Stored{}
	}
	p.stored[answerAt{s.Stage, s.Said}] = s
}
