package batch

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	// greeting parts what a provider printed while the worker started from the replies.
	greeting = "\x00scenarios worker\n"

	maxStack = 16 << 20
	maxHeap  = 4 << 30
)

// hello is the first line that a worker reads.
type hello[S any] struct {
	Settings S
	Timeout  time.Duration
}

// order asks for the tasks From up to To, or with a Tally for Finish.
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

// steps counts the signs of life of this process's work.
var steps atomic.Int64

// Alive restarts the time-out. A runner calls it between the steps of work that is long but bounded, such as shrinking.
func Alive() { steps.Add(1) }

type server[S, T, R any] struct {
	kind Kind[S, T, R]
	hello[S]
	runners   map[string]Runner[T, R]
	task      atomic.Int64
	busy      atomic.Bool
	collector collector

	sending sync.Mutex
	out     *bufio.Writer
}

// Serve makes this process a worker, until its standard input ends.
func (k Kind[S, T, R]) Serve() error {
	// The parent hears these too, and ends its workers itself.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	debug.SetMaxStack(maxStack)
	s := &server[S, T, R]{kind: k, runners: map[string]Runner[T, R]{}, out: bufio.NewWriter(os.Stdout)}
	os.Stdout = os.Stderr
	_, _ = s.out.WriteString(greeting)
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
			s.obey(o)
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

func (s *server[S, T, R]) obey(o order) {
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
		if err = json.Unmarshal(o.Tally, &tally); err == nil {
			r.Value, err = json.Marshal(runner.Finish(&tally))
		}
		return r, nil, err
	}
	start := time.Now()
	for task := o.From; task < o.To; task++ {
		if s.begin(task); o.Announce && task > o.From {
			s.send(reply{Starting: new(task)}, nil)
		}
		s.collector.before(task)
		runner.Run(task, &tally)
	}
	r.Took = time.Since(start)
	if p, ok := runner.(Printer); ok {
		printed = p.Printed()
	}
	r.Value, err = json.Marshal(&tally)
	return r, printed, err
}

// watch reports a task that does not end. It counts ticks and not time, so that a suspended process does not seem to have hung.
func (s *server[S, T, R]) watch() {
	tick := min(max(s.Timeout/10, time.Millisecond), 100*time.Millisecond)
	var last int64
	var stuck, quiet time.Duration
	for range time.Tick(tick) {
		if now := steps.Load(); now != last || !s.busy.Load() {
			last, stuck = now, 0
		} else {
			stuck += tick
		}
		if stuck > 0 && heapBytes() > maxHeap {
			s.giveUp(Crash, fmt.Sprintf("it took more than %d GiB of memory", maxHeap>>30))
			return
		}
		if stuck >= s.Timeout {
			s.giveUp(Hang, fmt.Sprintf("it did not return within %v (--timeout)", s.Timeout))
			return
		}
		if quiet += tick; quiet >= time.Second && s.busy.Load() {
			quiet = 0
			s.send(reply{}, nil)
		}
	}
}

func (s *server[S, T, R]) giveUp(kind, detail string) {
	dump := make([]byte, 1<<20)
	dump = dump[:runtime.Stack(dump, true)]
	working := ""
	for goroutine := range strings.SplitSeq(string(dump), "\n\n") {
		if strings.Contains(goroutine, ").perform(") {
			working = goroutine
		}
	}
	s.send(reply{Incident: Incident{Task: int(s.task.Load()), Kind: kind, Detail: detail}.at(working)}, nil)
}
