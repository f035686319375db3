//go:build display

package viewer_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The parts of the 900x630 window that a 1000x700 screen gets.
var (
	scene  = image.Rect(0, 64, 660, 562)
	corner = image.Rect(12, 100, 300, 120) // where the picked body's card is
	reward = image.Rect(660, 0, 900, 64)
	side   = image.Rect(660, 64, 900, 562)
)

func isWhite(r, g, b int) bool  { return r > 140 && g > 140 && b >= r-4 }
func isPurple(r, g, b int) bool { return r > g+30 && b > g+40 }
func isGreen(r, g, b int) bool  { return g > 180 && r < 100 && b < 170 }
func isAmber(r, g, b int) bool  { return r > 220 && g > 150 && b < 90 }
func isRed(r, g, b int) bool    { return r > 220 && g < 120 && b < 120 }
func isPanel(r, g, b int) bool  { return r < 30 && g < 34 && b < 42 }

func (p picture) arm() blob { return p.find(scene, isWhite) }

// cap is the top of the button sw4, the only purple thing.
func (p picture) cap() blob { return p.find(scene, isPurple) }

func (p picture) pending() bool { return p.find(reward, isAmber).count > 20 }
func (p picture) won() bool     { return p.find(reward, isGreen).count > 20 }

func apart(a, b image.Point, pixels int) bool {
	d := a.Sub(b)
	return d.X*d.X+d.Y*d.Y > pixels*pixels
}

func TestAPressAtThePromptMovesTheArmAndTheCap(t *testing.T) {
	d := newDesktop(t)
	d.start("my_buttons.FirstTask -n 1 --button sw4")
	d.focus()
	d.xdotool("key minus minus g l")
	before := d.sees("the scene with no goal region", func(p picture) bool {
		return p.pending() && p.cap().count > 50 && p.find(p.cap().box.Inset(-12), isAmber).count == 0
	})

	d.enter(`press_button(id="sw4")`)
	d.prints("FINISHED TASK")
	var poses []image.Point
	after := d.sees("the reward", func(p picture) bool {
		if at := p.arm().centre; !slices.ContainsFunc(poses, func(seen image.Point) bool { return !apart(seen, at, 8) }) {
			poses = append(poses, at)
		}
		return p.won()
	})
	if len(poses) < 3 {
		t.Errorf("after the prompt had answered, the arm was seen only at %v", poses)
	}
	if up, down := before.cap(), after.cap(); down.box.Min.Y < up.box.Min.Y+3 || down.count < up.count/2 {
		t.Errorf("the cap went from %v to %v", up, down)
	}

	d.xdotool("key Home")
	d.sees("the start again", func(p picture) bool { return p.pending() && !apart(p.arm().centre, before.arm().centre, 3) })
	d.xdotool("mousemove 300 611 mousedown 1")
	d.sees("the middle of the call", func(p picture) bool { return !p.pending() && !p.won() })
	d.xdotool("mousemove 895 611 mouseup 1")
	d.sees("the end, by scrubbing", picture.won)
	d.xdotool("sleep 0.5 key Left")
	d.sees("the frame before the end", func(p picture) bool { return !p.won() })
	d.enter("exit")
	d.exitsWith(0)
}

func TestTheMouseMovesTheCameraAndPicks(t *testing.T) {
	d := newDesktop(t)
	d.start("my_buttons.FirstTask -n 4")
	d.focus()
	d.sees("a grid", func(p picture) bool { return p.cap().box.Dx() > 300 && p.cap().box.Dy() > 200 })
	d.xdotool("mousemove 600 350 click 1")
	home := d.sees("one environment", func(p picture) bool { return p.cap().count > 50 && p.cap().box.Dx() < 60 }).cap()

	for _, move := range []struct {
		name, begin, repeat, end string
		holds                    func(blob) bool
	}{
		{"an orbit", "mousedown 1", "mousemove_relative -- -8 0", "mouseup 1", func(b blob) bool { return b.centre.X < home.centre.X-20 }},
		{"a pan", "mousedown 3", "mousemove_relative -- 0 -12", "mouseup 3", func(b blob) bool { return b.centre.Y < home.centre.Y-40 }},
		{"a zoom", "", "click 5", "", func(b blob) bool { return b.count < home.count*2/3 }},
	} {
		d.xdotool("mousemove 300 300 %s", move.begin)
		// The window polls the mouse, so a gesture goes on until it shows, however slow the machine is.
		d.sees(move.name, func(p picture) bool {
			d.xdotool("%s", move.repeat)
			return p.cap().count > 0 && move.holds(p.cap())
		})
		d.sees("the view reset", func(p picture) bool {
			d.xdotool("%s key r", move.end)
			return !apart(p.cap().centre, home.centre, 2)
		})
	}

	carded := func(p picture) bool { return p.find(corner, isPanel).count > corner.Dx()*corner.Dy()/2 }
	d.xdotool("mousemove %d %d click 1", home.centre.X, home.centre.Y)
	d.sees("the picked body's card", carded)
	d.xdotool("key Escape")
	d.sees("no card", func(p picture) bool { return !carded(p) })
	d.xdotool("key question")
	d.sees("the keys over a dimmed scene", func(p picture) bool { return !p.pending() })
	d.xdotool("key Escape")
	d.xdotool("windowsize %s 700 500", d.window)
	d.sees("the reward in the corner of a smaller window", func(p picture) bool {
		return p.Bounds().Dx() == 700 && p.find(image.Rect(600, 0, 700, 64), isAmber).count > 20 && p.cap().count > 20
	})
}

func TestClosingTheWindowKeepsThePrompt(t *testing.T) {
	d := newDesktop(t)
	d.start("my_buttons.FirstTask")
	d.focus()
	d.sees("the scene", picture.pending)
	d.xdotool("key ctrl+w")
	d.until("the window close", func() bool { return !d.findWindow() })
	d.enter(`press_button(id="sw0")`)
	d.prints("FINISHED TASK")
	d.enter("exit")
	d.exitsWith(0)
}

func TestAReplayStaysOpenAtTheFailingStep(t *testing.T) {
	d := newDesktop(t)
	script := "press_button(id=\"sw1\")\nexpect reward 1\npress_button(id=\"sw0\")\n"
	if err := os.WriteFile(filepath.Join(d.dir, "run.txt"), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	d.start("my_buttons.FirstTask -n 1 --script run.txt --view")
	d.prints("run.txt:2: expect reward 1")
	d.prints("stays open")
	d.focus()
	d.sees("the failure", func(p picture) bool { return p.pending() && p.find(side, isRed).count > 50 })
	d.enter("\x03") // Ctrl-C
	d.exitsWith(1)
}

func TestATerminalWithNoWindow(t *testing.T) {
	for name, c := range map[string]struct {
		display, flag string
		notices       int
	}{"unset": {"", "", 1}, "broken": {"no-display", "", 1}, "headless": {"", "--headless", 0}} {
		t.Run(name, func(t *testing.T) {
			d := &desktop{T: t, dir: t.TempDir(), display: c.display}
			d.start("my_buttons.FirstTask " + c.flag)
			d.prints("Type a call")
			d.enter(`press_button(id="sw0")`)
			d.prints("FINISHED TASK")
			d.enter("exit")
			if d.exitsWith(0); strings.Count(d.terminal(), "notice:") != c.notices {
				t.Errorf("want %d notices:\n%s", c.notices, d.terminal())
			}
		})
	}
}
