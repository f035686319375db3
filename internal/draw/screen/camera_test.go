package screen

import (
	"context"
	"errors"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// seenAt draws the screen, and returns where a tile shows the first cube.
func (s *Screen) seenAt(tile int) (x, y float64) {
	s.wait(time.Second)
	s.Draw()
	world, _, _ := s.shown()[tile].At(s.offset())
	cube, _ := world.Body("cube_0")
	x, y, _ = s.tiles[tile].project(cube.Pose().Pos)
	return x, y
}

func TestTheWheelKeepsWhatIsUnderThePointerThere(t *testing.T) {
	for _, envs := range []int{1, 2} {
		s := opened(sorting(t, envs, 1))
		x, y := s.seenAt(envs - 1)
		before := s.view().Distance
		s.Point(Pointer{X: x, Y: y, Wheel: 6})
		nowX, nowY := s.seenAt(envs - 1)
		if drift := math.Hypot(nowX-x, nowY-y); drift > 1 || s.view().Distance > before/2 {
			t.Errorf("%d tiles: the cube drifted %.1f units, and the distance went from %.2f to %.2f", envs, drift, before, s.view().Distance)
		}
	}
}

func TestACameraAtABodyPutsItInTheMiddle(t *testing.T) {
	s := opened(sorting(t, 1, 1))
	if err := s.aim(Camera{At: "cube_0", Zoom: 2}); err != nil {
		t.Fatal(err)
	}
	if x, y := s.seenAt(0); math.Hypot(x-s.scene.X-s.scene.W/2, y-s.scene.Y-s.scene.H/2) > 1 {
		t.Errorf("the cube is at %.0f, %.0f in %v", x, y, s.scene)
	}
}

func TestAStoppedGIFLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dir := t.TempDir()
	err := WriteGIF(ctx, filepath.Join(dir, "run.gif"), sorting(t, 1, 1), image.Pt(MinWidth, MinHeight))
	if left, _ := os.ReadDir(dir); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("got %v, and the files %v", err, left)
	}
}
