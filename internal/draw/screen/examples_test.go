package screen_test

import (
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/scenarios/scenarios/internal/draw/render"
	"github.com/scenarios/scenarios/internal/draw/screen"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/script"
	"github.com/scenarios/scenarios/internal/record"
	"github.com/scenarios/scenarios/scenario"

	_ "github.com/scenarios/scenarios/examples/all"
)

// busiest is the example with the most to draw: two mobile arms, four tables and sixteen things.
const busiest = "hall_sorting.SortTypesByHall"

// run plays a script, and returns what it printed.
func run(tb testing.TB, timeline *record.Timeline, component string, envs int, lines string) string {
	tb.Helper()
	var out strings.Builder
	session := script.New(script.Options{Out: &out, Notices: &out, Timeline: timeline, Open: func(c *play.Case) (*play.Game, error) { return play.Open(*c) }})
	header := fmt.Sprintf(`case {"version": 1, "component": %q, "environments": %d}`, component, envs)
	if err := session.RunText("script", header+"\n"+lines); err != nil {
		fmt.Fprint(&out, err)
	}
	if session.Game() == nil {
		tb.Fatal(out.String())
	}
	return out.String()
}

func recorded(tb testing.TB, component string, envs int, lines string) *record.Timeline {
	tb.Helper()
	timeline := &record.Timeline{}
	run(tb, timeline, component, envs, lines)
	return timeline
}

func TestWatchingChangesNothingAndEveryCallCanBeDrawn(t *testing.T) {
	const lines = "solve stage\nundo\nsolve"
	for _, component := range []string{
		busiest, "bi_robot_sorting.PrepareRecipe", "color_sorting.CrossColorPreset", "laundry.LaundryFromDetergentPreset",
		"make_coffee.ConstrainedPreset", "press_button.ButtonPressOrdered", "warehouse_sorting.InterruptPreset",
	} {
		timeline := &record.Timeline{}
		printed := run(t, timeline, component, 1, lines)
		if unwatched := run(t, nil, component, 1, lines); printed != unwatched {
			t.Errorf("%s printed\n%s\nwhen watched, and else\n%s", component, printed, unwatched)
		}
		marks := timeline.Marks()
		if calls := strings.Count(printed, "\n> "); len(marks) != calls+2 || !marks[len(marks)-1].Tracks[0].After.Finished {
			t.Errorf("%s has %d marks for its start, an undo and %d calls", component, len(marks), calls)
		}
		s := screen.New(timeline)
		s.Resize(screen.MinWidth, screen.MinHeight, 1)
		s.Advance(0)
		for _, action := range []screen.Action{screen.CallOn, screen.FrameBack, screen.ToEnd, screen.ToggleHelp} {
			if s.Do(action); s.Draw() == nil {
				t.Errorf("%s was not drawn after action %d", component, action)
			}
		}
	}
}

func TestAPassedStageIsSeenBeforeItsSceneIsReset(t *testing.T) {
	track := recorded(t, "my_buttons.ButtonSequence", 1, `press_button(id="sw0")`).Marks()[1].Tracks[0]
	last := len(track.Frames()) - 1
	world, passed, running := track.At(last - 1)
	if button, _ := world.Body("sw0"); running || button.JointValue == 0 || passed.Stage != 0 || passed.Goals[0].Verdict != record.Met || passed.Calls != 1 {
		t.Errorf("before the reset sw0 is at %v, with %+v", button.JointValue, passed)
	}
	if _, next, _ := track.At(last); next.Stage != 1 || !next.Advanced || next.Goals[0].Verdict != record.Pending {
		t.Errorf("after it: %+v", next)
	}
}

func TestPastSixteenEnvironmentsTheSelectedAreShown(t *testing.T) {
	for envs, want := range map[int]int{16: 16, 17: 2} {
		marks := recorded(t, "my_buttons.FirstTask", envs, "select 3,15\nsolve\nexpect reward 0").Marks()
		call := marks[len(marks)-1]
		if len(marks[0].Tracks) != 16 || len(call.Tracks) != want || call.Lead != 3 || !strings.HasPrefix(call.Problem, "script:4: expect reward 0") {
			t.Errorf("%d environments: %+v", envs, call)
		}
		for _, track := range call.Tracks {
			if called := track.Env == 3 || track.Env == 15; called != (len(track.Frames()) > 1) || called != track.After.Finished {
				t.Errorf("environment %d has %d frames, and %+v", track.Env, len(track.Frames()), track.After)
			}
		}
	}
}

func TestAPanicIsMarkedAfterTheMotionThatLedToIt(t *testing.T) {
	timeline := &record.Timeline{}
	session := script.New(script.Options{Out: io.Discard, Notices: io.Discard, Timeline: timeline, Open: func(*play.Case) (*play.Game, error) {
		game, err := play.Open(play.Case{Version: 1, Component: "my_buttons.FirstTask", Envs: 2, MaxStages: 15, Planner: "built-in"})
		if err == nil {
			game.Task.Stages[0].Goals[0].Judge = func(scenario.View) scenario.Verdict { panic("a broken goal") }
		}
		return game, err
	}})
	err := session.RunText("script", `press_button(id="sw0")`)
	marks := timeline.Marks()
	if len(marks) != 2 || err == nil {
		t.Fatalf("%d marks, and the error %v", len(marks), err)
	}
	if call := marks[1]; call.Last-call.First < 10 || call.Tracks[0].OK || !strings.Contains(call.Problem, "a broken goal") {
		t.Errorf("error %v, and the mark %+v", err, call)
	}
	if err := screen.WritePNG(filepath.Join(t.TempDir(), "panic.png"), timeline, image.Pt(640, 400), screen.Camera{}); err != nil {
		t.Error(err)
	}
}

// BenchmarkScene renders the busiest example over all of 1280x800.
func BenchmarkScene(b *testing.B) {
	world := recorded(b, busiest, 1, "").Marks()[0].Tracks[0].Frames()[0]
	orbit := render.Overview(world.Snapshot, 1.6)
	for quality, name := range []string{render.Draft: "moving", render.Smooth: "still"} {
		b.Run(name, func(b *testing.B) {
			var r render.Renderer
			for camera := orbit.Camera(1.6); b.Loop(); {
				r.Render(render.Frame(world, orbit.Distance/camera.Focal(1280)), camera, 1280, 800, render.Quality(quality))
			}
		})
	}
}

// BenchmarkWindow draws a 1280x800 window on the busiest example, with its labels and panels, frame after frame.
func BenchmarkWindow(b *testing.B) {
	for _, c := range []struct {
		name  string
		envs  int
		pause time.Duration
	}{{"moving", 1, 0}, {"still", 1, time.Second}, {"moving16", 16, 0}} {
		b.Run(c.name, func(b *testing.B) {
			s := screen.New(recorded(b, busiest, c.envs, "solve stage"))
			s.Advance(0)
			for i := 0; b.Loop(); i++ {
				if s.Do(screen.FrameOn); i%200 == 199 {
					s.Do(screen.ToStart)
				}
				s.Advance(c.pause)
				s.Draw()
			}
		})
	}
}
