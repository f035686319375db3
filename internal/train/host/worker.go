package host

import (
	"encoding/json"
	"sync"
	"sync/atomic"
	"time"

	"github.com/scenarios/scenarios/internal/base/batch"
)

// patience is how long a worker may say nothing at all, past the time-out, before it is taken for frozen.
const patience = 30 * time.Second

// fate is what became of an order.
type fate int

const (
	answered  fate = iota
	displaced      // the worker is held up or gone, through no fault of this order
	lost           // the worker died with this order among those that it had not answered
)

// outcome is the parent's view of an order's end.
type outcome struct {
	fate fate
	reply
	step   []byte
	oldest bool // of the orders that were lost
	err    error
}

// worker is the parent's end of one process. Orders are written as they come, without waiting for the replies to earlier ones.
type worker struct {
	pool     *Pool
	process  *batch.Process
	episodes atomic.Int64
	silent   atomic.Int64 // seconds for which it has owed a reply and said nothing
	wake     chan struct{}
	ended    chan struct{}

	mutex   sync.Mutex
	unsent  []byte
	waiting []chan outcome // oldest first; nil for an order that has been displaced
	stalled bool
	dead    bool
}

func startWorker(pool *Pool) (*worker, error) {
	process, err := batch.StartProcess(WorkerKind, pool.stderr)
	if err != nil {
		return nil, err
	}
	w := &worker{pool: pool, process: process, wake: make(chan struct{}, 1), ended: make(chan struct{})}
	w.unsent = append(w.unsent, pool.hello...)
	go w.write()
	go w.read()
	return w, nil
}

func (w *worker) state() (stalled, dead bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.stalled, w.dead
}

// submit queues an order. Its outcome is sent to result, which must have room for it. An order to forget has none.
func (w *worker) submit(o order, result chan outcome) {
	line, _ := json.Marshal(o) // it is plain data
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if !o.Forget && (w.dead || w.stalled) {
		result <- outcome{fate: displaced}
		return
	}
	if w.dead {
		return
	}
	if !o.Forget {
		w.waiting = append(w.waiting, result)
	}
	w.unsent = append(append(w.unsent, line...), '\n')
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// write sends the orders that have gathered. It has a goroutine of its own, since a worker that hangs reads nothing.
func (w *worker) write() {
	go w.guard()
	var lines []byte
	for {
		select {
		case <-w.ended:
			return
		case <-w.wake:
		}
		w.mutex.Lock()
		lines, w.unsent = w.unsent, lines[:0]
		w.mutex.Unlock()
		_, _ = w.process.In.Write(lines) // a dead worker shows in the reading
	}
}

// guard kills a process whose own watchdog has fallen silent.
func (w *worker) guard() {
	seconds := time.NewTicker(time.Second)
	defer seconds.Stop()
	for {
		select {
		case <-w.ended:
			return
		case <-seconds.C:
		}
		w.mutex.Lock()
		owes := len(w.waiting) > 0
		w.mutex.Unlock()
		if owes && time.Duration(w.silent.Add(1))*time.Second > w.pool.Timeout+patience {
			w.process.Kill()
		}
	}
}

// read hands out the replies until the process ends, and then settles the orders that are left.
func (w *worker) read() {
	defer close(w.ended)
	if err := w.process.Greeted(); err != nil {
		w.bury(outcome{fate: lost, err: err})
		return
	}
	for {
		line, err := w.process.Out.ReadBytes('\n')
		if err != nil {
			w.bury(outcome{fate: lost, reply: reply{Incident: w.process.Stop()}})
			return
		}
		w.silent.Store(0)
		r, step, stray := parseReply(line)
		if len(stray) > 0 {
			_, _ = w.pool.stderr.Write(stray)
		}
		switch {
		case r == nil:
		case r.Slow:
			w.stall()
		case !r.Beat:
			w.answer(outcome{reply: *r, step: step})
		}
		if r != nil && r.Incident != nil {
			w.bury(outcome{fate: displaced})
			w.process.Stop()
			return
		}
	}
}

func (w *worker) answer(o outcome) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.stalled = false
	if len(w.waiting) == 0 {
		return
	}
	if w.waiting[0] != nil {
		w.waiting[0] <- o
	}
	w.waiting = w.waiting[1:]
}

// stall leaves the worker to its slow order, and sends those behind it elsewhere, if the pool has room for another process.
func (w *worker) stall() {
	if !w.pool.mayStall() {
		return
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.stalled = len(w.waiting) > 0
	for i := 1; i < len(w.waiting); i++ {
		if w.waiting[i] != nil {
			w.waiting[i] <- outcome{fate: displaced}
			w.waiting[i] = nil
		}
	}
}

// bury gives every order that is left the same outcome.
func (w *worker) bury(o outcome) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.dead = true
	for i, result := range w.waiting {
		if result != nil {
			o.oldest = i == 0
			result <- o
		}
	}
	w.waiting = nil
	w.unsent = nil
}

// stop ends the process and waits for that.
func (w *worker) stop() {
	w.process.Kill()
	<-w.ended
}
