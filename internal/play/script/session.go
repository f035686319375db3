// Package script is the line language of the prompt and of scripts: calls, commands, expect and save, and what each prints.
package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/internal/record"
)

const (
	// MaxUndo is how many commands undo can take back.
	MaxUndo = 200
	// maxKept is how many episodes the history holds in all, so with very many environments it is shorter.
	maxKept = 256 * MaxUndo
)

// Options set up a Session.
type Options struct {
	Out, Notices io.Writer
	JSON         bool // one object a command, in place of text
	// Open builds the game, from the script's case line if there is one, else from nil.
	Open func(header *play.Case) (*play.Game, error)
	// Timeline, if set, gets a mark for each step, and for each command that changes what there is to see.
	Timeline *record.Timeline
	// After, if set, is told of the start and of each command, once its output is written.
	After func(*Session, *Output)
	// Context, if set, ends the run. A long command gives up between its steps once it is done. See also [Session.ExecContext].
	Context context.Context //nolint:containedctx // Commands are table entries, and only the long ones need it.
	// Recheck, if set, runs one rule of check on a Case, or on its component's first seeds if seeds is not 0. It returns what it finds, or "".
	Recheck func(c play.Case, rule string, seeds int) (string, error)
}

// Session is a run of the prompt: some environments that share a task, and the lines typed so far.
type Session struct {
	Options
	game     *play.Game
	envs     []env
	selected []int
	history  []undoPoint
	lines    []string // what save writes
}

// env is an episode and how its latest step went.
type env struct {
	*episode.Episode
	reward  int
	acted   bool // it has taken a step
	ok      bool
	label   string // the step as it is typed
	turn    episode.Transition
	answers []record.Line // all that the agent has said
}

// undoPoint is a command, and the environments as they were before it.
type undoPoint struct {
	line string
	envs []env
}

// New returns a session that has not started.
func New(opts Options) *Session {
	if opts.Context == nil {
		opts.Context = context.Background()
	}
	return &Session{Options: opts}
}

// ExecContext is Exec with s.Context set to ctx for this one line. A command that is stopped changes nothing.
func (s *Session) ExecContext(ctx context.Context, line string) error {
	whole := s.Context
	s.Context = ctx
	defer func() { s.Context = whole }()
	return s.Exec(line)
}

// Game returns what is being played, or nil before the start.
func (s *Session) Game() *play.Game { return s.game }

// Episode returns one environment's episode, to read.
func (s *Session) Episode(env int) *episode.Episode { return s.envs[env].Episode }

// Selected returns the environments that get the next call.
func (s *Session) Selected() []int { return s.selected }

// Start opens the game and prints the banner.
func (s *Session) Start(header *play.Case) error {
	game, err := s.Open(header)
	if err != nil {
		return err
	}
	for _, notice := range game.Notices {
		fmt.Fprintln(s.Notices, "notice:", notice)
	}
	before := s.game
	s.game = game
	out := &Output{Command: "start", Case: &game.Case}
	if err := s.restart(out); err != nil {
		s.game = before
		return err
	}
	s.selected = everyone(game.Case.Envs)
	s.banner(out)
	s.still(s.Timeline, "start")
	return s.print(out)
}

// everyone returns the numbers of all n environments.
func everyone(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// restart builds every environment anew.
func (s *Session) restart(out *Output) error {
	envs := make([]env, s.game.Case.Envs)
	var opening []episode.Event
	for i := range envs {
		e, events, err := s.game.Start(i)
		if err != nil {
			return s.authorError(i, err)
		}
		envs[i] = env{Episode: e}
		opening = events
		if e.Finished() {
			envs[i].reward = 1
		}
	}
	s.envs = envs
	out.Events = opening
	for _, ev := range opening {
		if ev.Kind == episode.Next || ev.Kind == episode.Interrupted {
			out.line("INSTRUCTION :  " + cmp.Or(ev.Instruction, "(none: it carries on from the stage before)"))
		} else {
			out.line(eventLine(ev))
		}
	}
	return nil
}

// authorError reports a fault in the author's code with the Case that shows it. An error of the model judge is not one.
func (s *Session) authorError(env int, err error) error {
	if errors.Is(err, judge.ErrModel) || errors.Is(err, context.Canceled) {
		return err
	}
	return blame.Failed(fmt.Errorf("environment %d: %w\ncase %s", env, err, s.game.Case))
}

// change runs a command that alters the environments, so that undo can take it back. On an error it is taken back at once.
func (s *Session) change(line string, alter func() error) error {
	before := slices.Clone(s.envs)
	for i, e := range s.envs {
		// A clone copies its log when it first adds to it. So the history gets the clone, and the episode in play never has to copy.
		before[i].Episode = e.Clone()
	}
	if err := alter(); err != nil {
		s.envs = before
		return err
	}
	s.history = append(s.history, undoPoint{line, before})
	if len(s.history) > min(MaxUndo, maxKept/len(s.envs)) {
		s.history = slices.Delete(s.history, 0, 1)
	}
	return nil
}

func (s *Session) undo(out *Output, _ string) error {
	if len(s.history) == 0 {
		out.line("nothing to undo")
		return nil
	}
	last := s.history[len(s.history)-1]
	s.envs = last.envs
	s.history = s.history[:len(s.history)-1]
	out.line("UNDONE: " + last.line)
	return nil
}

func (s *Session) reset(out *Output, _ string) error {
	return s.change("reset", func() error {
		out.line("RESET: every environment is back at its start")
		return s.restart(out)
	})
}

// ErrQuit is what Exec returns for a line that asks to leave.
var ErrQuit = errors.New("quit")
