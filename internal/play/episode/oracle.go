package episode

import (
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/internal/play/wording"
	"github.com/scenarios/scenarios/scenario"
)

// recentSteps lists the rounds of the steps since the agent last spoke, newest first. It is never changed, so clones share it.
type recentSteps struct {
	rounds []Round
	before *recentSteps
}

// remember keeps a step's calls for the oracle's report.
func (e *Episode) remember(t Transition) {
	switch {
	case !e.config.Answers || len(t.Rounds) == 0:
	case t.Last().Answer != nil:
		e.recent = nil
	default:
		e.recent = &recentSteps{t.Rounds, e.recent}
	}
}

// oracleWords returns the answer or the report that is due. Its wording has a stream of its own, and so shifts no other draw.
func (e *Episode) oracleWords() string {
	random := stream.New(stream.Wording, e.config.Seed, int64(e.config.Task), int64(e.stage))
	voice := e.config.Vocabulary
	stage := e.Stage()
	if len(stage.Says) > 0 {
		return voice.Text(stage.Says[random.IntN(len(stage.Says))])
	}
	s := wording.Situation{Question: e.question(), Rules: e.standingRules(), LookedUp: stage.IsText() && e.budget.Used > 0}
	switch s.Kind {
	case judge.Report:
		s.Orders, s.Interrupted = e.orders()
		s.Results, s.Retried = e.results()
	case judge.Refuse:
		s.Heard = slices.Clone(e.Memory())
		for i := range e.stage {
			// Only a statement or a change to the attributes lasts, and so can be a ground for refusing.
			if earlier := &e.Task.Stages[i]; earlier.EditsAttributes || earlier.Answer.Kind == scenario.KindAcknowledge {
				s.Heard = append(s.Heard, voice.Text(earlier.Instruction))
			}
		}
	}
	return wording.Say(s, random)
}

// orders returns the latest order of this interaction. If that only replies to a question, the order that was questioned comes first.
func (e *Episode) orders() (orders []string, interrupted bool) {
	voice := e.config.Vocabulary
	stages := e.Task.Stages[e.interactionStart() : e.stage+1]
	for i, stage := range slices.Backward(stages) {
		if stage.Instruction == "" || stage.IsText() {
			continue
		}
		if i == 1 && stages[0].Answer.Kind == scenario.KindAsk {
			return []string{voice.Text(stages[0].Instruction), voice.Text(stage.Instruction)}, false
		}
		return []string{voice.Text(stage.Instruction)}, i > 0 && !stages[i-1].IsText()
	}
	return nil, false
}

// results returns the messages of this interaction's calls that changed something which still stands, oldest first,
// and whether one of its calls failed and was then made again with success.
func (e *Episode) results() (messages []string, retried bool) {
	first := e.interactionStart()
	standsFrom := e.stage
	for standsFrom > first && !e.Task.Stages[standsFrom-1].ResetAtEnd {
		standsFrom--
	}
	var succeeded []scenario.Call
	for step := e.recent; step != nil; step = step.before {
		for _, round := range slices.Backward(step.rounds) {
			if round.Stage < first {
				continue
			}
			for _, o := range slices.Backward(round.Outcomes) {
				if !o.OK {
					retried = retried || slices.ContainsFunc(succeeded, func(c scenario.Call) bool { return c.String() == o.Call.String() })
					continue
				}
				succeeded = append(succeeded, o.Call)
				ofRobot := strings.HasPrefix(o.Message, o.Call.Robot+" ")
				if round.Stage >= standsFrom && !ofRobot && !e.senses(o.Call.Tool) {
					messages = append(messages, o.Message)
				}
			}
		}
	}
	slices.Reverse(messages)
	return messages, retried
}

// senses reports whether the tool that the agent knows by this name only looks.
func (e *Episode) senses(shown string) bool {
	return slices.ContainsFunc(e.Task.Env.Tools, func(t scenario.Tool) bool { return t.Senses && e.config.Vocabulary.Tool(t.Name) == shown })
}
