package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/train/rollout"
)

// MaxHistory is how many bytes of actions one episode may take, since they are all kept.
const MaxHistory = 8 << 20

// Session is one client's episodes, one after another. It is for one goroutine at a time.
type Session struct {
	pool   *Pool
	id     uint64
	result chan outcome

	worker  *worker // the one that has the episode as it stands, or nil
	history opening
	size    int    // of the history's actions
	last    []byte // the latest step
	going   bool
}

// Result is a step.
type Result struct {
	// JSON is a [rollout.Step].
	JSON    []byte
	Done    bool
	Notices []string
	Script  []string
}

// ProblemOf returns the Problem in err, or nil.
func ProblemOf(err error) *Problem {
	problem, _ := errors.AsType[*Problem](err)
	return problem
}

// NewSession returns a session with no episode. Close it when done.
func (p *Pool) NewSession() *Session {
	return &Session{pool: p, id: p.sessions.Add(1), result: make(chan outcome, 1)}
}

// Started reports whether the last reset gave an episode, which may be over by now.
func (s *Session) Started() bool { return s.history.Checksum != 0 }

// Steps returns how many actions the episode has taken.
func (s *Session) Steps() int { return len(s.history.Moves) }

// Close lets go of the episode.
func (s *Session) Close() {
	s.going = false
	s.leaveWorker()
}

func (s *Session) leaveWorker() {
	if s.worker != nil {
		s.worker.submit(order{Episode: s.id, Forget: true}, nil)
		s.worker.episodes.Add(-1)
		s.worker = nil
	}
}

// Reset starts an episode in place of the present one. Its error is a *Problem, unless no worker can be had.
func (s *Session) Reset(seed int64, task int) (Result, error) {
	s.Close()
	s.history = opening{Seed: seed, Task: task}
	s.size = 0
	got, err := s.send(nil)
	if err != nil {
		return Result{}, err
	}
	if got.Problem != nil {
		s.tell(got.Problem)
		return Result{}, got.Problem
	}
	return s.accept(got), nil
}

// Step takes an action, which is JSON. If the author's code breaks, that is the episode's last step and no error.
// After an error, which is a *Problem unless no worker can be had, the episode is as it was.
func (s *Session) Step(action json.RawMessage) (Result, error) {
	switch {
	case !s.Started():
		return Result{}, &Problem{NoEpisode, "there is no episode: reset first"}
	case !s.going:
		return Result{}, &Problem{NoEpisode, "the episode is over: reset to start another"}
	case !json.Valid(action):
		return Result{}, &Problem{BadAction, "the action is missing, or is not JSON"}
	case s.size+len(action) > MaxHistory:
		return Result{}, &Problem{BadAction, fmt.Sprintf("the actions of one episode may come to %d MiB in all", MaxHistory>>20)}
	}
	m := move{Action: string(action)}
	got, err := s.send(&m)
	if err == nil && got.Ask != nil {
		ruling, askErr := s.pool.Model(got.Ask.System, got.Ask.Text)
		if askErr != nil {
			fmt.Fprintln(s.pool.stderr, "the model judge:", askErr)
			return Result{}, &Problem{NoJudge, "the model judge did not answer, so the step was not taken; send it again"}
		}
		m.Ruling = &ruling
		got, err = s.send(&m)
	}
	switch {
	case err != nil:
		return Result{}, err
	case got.Problem != nil && got.Problem.Kind == BadAction:
		return Result{}, got.Problem
	case got.Problem != nil:
		s.tell(got.Problem)
		got.Done = true
		got.step = rollout.BrokenAfter(s.last, got.Problem.Public()).JSON()
	}
	s.history.Moves = append(s.history.Moves, m)
	s.size += len(action)
	return s.accept(got), nil
}

func (s *Session) accept(got outcome) Result {
	s.last = got.step
	s.history.Checksum = checksum(got.step)
	s.going = !got.Done
	return Result{JSON: got.step, Done: got.Done, Notices: got.Notices, Script: got.Script}
}

// tell reports an author's fault to the one who runs the server, with the Case that shows it.
func (s *Session) tell(problem *Problem) {
	if !problem.Authors() || s.pool.Quiet {
		return
	}
	c := s.pool.Case
	c.Seed = s.history.Seed
	c.Task = s.history.Task
	fmt.Fprintf(s.pool.stderr, "error: seed %d, task %d, after %d steps: %s\n  case %s\n", c.Seed, c.Task, s.Steps(), textfile.OneLine(problem.Message), c)
}

// send gets a move, or with nil the start of the episode, carried out by whatever worker can.
//
// A worker may die with many orders unanswered. Each is sent again carefully, so that the next death points to one.
// That one is then tried in a process of its own, and is blamed only if it kills that too.
func (s *Session) send(m *move) (outcome, error) {
	o := order{Episode: s.id, Move: m}
	suspected := false
	for {
		o.Open = nil
		if s.worker == nil {
			o.Open = &s.history
		}
		got := s.try(o, suspected)
		if got.fate != answered {
			s.leaveWorker()
		}
		switch {
		case got.fate != answered && s.pool.isClosed():
			return got, context.Canceled
		case got.err != nil:
			return got, got.err
		case got.Incident != nil && (got.fate == answered || suspected):
			got.Problem = &Problem{Kind(got.Incident.Kind), got.Incident.String()}
			return got, nil
		case got.fate == answered:
			return got, nil
		case got.fate == lost:
			suspected = o.Careful && got.oldest
			o.Careful = true
		}
	}
}

func (s *Session) try(o order, alone bool) outcome {
	if alone {
		return s.pool.alone(o)
	}
	if s.worker == nil {
		var err error
		s.worker, err = s.pool.place()
		if err != nil {
			return outcome{fate: lost, err: err}
		}
	}
	s.worker.submit(o, s.result)
	return <-s.result
}
