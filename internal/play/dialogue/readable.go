package dialogue

import (
	"github.com/scenarios/scenarios/internal/play/call"
	"github.com/scenarios/scenarios/scenario"
)

// checkReadable returns an *UnreadableError for calls that no script could hold.
func checkReadable(step scenario.Step) error {
	if isPlain(step) {
		return nil
	}
	if _, err := call.Parse(step.String(), nil); err != nil {
		return &UnreadableError{step.String(), err}
	}
	return nil
}

// isPlain reports whether a step is short and has only text as arguments. Its names are identifiers already.
// Nearly every step is, and such a step is sure to parse, which would cost a tenth of playing it.
func isPlain(step scenario.Step) bool {
	const perName = 8 // for the punctuation round it
	// Quoting makes text at most four times as long, so this is far from the limit on a line.
	const mostSize = 1024
	size := 0
	for _, c := range step.Calls {
		size += len(c.Robot) + len(c.Tool) + perName
		for i, a := range c.Args {
			text, isText := a.Value.(string)
			size += len(a.Name) + len(text) + perName
			// Two made-up names may have become one identifier.
			if !isText || size > mostSize || c.Args[:i].Get(a.Name) != nil {
				return false
			}
		}
	}
	return len(step.Calls) <= call.MaxCalls && size <= mostSize
}
