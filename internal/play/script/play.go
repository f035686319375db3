package script

import (
	"errors"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/record"
	"github.com/scenarios/scenarios/scenario"
)

// move is one environment's part in a step.
type move struct {
	env  int
	step scenario.Step
	turn episode.Transition
}

func (s *Session) step(out *Output, step scenario.Step, cut bool) error {
	return s.change(out.Command, func() error {
		moves := make([]move, len(s.selected))
		for k, i := range s.selected {
			moves[k] = move{env: i, step: step}
		}
		return s.play(out, moves, cut)
	})
}

func (s *Session) play(out *Output, moves []move, cut bool) (err error) {
	defer s.film(moves)()
	for k := range moves {
		m := &moves[k]
		e := &s.envs[m.env]
		do := e.Do
		if cut {
			do = e.Cut
		}
		if m.turn, err = do(m.step); err != nil {
			e.turn = episode.Transition{}
			return s.authorError(m.env, err)
		}
		s.keepVerdict(m.turn)
		e.turn = m.turn
		e.label = m.turn.Line()
		e.acted = true
		e.ok = m.turn.OK()
		e.reward = m.turn.Last().Reward
		if words := m.turn.Action.Say; words != "" && m.turn.Last().Ignored == "" {
			e.answers = append(slices.Clip(e.answers), record.Line{Stage: m.turn.From, Speaker: record.Agent, Text: words})
		}
	}
	s.report(out, moves)
	return nil
}

func (s *Session) cut(out *Output, rest string) error {
	step, err := s.parseCall(rest)
	if err != nil {
		return err
	}
	return s.step(out, step, true)
}

func (s *Session) resume(out *Output, _ string) error {
	var moves []move
	for _, i := range s.selected {
		if s.envs[i].Holding() {
			moves = append(moves, move{env: i})
		}
	}
	if len(moves) == 0 {
		out.line("no skill is on hold")
		return nil
	}
	return s.change(out.Command, func() error { return s.play(out, moves, false) })
}

func (s *Session) skip(out *Output, _ string) error {
	return s.change(out.Command, func() error {
		return s.each(out, func(e *env) (lines []string, err error) {
			events, err := e.Skip()
			for _, ev := range events {
				lines = append(lines, eventLine(ev))
			}
			e.reward = 0
			e.turn = episode.Transition{}
			if e.Finished() {
				e.reward = 1
			}
			return lines, err
		})
	})
}

func (s *Session) settle(out *Output, _ string) error {
	return s.change(out.Command, func() error {
		return s.each(out, func(e *env) ([]string, error) {
			moved, err := e.Settle()
			if moved {
				return []string{"SETTLED: something moved"}, err
			}
			return []string{"SETTLED: nothing moved"}, err
		})
	})
}

func (s *Session) hint(out *Output, _ string) error {
	return s.each(out, func(e *env) ([]string, error) {
		if e.Finished() {
			return []string{"NO HINT: the task is finished"}, nil
		}
		step, err := play.NextContext(s.Context, e.Episode)
		if errors.As(err, new(*play.Unsolved)) {
			return []string{"NO HINT: " + err.Error()}, nil
		}
		return []string{"HINT: " + step.String()}, err
	})
}

func (s *Session) solve(out *Output, rest string) error {
	until := map[int]int{} // for each environment, the stage at which to stop
	for _, i := range s.selected {
		until[i] = len(s.game.Task.Stages)
		if strings.EqualFold(rest, "stage") {
			until[i] = min(until[i], s.envs[i].Index()+1)
		}
	}
	return s.change(out.Command, func() error {
		for first := true; ; first = false {
			if err := s.Context.Err(); err != nil {
				return err
			}
			moves, err := s.nextMoves(out, until)
			if len(moves) == 0 || err != nil {
				if first && len(out.Lines) == 0 {
					out.line("the task is finished")
				}
				return err
			}
			if err := s.play(out, moves, false); err != nil {
				return err
			}
			for _, m := range moves {
				if m.turn.Last().Ignored != "" {
					until[m.env] = 0
				}
			}
		}
	})
}

// nextMoves asks each environment that has not reached its stage in until for the solution's next step.
func (s *Session) nextMoves(out *Output, until map[int]int) (moves []move, err error) {
	var notes grouped
	for _, i := range s.selected {
		if s.envs[i].Index() >= until[i] {
			continue
		}
		step, err := play.NextContext(s.Context, s.envs[i].Episode)
		switch {
		case errors.As(err, new(*play.Unsolved)):
			notes.add(i, "NOT SOLVED: "+err.Error())
			until[i] = 0
		case err != nil:
			return nil, s.authorError(i, err)
		default:
			notes.add(i, "> "+step.String())
			moves = append(moves, move{env: i, step: step})
		}
	}
	notes.write(out, len(s.envs))
	return moves, nil
}

// each prints what f says of every selected environment, once for those that agree.
func (s *Session) each(out *Output, f func(*env) ([]string, error)) error {
	var g grouped
	for _, i := range s.selected {
		lines, err := f(&s.envs[i])
		if err != nil {
			return s.authorError(i, err)
		}
		g.add(i, lines...)
	}
	g.write(out, len(s.envs))
	return nil
}
