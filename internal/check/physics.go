package check

import (
	"fmt"
	"strings"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/call"
	"github.com/scenarios/scenarios/internal/play/episode"
)

// confirmed is a finding's Physics when its script goes on PhysX as it does in fast motion.
const confirmed = "confirmed on PhysX"

// confirm replays a Python finding on PhysX if it rests on motion. One that goes otherwise there is at most a warning.
func (r *runner) confirm(f *Finding) {
	if !r.isPython() || f.Case.Component == "" || f.Case.Physics {
		return
	}
	fast, moved := r.transcript(f.Case, f.Lines)
	if !moved {
		return
	}
	c := f.Case
	c.Physics = true
	slow, _ := r.transcript(c, f.Lines)
	f.Physics = confirmed
	for i, step := range fast {
		if i < len(slow) && slow[i].verdict == step.verdict {
			continue
		}
		other := slow[min(i, len(slow)-1)]
		f.Physics = fmt.Sprintf("not confirmed on PhysX, where %s goes otherwise: %s", step.line, other.message)
		f.Severity = Warning
		return
	}
}

// typed is how one line of a script went.
type typed struct {
	line    string
	verdict string // all that has to be the same in both kinds of motion
	message string
}

// transcript plays the steps among a script's lines, and reports whether any moved a robot. It ends at an error, and is never empty.
func (r *runner) transcript(c play.Case, lines []string) (all []typed, moved bool) {
	all = []typed{{line: "the start"}}
	failed := func(line string, err error) []typed {
		return append(all, typed{line: line, verdict: "error", message: err.Error()})
	}
	game, _, err := r.build(c, nil)
	var e *episode.Episode
	if err == nil {
		e, _, err = game.Start(0)
	}
	if err != nil {
		return failed("the start", err), false
	}
	for _, line := range lines {
		batch.Alive()
		turn, isStep, err := typeLine(e, line)
		if err != nil {
			return failed(line, err), moved
		}
		if !isStep {
			continue
		}
		moved = moved || turn.Last().Moved
		message := fmt.Sprintf("its reward is %d", turn.Last().Reward)
		if !turn.OK() && len(turn.Replies) > 0 {
			message = turn.Replies[0].Message
		}
		all = append(all, typed{line: line, verdict: fmt.Sprint(turn.OK(), turn.Last().Reward, turn.To), message: message})
	}
	return all, moved
}

// typeLine plays a line of a script, if it is a step or a skip. Any other line is passed over.
func typeLine(e *episode.Episode, line string) (turn episode.Transition, isStep bool, err error) {
	if line == "skip" {
		_, err = e.Skip()
		return turn, false, err
	}
	text, isCut := strings.CutPrefix(line, "cut ")
	step, err := call.Parse(text, func(string) []string { return nil })
	if err != nil {
		return turn, false, nil //nolint:nilerr // It is a command or a comment.
	}
	if isCut {
		turn, err = e.Cut(step)
	} else {
		turn, err = e.Do(step)
	}
	return turn, true, err
}
