package batch

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// greeting is the first thing that a worker writes. Anything before it was printed by a provider as the worker started.
	greeting = "\x00scenarios worker\n"

	maxStack = 16 << 20
	maxHeap  = 4 << 30
)

// hello is the first line that a worker reads.
type hello[S any] struct {
	Settings S
	Timeout  time.Duration
}

// order asks a worker to run the tasks from From up to To. If it has a Tally, it asks for that to be finished instead.
type order struct {
	Component string
	From, To  int
	Announce  bool            // say each task before it starts, so that a crash can be traced to it
	Tally     json.RawMessage `json:",omitempty"`
}

// reply is one line from a worker, followed by Printed bytes. An empty one says that the worker is alive.
type reply struct {
	Starting *int            `json:",omitempty"`
	Value    json.RawMessage `json:",omitempty"` // a tally or a result
	Printed  int             `json:",omitempty"`
	Took     time.Duration   `json:",omitempty"`
	Incident *Incident       `json:",omitempty"`
	Error    string          `json:",omitempty"`
}

type server[S, T, R any] struct {
	kind Kind[S, T, R]
	hello[S]
	runners map[string]Runner[T, R]
	task    atomic.Int64
	busy    atomic.Bool

	sending sync.Mutex
	out     *bufio.Writer
}

// Serve makes this process a worker, until its standard input ends.
func (k Kind[S, T, R]) Serve() error {
	s := &server[S, T, R]{kind: k, runners: map[string]Runner[T, R]{}, out: bufio.NewWriter(BecomeWorker())}
	s.send(reply{}, nil)

	in := json.NewDecoder(os.Stdin)
	if err := in.Decode(&s.hello); err != nil {
		return fmt.Errorf("a worker takes its orders from another scenarios command: %w", err)
	}
	go s.watch()
	// Reading goes on while an order is served, so that a worker that hangs still ends with its parent.
	orders := make(chan order, 1)
	go func() {
		for o := range orders {
			s.serveOrder(o)
		}
	}()
	for {
		var o order
		if err := in.Decode(&o); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		orders <- o
	}
}

// send ignores a failed write: it means that the parent is gone, and then the input ends too.
func (s *server[S, T, R]) send(r reply, printed []byte) {
	s.sending.Lock()
	defer s.sending.Unlock()
	r.Printed = len(printed)
	_ = json.NewEncoder(s.out).Encode(r)
	_, _ = s.out.Write(printed)
	_ = s.out.Flush()
}

func (s *server[S, T, R]) serveOrder(o order) {
	s.begin(o.From)
	s.busy.Store(true)
	r, printed, err := s.perform(o)
	s.busy.Store(false)
	if err != nil {
		r = reply{Error: err.Error()}
	}
	s.send(r, printed)
}

func (s *server[S, T, R]) begin(task int) {
	s.task.Store(int64(task))
	Alive()
}

func (s *server[S, T, R]) perform(o order) (r reply, printed []byte, err error) {
	runner := s.runners[o.Component]
	if runner == nil {
		if runner, err = s.kind.Open(s.Settings, o.Component); err != nil {
			return r, nil, err
		}
		s.runners[o.Component] = runner
	}
	var tally T
	if o.Tally != nil {
		err = json.Unmarshal(o.Tally, &tally)
		if err == nil {
			r.Value, err = json.Marshal(runner.Finish(&tally))
		}
		return r, nil, err
	}
	start := time.Now()
	for task := o.From; task < o.To; task++ {
		s.begin(task)
		if o.Announce && task > o.From {
			s.send(reply{Starting: new(task)}, nil)
		}
		runner.Run(task, &tally)
	}
	r.Took = time.Since(start)
	if p, ok := runner.(Printer); ok {
		printed = p.Printed()
	}
	r.Value, err = json.Marshal(&tally)
	return r, printed, err
}

// watch reports a task that does not end, and meanwhile tells the parent that this process is alive.
func (s *server[S, T, R]) watch() {
	incident := Watch(s.Timeout, &s.busy, func(time.Duration) { s.send(reply{}, nil) })
	incident.Task = int(s.task.Load())
	s.send(reply{Incident: incident}, nil)
}
