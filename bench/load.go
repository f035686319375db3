package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"
)

// solution is the messages that win one task: a reset, and then the steps.
type solution [][]byte

// solutions reads the solutions of a component's first tasks from its export.
func (b *bench) solutions(component string) ([]solution, error) {
	if _, err := timed(b.command(b.ours, "export", component, "--count", "200", "--out", "solutions.jsonl"), "Exported 200 of 200"); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(filepath.Join(b.scratch, "solutions.jsonl"))
	if err != nil {
		return nil, err
	}
	var all []solution
	for line := range bytes.Lines(data) {
		var dialogue struct {
			Messages []struct {
				Role, Content string
				Calls         []struct {
					Function struct {
						Name      string
						Arguments json.RawMessage
					}
				} `json:"tool_calls"`
			}
		}
		if err := json.Unmarshal(line, &dialogue); err != nil {
			return nil, err
		}
		s := solution{fmt.Appendf(nil, `{"type":"reset","data":{"task":%d}}`, len(all))}
		for _, m := range dialogue.Messages {
			var calls []string
			for _, call := range m.Calls {
				calls = append(calls, fmt.Sprintf(`{"tool":%q,"arguments":%s}`, call.Function.Name, call.Function.Arguments))
			}
			words, _ := json.Marshal(m.Content) // it is a string
			if m.Role == "assistant" {
				s = append(s, fmt.Appendf(nil, `{"type":"step","data":{"calls":[%s],"say":%s}}`, strings.Join(calls, ","), words))
			}
		}
		all = append(all, s)
	}
	return all, nil
}

// startServer starts a server that prints its address as its first line.
func startServer(cmd *exec.Cmd) (url string, stop func(), err error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", nil, err
	}
	stop = func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait() // it ends by that signal
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		stop()
		return "", nil, fmt.Errorf("%.200s printed no address: %w", cmd, err)
	}
	return strings.TrimSpace(line), stop, nil
}

// client is one connection to an OpenEnv server. It does as little as it can, since it shares the processors with the server.
type client struct {
	socket *websocket.Conn
	reply  bytes.Buffer
}

func dial(ctx context.Context, url string) (*client, error) {
	socket, _, err := websocket.Dial(ctx, url+"/ws", nil)
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(-1)
	return &client{socket: socket}, nil
}

func (c *client) close() { _ = c.socket.CloseNow() }

// play sends each message and waits for its observation. It reports whether the last one says that the task is won.
func (c *client) play(messages [][]byte) (won bool, err error) {
	for _, message := range messages {
		if err := c.socket.Write(context.Background(), websocket.MessageText, message); err != nil {
			return false, err
		}
		_, reader, err := c.socket.Reader(context.Background())
		if err != nil {
			return false, err
		}
		c.reply.Reset()
		if _, err := c.reply.ReadFrom(reader); err != nil {
			return false, err
		}
		if !bytes.HasPrefix(c.reply.Bytes(), []byte(`{"type":"observation"`)) {
			return false, fmt.Errorf("%s was answered with %.500s", message, &c.reply)
		}
	}
	return bytes.Contains(c.reply.Bytes(), []byte(`"success":true`)), nil
}

// stepRate has the clients play whole episodes for a period, and returns the steps a second. Resets take time and are not counted.
func stepRate(ctx context.Context, url string, solutions []solution, period time.Duration, mustWin bool) (float64, error) {
	var all []*client
	for range clients {
		c, err := dial(ctx, url)
		if err != nil {
			return 0, err
		}
		defer c.close()
		if _, err := c.play(solutions[0][:1]); err != nil {
			return 0, err
		}
		all = append(all, c)
	}
	var steps, next atomic.Int64
	var group errgroup.Group
	start := time.Now()
	for _, c := range all {
		group.Go(func() error {
			for time.Since(start) < period && ctx.Err() == nil {
				s := solutions[next.Add(1)%int64(len(solutions))]
				won, err := c.play(s)
				if err != nil {
					return err
				}
				if mustWin && !won {
					return fmt.Errorf("a solution did not win: %.500s", &c.reply)
				}
				steps.Add(int64(len(s) - 1))
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	return float64(steps.Load()) / time.Since(start).Seconds(), err
}
