package python

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/scenario"
)

const (
	// grace is how long past its time-out a worker may stay silent before it is given up.
	grace = 5 * time.Second
	// importTime is how long the server may take to import torch, on a slow disk.
	importTime = 10 * time.Minute
)

// client talks to one worker at a time, and connects to a new one when that has died. It is safe for concurrent use.
type client struct {
	ctx     context.Context
	address string
	notices io.Writer
	// simulates says that the worker needs torch and SAPIEN. Listing the providers does not.
	simulates bool

	mu      sync.Mutex
	conn    net.Conn
	replies *bufio.Reader
	workers int // how many it has connected to
	lastID  int
}

// object is something that lives in the worker and never changes: a built task, or a state of an episode.
// The worker keeps only its latest objects, and loses all in a crash, so each remembers the request that makes it again.
type object struct {
	client *client
	request

	// Of a state: the same state in fast motion once that has been asked for, and whether the motions that led here all failed.
	fast    *object
	slipped bool
}

// request is one operation of the bridge's worker.py.
type request struct {
	op        string
	from      *object
	arguments arguments
	id        int // of the object that it makes, or 0
	quiet     bool
}

// arguments are JSON values.
type arguments map[string]any

// place is a line of an author's file.
type place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Source implements [source.Foreign].
func (p place) Source() (file string, line int) { return p.File, p.Line }

func (p place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// failure is an exception or a hang in an author's code, or a bad option. A print has the same form, with no kind.
type failure struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	place
}

func (f *failure) err() error {
	if f.Kind == "option" {
		return fmt.Errorf("%w %s", scenario.ErrOption, f.Message)
	}
	if f.Kind == batch.Hang || f.Kind == batch.Crash {
		batch.Abandon(batch.Incident{Kind: f.Kind, Detail: f.Message, Function: "Python code", File: f.File, Line: f.Line})
	}
	return &source.Panic{Kind: f.Kind, Value: f.Message, File: f.File, Line: f.Line}
}

// reply is one line from the worker, or from the server once the worker has ended.
type reply struct {
	Result  json.RawMessage `json:"result"`
	Error   *failure        `json:"error"`
	Missing bool            `json:"missing"` // the object that the request starts from is gone
	Print   *failure        `json:"print"`
	Wait    float64         `json:"wait"`    // the seconds that the worker now asks for
	Ended   string          `json:"ended"`   // how the worker died
	Problem string          `json:"problem"` // why no worker can start
}

// A line that has a result has nothing else, and stands between these.
var (
	resultStart = []byte(`{"result":`)
	resultEnd   = []byte("}\n")
)

// ask runs a request, and decodes its result.
func ask[T any](c *client, r request) (result T, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer batch.Waiting()()
	data, err := c.run(r)
	if err == nil {
		err = json.Unmarshal(data, &result)
	}
	return result, err
}

// create is ask for a request that makes an object.
func create[T any](c *client, r request) (*object, T, error) {
	r.id = c.newID()
	result, err := ask[T](c, r)
	return &object{client: c, request: r}, result, err
}

func (c *client) newID() int { return c.newIDs(1) }

// newIDs returns the first of some unused ids in a row.
func (c *client) newIDs(count int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	first := c.lastID + 1
	c.lastID += count
	return first
}

// run sends a request. If the object that it starts from is gone, it first makes that again.
func (c *client) run(r request) (json.RawMessage, error) {
	answer, err := c.exchange(r)
	if err == nil && answer.Missing {
		again := r.from.request
		again.quiet = true
		if _, err := c.run(again); err != nil {
			return nil, err
		}
		answer, err = c.exchange(r)
	}
	switch {
	case err != nil:
		return nil, err
	case answer.Error != nil:
		return nil, answer.Error.err()
	case answer.Missing:
		return nil, errors.New("the provider's code did not do the same again from the same seed, so its state cannot be restored")
	}
	return answer.Result, nil
}

func (c *client) connect() error {
	conn, err := new(net.Dialer).DialContext(c.ctx, "unix", c.address)
	if err != nil {
		return cmp.Or(c.ctx.Err(), fmt.Errorf("the Python process has gone: %w", rootCause(err)))
	}
	need := "L"
	if c.simulates {
		need = "S"
	}
	c.conn = conn
	c.replies = bufio.NewReaderSize(conn, 64<<10)
	c.workers++
	_, err = io.WriteString(conn, need)
	return err
}

// disconnect makes the server kill the worker.
func (c *client) disconnect() {
	if c.conn != nil {
		_ = c.conn.Close()
		c.conn = nil
	}
}

func (c *client) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.disconnect()
}

// exchange sends one request and returns its reply. A worker that dies or falls silent gives a reply with an error.
func (c *client) exchange(r request) (reply, error) {
	timeout := batch.Timeout()
	wire := arguments{"op": r.op, "id": r.id, "timeout": timeout.Seconds(), "quiet": r.quiet}
	if r.arguments != nil {
		wire["arguments"] = r.arguments
	}
	if r.from != nil {
		wire["from"] = r.from.id
	}
	line, err := json.Marshal(wire)
	if err != nil {
		return reply{}, err
	}
	wait := timeout
	if c.conn == nil {
		wait = importTime
		if err := c.connect(); err != nil {
			return reply{}, err
		}
	}
	conn := c.conn
	defer context.AfterFunc(c.ctx, func() { _ = conn.Close() })()
	_, _ = conn.Write(append(line, '\n')) // a dead worker shows in the reading
	return c.await(r, wait)
}

// await reads until the reply comes. Lines that are not JSON are the stack of a worker in trouble.
func (c *client) await(r request, wait time.Duration) (reply, error) {
	var stack strings.Builder
	_ = c.conn.SetReadDeadline(time.Now().Add(wait + grace))
	for {
		line, err := c.replies.ReadBytes('\n')
		var answer reply
		switch {
		case c.ctx.Err() != nil:
			c.disconnect()
			return reply{}, c.ctx.Err()
		case errors.Is(err, os.ErrDeadlineExceeded):
			return c.lost(r, batch.Hang, fmt.Sprintf("it did not return within %v", wait), stack.String()), nil
		case err != nil:
			return c.lost(r, batch.Crash, "the Python process has gone", stack.String()), nil //nolint:nilerr // The reply carries the error.
		case bytes.HasPrefix(line, resultStart) && bytes.HasSuffix(line, resultEnd):
			// A result is long, and its caller parses it anyway.
			return reply{Result: line[len(resultStart) : len(line)-len(resultEnd)]}, nil
		case json.Unmarshal(line, &answer) != nil:
			stack.Write(line)
		case answer.Print != nil:
			c.show(answer.Print)
		case answer.Wait > 0:
			wait = time.Duration(answer.Wait * float64(time.Second))
			_ = c.conn.SetReadDeadline(time.Now().Add(wait + grace))
		case answer.Problem != "":
			c.disconnect()
			return reply{}, errors.New(answer.Problem)
		case answer.Ended != "":
			return c.lost(r, batch.Crash, "the Python process ended: "+answer.Ended, stack.String()), nil
		default:
			return answer, nil
		}
	}
}

// lost gives up on the worker, and asks the next one where in the author's code its last stack points.
func (c *client) lost(r request, kind, message, stack string) reply {
	c.disconnect()
	f := &failure{Kind: kind, Message: message}
	if r.op != "locate" && strings.TrimSpace(stack) != "" {
		if answer, err := c.exchange(request{op: "locate", arguments: arguments{"stack": stack}}); err == nil {
			_ = json.Unmarshal(answer.Result, &f.place) // without it the error has no line
		}
	}
	return reply{Error: f}
}

// show passes on a line that an author printed.
func (c *client) show(printed *failure) {
	where := "Python"
	if printed.File != "" {
		where = printed.String()
	}
	fmt.Fprintf(c.notices, "print at %s: %s\n", where, textfile.OneLine(printed.Message))
}

// worker returns the number of the present worker.
func (c *client) worker() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.workers
}
