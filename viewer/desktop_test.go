//go:build display

package viewer_test

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/scenarios/scenarios/cli"

	_ "github.com/scenarios/scenarios/examples/buttons"
)

// A process can open one window, so each test runs this binary again as the command.
func TestMain(m *testing.M) {
	if os.Getenv("BE_SCENARIOS") != "" {
		cli.Main()
	}
	os.Exit(m.Run())
}

// desktop is an X server of the test's own, with the command running on a terminal.
type desktop struct {
	*testing.T
	dir, display, window string
	command              *exec.Cmd
	keyboard             io.Writer
}

func newDesktop(t *testing.T) *desktop {
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1000x700x24", "-noreset", "-nolisten", "tcp")
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatalf("the display tests need Xvfb, xdotool, ImageMagick and script: %v", err)
	}
	t.Cleanup(func() { stop(server) })
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return &desktop{T: t, dir: t.TempDir(), display: ":" + strings.TrimSpace(number)}
}

func stop(cmd *exec.Cmd) {
	_ = cmd.Process.Signal(syscall.SIGTERM)
	_ = cmd.Wait()
}

func (d *desktop) exec(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = d.dir, append(os.Environ(), "DISPLAY="+d.display, "XDG_CACHE_HOME="+d.dir, "BE_SCENARIOS=1")
	return cmd
}

// start runs test-tools on a terminal, which script provides.
func (d *desktop) start(args string) {
	self, _ := os.Executable()
	d.command = d.exec("script", "-qefc", fmt.Sprintf("stty cols 200 rows 50; exec %q test-tools %s", self, args), "terminal.txt")
	d.keyboard, _ = d.command.StdinPipe()
	if err := d.command.Start(); err != nil {
		d.Fatal(err)
	}
	d.Cleanup(func() { stop(d.command) })
}

func (d *desktop) terminal() string {
	text, _ := os.ReadFile(filepath.Join(d.dir, "terminal.txt"))
	return string(text)
}

func (d *desktop) until(what string, holds func() bool) {
	d.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("never saw %s; the terminal has:\n%s", what, d.terminal())
		}
	}
}

func (d *desktop) prints(text string) {
	d.Helper()
	d.until(text, func() bool { return strings.Contains(d.terminal(), text) })
}

func (d *desktop) enter(line string) { fmt.Fprint(d.keyboard, line, "\r") }

func (d *desktop) exitsWith(code int) {
	d.Helper()
	d.prints("COMMAND_EXIT_CODE")
	if _ = d.command.Wait(); d.command.ProcessState.ExitCode() != code {
		d.Fatalf("%v, want exit code %d:\n%s", d.command.ProcessState, code, d.terminal())
	}
}

func (d *desktop) findWindow() bool {
	id, _ := d.exec("xdotool", "search", "--onlyvisible", "--name", "scenarios").Output()
	d.window = strings.TrimSpace(string(id))
	return d.window != ""
}

// focus waits for the window, and gives it the keyboard and the corner of the screen.
func (d *desktop) focus() {
	d.until("the window", d.findWindow)
	d.xdotool("windowmove %s 0 0 windowfocus %[1]s mousemove 5 5", d.window)
}

func (d *desktop) xdotool(format string, args ...any) {
	d.Helper()
	if out, err := d.exec("xdotool", strings.Fields(fmt.Sprintf(format, args...))...).CombinedOutput(); err != nil {
		d.Fatalf("xdotool: %v: %s", err, out)
	}
}

// sees waits for a picture of the window that passes a test, and returns it.
func (d *desktop) sees(what string, holds func(picture) bool) (p picture) {
	d.Helper()
	d.until(what, func() bool {
		data, err := d.exec("import", "-silent", "-window", d.window, "-quality", "10", "png24:-").Output()
		if err == nil {
			p.Image, err = png.Decode(bytes.NewReader(data))
		}
		if err != nil {
			d.Fatalf("capture the window: %v\n%s", err, d.terminal())
		}
		return holds(p)
	})
	return p
}

type picture struct{ image.Image }

// blob is the pixels of one kind.
type blob struct {
	count  int
	centre image.Point
	box    image.Rectangle
}

func (p picture) find(within image.Rectangle, is func(r, g, b int) bool) (found blob) {
	within = within.Intersect(p.Bounds())
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if c := color.RGBAModel.Convert(p.At(x, y)).(color.RGBA); is(int(c.R), int(c.G), int(c.B)) {
				found = blob{found.count + 1, found.centre.Add(image.Pt(x, y)), found.box.Union(image.Rect(x, y, x+1, y+1))}
			}
		}
	}
	found.centre = found.centre.Div(max(found.count, 1))
	return found
}
