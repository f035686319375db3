package train_test

import (
	"bufio"
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// patience is far more than anything here takes, so that only a real hang meets it.
const patience = 3 * time.Minute

type server struct {
	t      *testing.T
	url    string
	stderr *sharedBuffer
}

func startServer(t *testing.T, words string, environment ...string) *server {
	t.Helper()
	cmd := command(t, "serve --addr 127.0.0.1:0 --timeout 5m "+words)
	cmd.Env = append(cmd.Environ(), environment...)
	cmd.WaitDelay = time.Second
	s := &server{t: t, stderr: new(sharedBuffer)}
	cmd.Stderr = s.stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended, which kills it
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	s.url = strings.TrimSpace(line)
	if !strings.HasPrefix(s.url, "http://127.0.0.1:") {
		t.Fatalf("the first line is %q\n%s", line, s.stderr)
	}
	return s
}

// awaitLog waits until the server has written text to its standard error.
func (s *server) awaitLog(text string) {
	s.t.Helper()
	for start := time.Now(); !strings.Contains(s.stderr.String(), text); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			s.t.Fatalf("the server did not log %q:\n%s", text, s.stderr)
		}
	}
}

// status returns how the server answers a request for a WebSocket with these headers.
func (s *server) status(host string, header http.Header) int {
	socket, response, err := websocket.Dial(s.t.Context(), s.url+"/ws", &websocket.DialOptions{HTTPHeader: header, Host: host}) //nolint:bodyclose // Dial closes it
	if err == nil {
		_ = socket.CloseNow()
	} else if response == nil {
		s.t.Fatal(err)
	}
	return response.StatusCode
}

type client struct {
	t      *testing.T
	socket *websocket.Conn
}

func (s *server) dial() *client {
	s.t.Helper()
	socket, _, err := websocket.Dial(s.t.Context(), s.url+"/ws", nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		s.t.Fatal(err)
	}
	socket.SetReadLimit(-1)
	s.t.Cleanup(func() { _ = socket.CloseNow() })
	return &client{s.t, socket}
}

// step is the data of an observation or of an error.
type step struct {
	Observation struct {
		Messages, Tools                []object
		Success, Terminated, Truncated bool
		Cause, Error                   string
		StageReward                    int `json:"stage_reward"`
		StagesPassed                   int `json:"stages_passed"`
		Seed, Task                     int
		Answer                         struct{ Outcome, By string }
	}
	Reward        float64
	Done          bool
	Code, Message string
	raw           string
}

func (c *client) write(message string) {
	if err := c.socket.Write(c.t.Context(), websocket.MessageText, []byte(message)); err != nil {
		c.t.Error(err)
	}
}

func (c *client) read() (step, error) {
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	var reply struct{ Data step }
	_, data, err := c.socket.Read(ctx)
	if err == nil {
		err = json.Unmarshal(data, &reply)
	}
	reply.Data.raw = string(data)
	return reply.Data, err
}

func (c *client) exchange(message string) step {
	c.t.Helper()
	c.write(message)
	got, err := c.read()
	if err != nil {
		c.t.Errorf("%.200s: %v", message, err)
	}
	return got
}

func (c *client) send(kind string, data object) step {
	c.t.Helper()
	message, _ := json.Marshal(object{"type": kind, "data": data})
	return c.exchange(string(message))
}

func (c *client) reset(data object) step  { return c.send("reset", data) }
func (c *client) step(action object) step { return c.send("step", action) }

func call(tool, name, value string) object {
	return object{"calls": []object{{"tool": tool, "arguments": object{name: value}}}}
}

// actionOf returns the action for an assistant's message in the openai format.
func actionOf(message object) object {
	var calls []object
	made, _ := message["tool_calls"].([]any)
	for _, c := range made {
		function := c.(object)["function"].(object)
		calls = append(calls, object{"tool": function["name"], "arguments": function["arguments"]})
	}
	return object{"calls": calls, "say": message["content"]}
}
