package host

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/train/rollout"
)

const (
	// slowAfter is how long one step may take before the orders behind it go to another worker.
	slowAfter = 500 * time.Millisecond
	// slowPythonBeats is the same for Python, in the watchdog's beats of about a second.
	slowPythonBeats = 3
	// A worker starts by letting garbage grow to several times its live heap. That is too much once it holds this many episodes.
	manyEpisodes = 100
	// While more orders wait, replies are gathered for this long, since a write costs as much as a step.
	gatherFor = time.Millisecond
)

// errNoRuling stops a step that needs the model judge, which only the parent asks.
var errNoRuling = errors.New("it has yet to be asked")

// server is the worker's end. It runs the author's code on one goroutine, as check does.
type server struct {
	hello
	episodes map[uint64]*rollout.Rollout
	busy     atomic.Bool
	moving   atomic.Bool  // with a new move, and not with opening an episode
	beats    atomic.Int64 // of the watchdog, since that move began
	ruling   *string      // for the move that is being made
	asked    *question    // by that move

	sending sync.Mutex
	out     io.Writer
	unsent  []byte
	flushed time.Time
}

// Serve makes this process a worker that holds episodes, until its standard input ends.
func Serve() error {
	s := &server{episodes: map[uint64]*rollout.Rollout{}, out: batch.BecomeWorker()}
	in := bufio.NewReaderSize(os.Stdin, 64<<10)
	if err := readLine(in, &s.hello); err != nil {
		return fmt.Errorf("a worker takes its orders from another scenarios command: %w", err)
	}
	go s.watch()
	for {
		var o order
		if err := readLine(in, &o); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		s.obey(o)
		if in.Buffered() == 0 || o.Careful {
			s.flush(0)
		} else {
			s.flush(gatherFor)
		}
	}
}

func readLine[T any](in *bufio.Reader, value *T) error {
	line, err := in.ReadBytes('\n')
	if err != nil {
		return err
	}
	return json.Unmarshal(line, value)
}

func (s *server) obey(o order) {
	if o.Forget {
		delete(s.episodes, o.Episode)
		return
	}
	if o.Careful {
		s.flush(0)
	}
	batch.Alive()
	s.busy.Store(true)
	r, step := s.perform(o)
	s.busy.Store(false)
	if r.Done || r.Problem != nil && r.Problem.Kind != BadAction {
		delete(s.episodes, o.Episode)
	}
	s.send(r, step)
}

func (s *server) perform(o order) (r reply, step []byte) {
	if o.Open != nil {
		r, step = s.open(o.Episode, o.Open)
	}
	if o.Move == nil || r.Problem != nil {
		return r, step
	}
	s.beats.Store(0)
	s.moving.Store(true)
	defer s.moving.Store(false)
	return s.move(s.episodes[o.Episode], *o.Move)
}

func (s *server) open(id uint64, o *opening) (r reply, step []byte) {
	c := s.Case
	c.Seed = o.Seed
	c.Task = o.Task
	game, err := play.Open(c)
	if err != nil {
		return reply{Problem: openProblem(err)}, nil
	}
	if s.Model {
		game.Panel.Model = s.rule
	}
	episode, first, err := rollout.Start(game)
	if err != nil {
		return reply{Problem: openProblem(err)}, nil
	}
	s.episodes[id] = episode
	if len(s.episodes) == manyEpisodes {
		debug.SetGCPercent(100)
	}
	r = reply{Done: first.Done, Notices: game.Notices}
	step = first.JSON()
	for _, m := range o.Moves {
		batch.Alive()
		r, step = s.move(episode, m)
		if r.Problem != nil {
			return r, nil
		}
	}
	if o.Checksum != 0 && o.Checksum != checksum(step) {
		return reply{Problem: &Problem{Broken, "its worker was lost, and the same actions then gave other results: the scenario is not deterministic"}}, nil
	}
	return r, step
}

// checksum is never 0.
func checksum(step []byte) uint32 { return crc32.ChecksumIEEE(step) | 1 }

func (s *server) move(episode *rollout.Rollout, m move) (reply, []byte) {
	action, err := rollout.ParseAction([]byte(m.Action))
	if err != nil {
		return reply{Problem: stepProblem(err)}, nil
	}
	s.ruling = m.Ruling
	s.asked = nil
	step, err := episode.Step(action)
	if s.asked != nil {
		return reply{Ask: s.asked}, nil
	}
	if err != nil {
		return reply{Problem: stepProblem(err)}, nil
	}
	r := reply{Done: step.Done}
	if s.Script {
		r.Script = episode.ScriptLines()
	}
	return r, step.JSON()
}

// rule stands in for the model judge. The parent does the asking, so that no episode waits for another's verdict and a replay needs no model.
func (s *server) rule(system, text string) (string, error) {
	if s.ruling != nil {
		return *s.ruling, nil
	}
	s.asked = &question{system, text}
	return "", errNoRuling
}

func (s *server) send(r reply, step []byte) {
	s.sending.Lock()
	defer s.sending.Unlock()
	s.unsent = appendReply(s.unsent, r, step)
}

// flush writes the replies so far, unless the last write was less than wait ago.
// A failed write means that the parent is gone, so even a worker that hangs ends at its next beat.
func (s *server) flush(wait time.Duration) {
	s.sending.Lock()
	if len(s.unsent) > 0 && time.Since(s.flushed) >= wait {
		if _, err := s.out.Write(s.unsent); err != nil {
			os.Exit(1)
		}
		s.unsent = s.unsent[:0]
		s.flushed = time.Now()
	}
	s.sending.Unlock()
}

// watch tells the parent of a step that is slow, and ends the process over one that hangs.
func (s *server) watch() {
	incident := batch.Watch(s.Timeout, &s.busy, func(stuck time.Duration) {
		// The watchdog does not count a wait for Python. That is slow by nature while it builds a scene, and always on PhysX.
		slowPython := s.Case.Python && !s.Case.Physics && s.moving.Load() && s.beats.Add(1) >= slowPythonBeats
		s.send(reply{Beat: true, Slow: stuck >= slowAfter || slowPython}, nil)
		s.flush(0)
	})
	// If the step has only just ended, the incident would be put down to the next order. A plain death blames nobody.
	if s.busy.Load() {
		s.send(reply{Incident: incident}, nil)
	}
	s.flush(0)
	os.Exit(1)
}
