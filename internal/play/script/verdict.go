package script

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/judge"
)

// verdict takes in a model's stored verdict, so that the say which follows needs no model.
func (s *Session) verdict(_ *Output, rest string) error {
	stored, err := judge.ParseStored(rest)
	if err != nil {
		return err
	}
	if stages := len(s.game.Task.Stages); stored.Stage >= stages {
		return fmt.Errorf("there is no stage %d: they are numbered 0 to %d", stored.Stage, stages-1)
	}
	s.game.Panel.Store(stored)
	return nil
}

// keepVerdict puts a model's verdict on a step among the lines that save writes, ahead of the command that is running.
func (s *Session) keepVerdict(turn episode.Transition) {
	line := turn.VerdictLine()
	if line != "" && !slices.Contains(s.lines, line) {
		s.lines = append(s.lines, line)
	}
}
