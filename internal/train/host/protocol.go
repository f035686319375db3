package host

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/play"
)

// WorkerKind is the name under which the worker command must call Serve.
const WorkerKind = "episodes"

// hello is the first line that a worker reads.
type hello struct {
	Case    play.Case
	Timeout time.Duration
	Model   bool // the parent can ask a model judge
	Script  bool // give each step's lines of script
}

// order is every later line. A worker obeys orders one at a time, and answers each, in order, unless it says Forget.
type order struct {
	Episode uint64
	// Open starts the episode, in place of any that has its number.
	Open   *opening `json:",omitempty"`
	Move   *move    `json:",omitempty"`
	Forget bool     `json:",omitempty"`
	// Careful makes the worker send all earlier replies first, so that a crash can be traced to this order.
	Careful bool `json:",omitempty"`
}

// opening is a task, and the moves to make in it again if its episode comes from another worker.
type opening struct {
	Seed  int64
	Task  int
	Moves []move `json:",omitempty"`
	// Checksum is that of the last step that the client was given, or 0 for a new episode.
	Checksum uint32 `json:",omitempty"`
}

// move is an action, with the model judge's reply if that was needed. The two decide the step.
type move struct {
	// Action is JSON inside a string. As a part of the order, one that is nested deeply would make the whole order unreadable.
	Action string
	Ruling *string `json:",omitempty"`
}

// reply is the head of a line from a worker. The step follows it as JSON, which the parent hands on unread.
type reply struct {
	Done    bool      `json:",omitempty"`
	Problem *Problem  `json:",omitempty"`
	Ask     *question `json:",omitempty"` // the move is not made until it comes with a Ruling
	Notices []string  `json:",omitempty"`
	Script  []string  `json:",omitempty"`

	// These three are about the oldest order that has no reply. Only an Incident answers it.
	Beat     bool            `json:",omitempty"`
	Slow     bool            `json:",omitempty"`
	Incident *batch.Incident `json:",omitempty"`
}

// question is what to ask the model judge.
type question struct{ System, Text string }

// JSON holds no control characters, so these mark a reply off from whatever an author's logger writes to the same stream.
const (
	replyMark = '\x1e'
	stepMark  = '\x1f'
)

func appendReply(line []byte, r reply, step []byte) []byte {
	head, _ := json.Marshal(r) // it is plain data
	line = append(line, replyMark)
	line = append(line, head...)
	line = append(line, stepMark)
	line = append(line, step...)
	return append(line, '\n')
}

// parseReply takes a line apart. stray is whatever on it is no reply.
func parseReply(line []byte) (r *reply, step, stray []byte) {
	start := bytes.LastIndexByte(line, replyMark)
	head, step, marked := bytes.Cut(line[start+1:], []byte{stepMark})
	r = new(reply)
	if start < 0 || !marked || string(head) != "{}" && json.Unmarshal(head, r) != nil {
		return nil, nil, line
	}
	return r, bytes.TrimSuffix(step, []byte("\n")), line[:start]
}
