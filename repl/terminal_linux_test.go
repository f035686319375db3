package repl_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/scenarios/scenarios/repl"
)

// TestMain runs a prompt in place of the tests when a test starts this binary on a terminal.
func TestMain(m *testing.M) {
	if os.Getenv("REPL_TEST_PROMPT") == "" {
		os.Exit(m.Run())
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	err := repl.Prompt{
		Exec: func(line string) (bool, error) {
			if line == "typo" {
				return false, errors.New("no such word")
			}
			fmt.Printf("got <%s>\n", line)
			return line == "quit", nil
		},
		Complete: func(text string) (string, []string) { return text, []string{"press(", "x"} },
	}.Run(ctx)
	stop()
	fmt.Println("ended:", err)
	os.Exit(0)
}

type terminal struct {
	*testing.T
	keys, tty *os.File
	cmd       *exec.Cmd
	seen      []byte
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// open starts the prompt on a new pseudo-terminal, and waits for it.
func open(t *testing.T, cache string, stdout *bytes.Buffer) *terminal {
	fd := must(unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0))
	must(0, errors.Join(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0), unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80})))
	tty := must(os.OpenFile(fmt.Sprint("/dev/pts/", must(unix.IoctlGetInt(fd, unix.TIOCGPTN))), os.O_RDWR|unix.O_NOCTTY, 0))
	term := &terminal{T: t, keys: os.NewFile(uintptr(fd), "keys"), tty: tty, cmd: exec.CommandContext(t.Context(), os.Args[0])}
	term.cmd.Env = append(os.Environ(), "REPL_TEST_PROMPT=1", "XDG_CACHE_HOME="+cache, "GORACE=atexit_sleep_ms=0")
	if term.cmd.Stdin, term.cmd.Stdout, term.cmd.Stderr = tty, tty, tty; stdout != nil {
		term.cmd.Stdout = stdout
	}
	must(0, errors.Join(term.keys.SetDeadline(time.Now().Add(30*time.Second)), term.cmd.Start()))
	t.Cleanup(func() { must(0, errors.Join(term.keys.Close(), tty.Close())) })
	term.press("", "> ")
	return term
}

// press types keys, and waits for each piece of output in turn.
func (t *terminal) press(keys string, wants ...string) {
	t.Helper()
	must(t.keys.WriteString(keys))
	for _, want := range wants {
		for chunk := make([]byte, 4096); !bytes.Contains(t.seen, []byte(want)); {
			n, err := t.keys.Read(chunk)
			if t.seen = append(t.seen, chunk[:n]...); err != nil {
				t.Fatalf("after %q, waiting for %q: %v\n%q", keys, want, err, t.seen)
			}
		}
		_, t.seen, _ = bytes.Cut(t.seen, []byte(want))
	}
}

func (t *terminal) leftSane() {
	t.Helper()
	const cooked = unix.ICANON | unix.ECHO
	if err := t.cmd.Wait(); err != nil || must(unix.IoctlGetTermios(int(t.tty.Fd()), unix.TCGETS)).Lflag&cooked != cooked {
		t.Errorf("it ended with %v, or left the terminal raw", err)
	}
}

func TestEditingAndHistoryAcrossRuns(t *testing.T) {
	cache := t.TempDir()
	term := open(t, cache, nil)
	term.press("typo\r", "error: no such word", "> ")
	term.press("dropped\x03", "^C", "> ")
	term.press("pr\t)\r", "got <press()>", "> ")
	term.press("\x04", "ended: <nil>")
	term.leftSane()

	term = open(t, cache, nil)
	term.press("\x1b[A\r", "got <press()>", "> ")
	term.press("\x03", "ended: context canceled")
	term.leftSane()
}

func TestASignalEndsThePromptWithoutAKey(t *testing.T) {
	term := open(t, t.TempDir(), nil)
	term.press("half", "half")
	must(0, term.cmd.Process.Signal(syscall.SIGTERM))
	term.press("", "ended: context canceled")
	term.leftSane()
}

func TestTypingStaysOutOfRedirectedOutput(t *testing.T) {
	var stdout bytes.Buffer
	term := open(t, t.TempDir(), &stdout)
	term.press("quit\r", "quit")
	if term.leftSane(); strings.TrimSpace(stdout.String()) != "got <quit>\nended: <nil>" {
		t.Errorf("stdout has %q", stdout.String())
	}
}
