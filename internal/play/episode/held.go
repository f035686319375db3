package episode

import "github.com/scenarios/scenarios/scenario"

// Held returns the calls of the skills that an interruption holds, as the agent made them.
func (e *Episode) Held() []scenario.Call {
	var calls []scenario.Call
	for _, run := range e.held {
		calls = append(calls, run.shown)
	}
	return calls
}
