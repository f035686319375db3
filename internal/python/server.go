package python

import (
	"bufio"
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

//go:embed bootstrap.py
var bootstrap string

//go:embed scenarios_bridge/*.py scenarios_bridge/world/*.py
var bridge embed.FS

// tested are the versions of MAGMA's packages that the bridge is tested with. It uses some of their private names.
var tested = map[string]string{"magma-core": "2.0.1", "magma-scenarios": "2.1.1"}

// startTimeout is how long an interpreter may take to say hello, which it does before it imports anything large.
const startTimeout = time.Minute

// hello is the first line that the server writes.
type hello struct {
	Problem  string            `json:"problem,omitempty"`
	Address  string            `json:"address"` // of its Unix socket
	Versions map[string]string `json:"versions"`
}

// server is the Python process that forks workers.
type server struct {
	hello
	// The rest is nil for a server that this process's parent started.
	process *exec.Cmd
	input   io.Closer // the server ends, with all its workers, when this is closed or this process dies
}

// startServer runs the bridge under an interpreter, with a fixed seed for the order of Python's sets.
func startServer(ctx context.Context, interpreter string, hashSeed int, notices io.Writer) (*server, error) {
	if info, err := os.Stat(interpreter); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder: name the interpreter in it, such as %s/bin/python", interpreter, strings.TrimRight(interpreter, "/"))
	}
	cmd := exec.Command(interpreter, "-c", bootstrap)
	if err := detach(cmd); err != nil {
		return nil, err
	}
	stderr := &heldOutput{to: notices}
	cmd.Env = append(os.Environ(), fmt.Sprint("PYTHONHASHSEED=", hashSeed), "PYTHONUNBUFFERED=1")
	cmd.Stderr = stderr
	cmd.WaitDelay = time.Second
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("the interpreter %s cannot be run: %w", interpreter, rootCause(err))
	}
	s := &server{process: cmd, input: input}
	limited, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	defer context.AfterFunc(limited, func() { killGroup(cmd) })()
	go func() { _ = json.NewEncoder(input).Encode(sources()) }() // a program that does not read it fails to say hello
	s.hello = readHello(output)
	if s.Address != "" {
		stderr.release()
		return s, nil
	}
	s.stop()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if s.Problem != "" {
		return nil, fmt.Errorf("the interpreter %s %s", interpreter, s.Problem)
	}
	return nil, fmt.Errorf("%s is not a working Python 3 interpreter (%s)", interpreter, stderr.lastLine("it said nothing"))
}

func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// sources returns the text of each of the bridge's files, by its path.
func sources() map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(bridge, ".", func(path string, _ fs.DirEntry, _ error) error {
		if data, err := bridge.ReadFile(path); err == nil {
			files[path] = string(data)
		}
		return nil
	})
	return files
}

// readHello skips whatever the interpreter prints as it starts. It returns the zero hello if none comes.
func readHello(output io.Reader) hello {
	const mostBytes = 1 << 20
	for lines := bufio.NewScanner(io.LimitReader(output, mostBytes)); lines.Scan(); {
		var h hello
		if json.Unmarshal(lines.Bytes(), &h) == nil && h.Address+h.Problem != "" {
			return h
		}
	}
	return hello{}
}

// stop ends a server that this process started, and waits until it has gone.
func (s *server) stop() {
	if s.process == nil {
		return
	}
	_ = s.input.Close()
	// The server removes its socket and ends of itself. Only a program that is not our server has to be killed.
	late := time.AfterFunc(2*time.Second, func() { killGroup(s.process) })
	defer late.Stop()
	_ = s.process.Wait()
}

// untested returns a sentence on the versions of MAGMA that differ from the tested ones, or "".
func (s *server) untested() string {
	var have, want []string
	for _, name := range []string{"magma-core", "magma-scenarios"} {
		if s.Versions[name] != tested[name] {
			have = append(have, name+" "+s.Versions[name])
			want = append(want, name+" "+tested[name])
		}
	}
	if len(have) == 0 {
		return ""
	}
	return fmt.Sprintf("this interpreter has %s, which is untested: only %s is known to work", strings.Join(have, " and "), strings.Join(want, " with "))
}

// heldOutput keeps what a program writes until it has proved to be our server, and from then on passes it along.
type heldOutput struct {
	mu       sync.Mutex
	to       io.Writer
	held     bytes.Buffer
	released bool
}

func (h *heldOutput) Write(data []byte) (int, error) {
	const mostHeld = 1 << 16
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.released {
		_, _ = h.to.Write(data)
	} else if h.held.Len() < mostHeld {
		h.held.Write(data)
	}
	return len(data), nil
}

func (h *heldOutput) release() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.released = true
	_, _ = h.held.WriteTo(h.to)
}

func (h *heldOutput) lastLine(otherwise string) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	text := strings.TrimSpace(h.held.String())
	if text == "" {
		return otherwise
	}
	return fmt.Sprintf("it said %.200q", text[strings.LastIndexByte(text, '\n')+1:])
}
