package analysis

import (
	"iter"
	"slices"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// Mutator proposes other ways to play an interaction. One loop plays them, counts them and reports those that end wrongly.
type Mutator struct {
	Name  string
	Rules []*Rule
	Plays func(*Pass, *playthrough.Interaction) iter.Seq[Play]
}

// Must is how a play has to end.
type Must bool

// The two ends.
const (
	MustLose Must = false
	MustWin  Must = true
)

// Play is one other way to play an interaction.
type Play struct {
	Rule  *Rule
	Stage *playthrough.Stage // where the fault would be
	Must  Must
	// Moves begin at the interaction's entry.
	Moves []Move
	// Until is the stage that a win reaches. 0 means the end of the interaction.
	Until int
	// Message says what is wrong if it ends otherwise than it must.
	Message string
	// Guess says that only a guess from the words says how it must end.
	Guess bool
	// Confirm, if set, has the last word on a play that ended wrongly. It sees the world as the play left it.
	Confirm func(end *episode.Episode) bool
}

// Move is a step to take.
type Move struct {
	Step scenario.Step
	Cut  bool // its motion stops before its last contact
	// Mutant says that it is not in the recorded way at this point.
	Mutant bool
	// Recorded is the step of the playthrough that it repeats in its place, or nil.
	Recorded *playthrough.Step
}

// String returns the move as it is typed at the prompt.
func (m Move) String() string {
	if m.Cut {
		return "cut " + m.Step.String()
	}
	return m.Step.String()
}

// Do makes the move.
func (m Move) Do(e *episode.Episode) (episode.Transition, error) {
	if m.Cut {
		return e.Cut(m.Step)
	}
	return e.Do(m.Step)
}

// Recorded returns the moves that repeat steps of the playthrough.
func Recorded(steps []*playthrough.Step) []Move {
	moves := make([]Move, len(steps))
	for i, step := range steps {
		moves[i] = Move{Step: step.Action, Recorded: step}
	}
	return moves
}

// Mutants returns the moves that take other steps.
func Mutants(steps ...scenario.Step) []Move {
	moves := make([]Move, len(steps))
	for i, step := range steps {
		moves[i] = Move{Step: step, Mutant: true}
	}
	return moves
}

// Replacing returns an interaction's moves, with others in place of its steps from first up to end.
func Replacing(in *playthrough.Interaction, first, end int, others ...Move) []Move {
	return slices.Replace(Recorded(in.Steps), first, end, others...)
}

// Analyzer returns the analyzer that runs the mutator.
func (m Mutator) Analyzer() *Analyzer {
	return &Analyzer{Name: m.Name, Rules: m.Rules, Run: func(p *Pass) {
		for _, in := range p.Interactions() {
			// One play that ends wrongly is enough for a stage. The others would tell of the same goal.
			var found []*playthrough.Stage
			for play := range m.Plays(p, in) {
				if p.Wants(play.Rule) && play.Stage.Contested() && !slices.Contains(found, play.Stage) && p.try(in, play) {
					found = append(found, play.Stage)
				}
			}
			batch.Alive()
		}
	}}
}

// try makes a play, and reports it if it ends wrongly.
func (p *Pass) try(in *playthrough.Interaction, play Play) bool {
	if play.Until == 0 {
		play.Until = in.End()
	}
	replay := Replay(in, play.Moves, play.Until)
	script := Script{From: in.First(), Moves: replay.Made}
	if replay.Err != nil {
		p.Broke(play.Rule, play.Stage, replay.Err, script)
		return false
	}
	if replay.Void {
		return false
	}
	p.Tried(play.Rule, 1)
	if Must(replay.Won) == play.Must || play.Confirm != nil && !play.Confirm(replay.End) {
		return false
	}
	d := Diagnostic{Rule: play.Rule, Stage: play.Stage, Message: play.Message, Guess: play.Guess, Script: script}
	if play.Must == MustLose {
		d.Script.Until = play.Until
	} else {
		d.Script.Commands = []string{"status"}
		if !replay.End.Finished() {
			d.Culprit = culpritOf(replay.End)
		}
		if !play.Guess {
			d.Script = d.Script.Expecting("stage %d", play.Until)
		}
	}
	p.Report(d)
	return true
}

// culpritOf returns the goal that keeps an episode from winning, or nil.
func culpritOf(e *episode.Episode) Located {
	if goal := playthrough.Judge(e).Goal; goal != nil {
		return goal
	}
	return nil
}

// Replayed is how some moves ended.
type Replayed struct {
	// End is the episode as they left it. After a win it has the world as the last stage left it, before any reset.
	End  *episode.Episode
	Won  bool
	Made []Move
	Void bool // a move that was to be cut had no contact to stop before
	Err  error
}

// Replay makes moves from an interaction's entry, until they reach the stage until.
// It gives up once they are a stage behind the recorded way: a step passes one stage, so they could catch up only through another fault.
func Replay(in *playthrough.Interaction, moves []Move, until int) Replayed {
	same := 0
	for same < min(len(moves), len(in.Steps)-1) && moves[same].Recorded == in.Steps[same] {
		same++
	}
	r := Replayed{End: in.Steps[same].Before.Clone(), Made: slices.Clip(moves[:same])}
	alone := false
	for _, move := range moves[same:] {
		if r.End.Reporting() && len(move.Step.Calls) > 0 {
			continue // the goals were met early, and only words are due
		}
		if !alone && r.End.Index() == until-1 {
			r.End = r.End.Alone()
			alone = true
		}
		r.Made = append(r.Made, move)
		turn, err := move.Do(r.End)
		r.Err = err
		r.Void = err == nil && move.Cut && !turn.Last().Cut
		if r.Err != nil || r.Void || r.End.Failed() {
			return r
		}
		r.Won = r.End.Index() >= until
		if r.Won || move.Recorded != nil && r.End.Index() < move.Recorded.To {
			return r
		}
	}
	return r
}

// Rehearse takes the calls of some moves with no goal judged, and returns the world that they leave. It returns nil if one fails.
func Rehearse(from *episode.Episode, moves []Move) *episode.Episode {
	e := from.Unjudged()
	for _, move := range moves {
		if len(move.Step.Calls) == 0 {
			continue
		}
		if turn, err := move.Do(e); err != nil || !turn.OK() {
			return nil
		}
	}
	return e
}
