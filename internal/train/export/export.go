// Package export writes training data: each task's dialogue as its solution plays it, and pairs of a right and a wrong turn.
package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/base/jsonout"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/dialogue"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/train/rollout"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

const (
	// Version is the format of each row, each pair and the summary.
	Version = 1
	// MaxCount is the most tasks in one run.
	MaxCount = 1_000_000_000

	// pairMark begins a pair's line in what a runner prints. No line of JSON has a control character.
	pairMark = '\x1e'
)

// Settings are what every task of a run shares.
type Settings struct {
	Case   play.Case `json:"case"` // that of the first task
	Format string    `json:"format"`
	Images bool      `json:"images"`
	Pairs  bool      `json:"pairs"`
	// Judged says that the config names a model judge, and Config is that file's path, or "" for the default one.
	Judged bool   `json:"judged"`
	Config string `json:"config"`
}

// Report is what became of a run.
type Report = batch.Report[Settings, Tally, struct{}]

// Kind is this work, for package batch.
var Kind = batch.Kind[Settings, Tally, struct{}]{Name: "export", Merge: (*Tally).merge, Open: open}

// Job returns count tasks, from that of the settings' Case.
func (s Settings) Job(count int) batch.Job[Settings] {
	return batch.Job[Settings]{Settings: s, Parts: []batch.Part{{Component: s.Case.Component, First: s.Case.Task, Count: count}}}
}

type runner struct {
	Settings
	config config.Config
	out    bytes.Buffer
}

func open(s Settings, _ string) (batch.Runner[Tally, struct{}], error) {
	var err error
	r := &runner{Settings: s}
	if s.Judged {
		r.config, _, err = config.Load(s.Config) // the command has given the warnings
	}
	return r, err
}

// Run exports one task, or counts why it is left out.
func (r *runner) Run(task int, tally *Tally) {
	before := r.out.Len()
	if err := r.export(task, tally); err != nil {
		r.out.Truncate(before)
		tally.leaveOut(task, err)
	}
}

// Printed returns the rows and pairs since it was last asked.
func (r *runner) Printed() []byte {
	defer r.out.Reset()
	return r.out.Bytes()
}

// Finish has nothing to add to the tally.
func (*runner) Finish(*Tally) struct{} { return struct{}{} }

func (r *runner) export(task int, tally *Tally) error {
	c := r.Case
	c.Task = task
	game, err := play.Open(c)
	if err != nil {
		return err
	}
	if err := game.UseVerifier(context.Background(), r.config); err != nil {
		return err
	}
	talk, err := rollout.Begin(game, r.Images)
	if err != nil {
		return err
	}
	made := row{Tools: append([]dialogue.ChatTool{}, talk.Tools()...), Case: game.Stamped(), Version: Version,
		Requests: []requests.Draw{}, Stages: len(game.Task.Stages)}
	if game.Chain != nil {
		made.Requests = append(made.Requests, game.Chain.Draws...)
	}
	turns, err := r.solve(talk, &made)
	if err != nil {
		return err
	}
	// The episode ends with the agent's last message, so no model is ever sent what follows it.
	made.Messages = formatted(r.Format, talk.Chat.Messages[:turns[len(turns)-1].place+1]...)
	if err := jsonout.Line(&r.out, made); err != nil {
		return err
	}
	if r.Pairs {
		if err := r.writePair(talk, turns, &made, tally); err != nil {
			return err
		}
	}
	tally.add(&made)
	return nil
}

// turn is one of the solution's turns.
type turn struct {
	place  int // of its message in the chat
	step   scenario.Step
	told   dialogue.Turn
	before *dialogue.Player // the episode as it stood; only with Pairs
}

// solve plays the solution to the end of the task, and counts its calls, faults and answers in made.
func (r *runner) solve(talk *rollout.Talk, made *row) ([]turn, error) {
	var turns []turn
	for e := talk.Player.Episode; !e.Finished(); {
		batch.Alive()
		step, err := play.Next(e)
		if err != nil {
			return nil, err
		}
		t := turn{place: len(talk.Chat.Messages), step: step, told: talk.Turn}
		if r.Pairs {
			t.before = talk.Player.Clone()
		}
		turns = append(turns, t)
		transitions, err := talk.Hear(dialogue.MessageOf(talk.Turn, dialogue.ReplyOf(step)))
		if err != nil {
			return nil, err
		}
		if len(transitions) == 0 {
			return nil, errors.New("the solution calls a tool whose name is kept for reading skills")
		}
		made.count(transitions)
	}
	if len(turns) == 0 {
		return nil, play.ErrEmpty
	}
	return turns, nil
}

func (r *row) count(transitions []episode.Transition) {
	for _, t := range transitions {
		r.Answers.Count(t.Last().Answer)
		r.Calls += len(t.Replies)
		for _, reply := range t.Replies {
			if reply.Fault != "" {
				r.Faults++
			}
		}
	}
}

func (r *runner) writePair(talk *rollout.Talk, turns []turn, made *row, tally *Tally) error {
	wrong, found := findWrongTurn(turns, made.Case)
	if !found {
		return nil
	}
	place := wrong.turn.place
	// The wrong message goes through a chat of its own, so that its calls get the ids that they would have had.
	other := talk.Chat.Clone()
	other.Messages = other.Messages[:place]
	other.Record(wrong.turn.told, dialogue.ReplyOf(wrong.step))
	r.out.WriteByte(pairMark)
	err := jsonout.Line(&r.out, pair{
		Prompt:   formatted(r.Format, talk.Chat.Messages[:place]...),
		Chosen:   formatted(r.Format, talk.Chat.Messages[place]),
		Rejected: formatted(r.Format, other.Messages[place]),
		Tools:    made.Tools, Case: made.Case, Version: Version, Cause: wrong.cause,
	})
	if err != nil {
		return fmt.Errorf("its pair: %w", err)
	}
	tally.addPair(wrong.cause)
	return nil
}

// Output parts what runners print, which comes in whole lines, into rows and pairs.
type Output struct{ Rows, Pairs io.Writer }

func (o Output) Write(data []byte) (int, error) {
	for line := range bytes.Lines(data) {
		w := o.Rows
		if line[0] == pairMark {
			w = o.Pairs
			line = line[1:]
		}
		if _, err := w.Write(line); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}
