package screen

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scenarios/scenarios/internal/draw/render"
	"github.com/scenarios/scenarios/internal/record"
)

func TestAStillScreenIsDrawnSmoothlyOnceAndThenNotAtAll(t *testing.T) {
	s := opened(sorting(t, 1, 1))
	s.Resize(640, 400, 2)
	if s.Draw(); s.tiles[0].picture.Color.Rect.Dx() != int(s.scene.W) {
		t.Errorf("a moving picture is %v, not one pixel to a unit", s.tiles[0].picture.Color.Rect)
	}
	s.wait(time.Second)
	if s.Draw() == nil || s.tiles[0].quality != render.Smooth || s.tiles[0].picture.Color.Rect.Dx() != 2*int(s.scene.W) {
		t.Errorf("a still picture is %v, not smooth at the screen's density", s.tiles[0].picture.Color.Rect)
	}
	s.wait(time.Second)
	if s.Point(Pointer{X: 100, Y: 100}); s.Draw() != nil {
		t.Error("an idle screen was drawn again")
	}
}

func TestPlayback(t *testing.T) {
	s := opened(sorting(t, 1, 1))
	pick, put := s.marks[1], s.marks[2]
	for i, step := range []struct {
		do   Action
		wait time.Duration
		want int
	}{
		{FrameOn, time.Second, 1},
		{PlayOrPause, 250 * time.Millisecond, 6},
		{Faster, 250 * time.Millisecond, 16},
		{PlayOrPause, time.Second, 16},
		{FrameBack, 0, 15},
		{CallOn, 0, pick.Last},
		{CallOn, 0, put.Last},
		{FrameOn, 0, put.Last},
		{PlayOrPause, 0, put.First},
		{Slower, time.Minute, put.Last},
		{CallBack, 0, pick.Last},
		{ToStart, 0, 0},
		{CallBack, 0, 0},
		{ToEnd, 0, put.Last},
	} {
		s.Do(step.do)
		if s.wait(step.wait); s.frame != step.want {
			t.Fatalf("step %d ends at frame %d, want %d", i, s.frame, step.want)
		}
	}
}

func TestANewCallPlaysAndAFailingStepHolds(t *testing.T) {
	timeline := sorting(t, 1, 1)
	s := opened(timeline)
	timeline.Add(*s.marks[1])
	if s.Advance(0); s.frame != s.marks[3].First || !s.playing() {
		t.Errorf("a new call left the screen at frame %d", s.frame)
	}
	timeline.Flag("line 4: expected reward 1")
	s.Advance(0)
	timeline.Add(*s.marks[2])
	if s.wait(time.Minute); s.frame != s.marks[3].Last || s.problem() == "" {
		t.Errorf("the screen is at frame %d, and not at the failing step", s.frame)
	}
}

func TestScrubbingReachesEveryFrame(t *testing.T) {
	s := opened(sorting(t, 1, 1))
	for frame := s.last(); frame >= 0; frame-- {
		if s.Point(Pointer{X: s.xOf(frame) - 0.1, Y: s.ruler().Y, Down: true}); s.frame != frame {
			t.Fatalf("scrubbed to frame %d, want %d", s.frame, frame)
		}
	}
}

func TestClicksFocusAnEnvironmentAndThenPickABody(t *testing.T) {
	s := opened(sorting(t, 16, 1))
	box := s.tiles[6].box
	if s.clickAt(box.X+20, box.Y+40); len(s.shown()) != 1 || s.track().Env != 6 {
		t.Fatalf("%d tiles, with the panels of environment %d", len(s.shown()), s.track().Env)
	}
	cube, _ := s.tiles[0].shot.world.Body("cube_0")
	x, y, _ := s.tiles[0].project(cube.Center())
	s.clickAt(x, y)
	for i, want := range []string{"rests on the table", "held by panda", "rests on tray"} {
		world, _, _ := s.marks[i].Tracks[6].At(math.MaxInt)
		if facts := Facts(world, s.picked); !slices.Contains(facts, want) {
			t.Errorf("%q is described as %q, want %q", s.picked, facts, want)
		}
	}
	s.Do(Back)
	if s.Do(Back); s.picked != "" || len(s.shown()) != 16 {
		t.Errorf("going back twice leaves %q picked and %d tiles", s.picked, len(s.shown()))
	}
}

func TestPanningKeepsTheTargetUnderThePointer(t *testing.T) {
	s := opened(sorting(t, 1, 1))
	home := s.view()
	s.Point(Pointer{X: 200, Y: 200, Down: true, Pan: true})
	s.Point(Pointer{X: 260, Y: 170})
	s.Draw()
	x, y, _ := s.tiles[0].picture.Project(home.Target)
	if math.Hypot(x-s.scene.W/2-60, y-s.scene.H/2+30) > 0.5 || s.picked != "" {
		t.Errorf("the target moved to %.1f, %.1f, and %q was picked", x, y, s.picked)
	}
	if s.Do(ResetView); s.view() != home {
		t.Errorf("the view was reset to %v, not %v", s.view(), home)
	}
}

func TestLabelsNeverPileUpAndGoalsComeFirst(t *testing.T) {
	s := opened(sorting(t, 1, 12))
	for range 12 {
		s.look(s.view().Turn(0.13, 0))
		s.Draw()
		tile := &s.tiles[0]
		placed := place(tile.labels(s.track().After.Goals, ""), func(string) float64 { return 70 }, tile.box, nil, 99)
		for i, l := range placed {
			if slices.ContainsFunc(placed[:i], func(o label) bool { return o.box.Overlaps(l.box) }) {
				t.Errorf("the label of %s lies on another", l.name)
			}
		}
		if len(placed) < 5 || !slices.ContainsFunc(placed, func(l label) bool { return l.name == "cube_0" }) {
			t.Errorf("only %v are labelled", placed)
		}
	}
}

func TestTheLastFrameOfAGIFIsTheScreenshot(t *testing.T) {
	whole, timeline := sorting(t, 1, 1), &record.Timeline{}
	for _, m := range whole.Marks() { // the outcomes alone, to be quick
		track := &record.Track{}
		world, status, _ := m.Tracks[0].At(math.MaxInt)
		track.End(world, status)
		timeline.Add(record.Mark{Tracks: []*record.Track{track}})
	}
	written := func(write func(path string) error) *bytes.Reader {
		path := filepath.Join(t.TempDir(), "picture")
		if err := write(path); err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(path)
		return bytes.NewReader(data)
	}
	still, err := png.Decode(written(func(path string) error { return WritePNG(path, timeline, image.Pt(640, 400), Camera{}) }))
	if err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(written(func(path string) error { return WriteGIF(t.Context(), path, timeline, image.Pt(640, 400)) }))
	if err != nil || len(film.Image) != 3 {
		t.Fatalf("film %v, error %v", film, err)
	}
	played := image.NewRGBA(still.Bounds())
	for i, frame := range film.Image {
		draw.Draw(played, frame.Rect, frame, frame.Rect.Min, draw.Over)
		wrong := 0
		for j, v := range still.(*image.RGBA).Pix {
			if math.Abs(float64(v)-float64(played.Pix[j])) > 40 {
				wrong++
			}
		}
		if last := i == len(film.Image)-1; last != (wrong < 200) {
			t.Errorf("frame %d differs from the screenshot in %d bytes", i, wrong)
		}
	}
}

func TestALongRunMakesABoundedFilm(t *testing.T) {
	for _, calls := range []int{1, 40, 2000} {
		timeline := sorting(t, 1, 1)
		for range calls {
			timeline.Add(*timeline.Marks()[1])
		}
		s := opened(timeline)
		if frames := s.storyboard(); len(frames) > maxGIFFrames || frames[0] != s.first() || frames[len(frames)-1] != s.last() {
			t.Errorf("%d calls: %d frames, from %d to %d", calls, len(frames), frames[0], frames[len(frames)-1])
		}
	}
}

func TestParseSize(t *testing.T) {
	if size, err := ParseSize("800X600"); err != nil || size != image.Pt(800, 600) {
		t.Errorf("got %v, %v", size, err)
	}
	for text, want := range map[string]string{"": "not a size", "800": "not a size", "800x600x2": "not a size", "10x10": "not between", "99999x600": "not between"} {
		if _, err := ParseSize(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}
