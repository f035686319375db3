package record_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/internal/record"
	"github.com/scenarios/scenarios/sim"
)

// slide records a body that is at x = 0, 1, 2 and so on, in a scene of that many bodies.
func slide(t *testing.T, bodies, ticks int) *record.Track {
	t.Helper()
	var scene sim.Scene
	for i := range bodies {
		scene.Bodies = append(scene.Bodies, sim.Body{Name: fmt.Sprint("b", i), Size: sim.Vec{0.1, 0.1, 0.1}, Pos: sim.Vec{0, float64(i), 0}})
	}
	w, err := sim.NewWorld(scene, nil)
	if err != nil {
		t.Fatal(err)
	}
	track := &record.Track{Before: &record.Status{}}
	for i := range ticks {
		if err := w.Move("b0", sim.Pose{Pos: sim.Vec{float64(i), 0, 0}}); err != nil {
			t.Fatal(err)
		}
		track.Add(frame.Frame{Snapshot: w.Snapshot()})
	}
	track.End(frame.Frame{Snapshot: w.Snapshot()}, &record.Status{Reward: record.Met})
	return track
}

func xAt(track *record.Track, i int) int {
	w, _, _ := track.At(i)
	b, _ := w.Body("b0")
	return int(b.Pos[0])
}

func TestTheRewardShowsOnlyOnceTheMotionHasPlayed(t *testing.T) {
	track := slide(t, 1, 3)
	for i, want := range []int{0, 1, 2, 2, 2} {
		_, status, running := track.At(i)
		if xAt(track, i) != want || running != (i < 3) || running == (status.Reward == record.Met) {
			t.Errorf("frame %d: x %d, reward %d, running %v", i, xAt(track, i), status.Reward, running)
		}
	}
}

func TestALongCallIsThinnedEvenly(t *testing.T) {
	for bodies, most := range map[int]int{1: 1250, 500: 125} {
		track := slide(t, bodies, 6000)
		n := len(track.Frames())
		if n > most || n < most/3 || xAt(track, n) != 5999 {
			t.Fatalf("%d bodies: %d frames, ending at %d", bodies, n, xAt(track, n))
		}
		for i := range n - 1 {
			if xAt(track, i) != i*xAt(track, 1) {
				t.Fatalf("%d bodies: frame %d shows tick %d", bodies, i, xAt(track, i))
			}
		}
	}
}

func TestTheOldestMarksAreDroppedWhileAReaderReads(t *testing.T) {
	var timeline record.Timeline
	var reader sync.WaitGroup
	reader.Go(func() {
		for range 200 {
			marks := timeline.Marks()
			for i, m := range marks {
				if marks.Find(m.First) != i || marks.Find(m.Last) != i {
					t.Errorf("mark %d is not found at its own frames", i)
				}
			}
		}
	})
	track := slide(t, 1, 999)
	for i := range 30 {
		timeline.Add(record.Mark{Label: fmt.Sprint(i), Tracks: []*record.Track{track, track}})
	}
	reader.Wait()
	if marks := timeline.Marks(); len(marks) != 10 || marks[0].Label != "20" || marks[0].First != 20000 || marks[9].Last != 29999 {
		t.Errorf("%d marks from %+v", len(marks), marks[0])
	}
}

func TestTheFirstFailureIsNeverDropped(t *testing.T) {
	var timeline record.Timeline
	track := slide(t, 1, 999)
	for i := range 60 {
		if timeline.Add(record.Mark{Tracks: []*record.Track{track}}); i >= 3 {
			timeline.Flag(fmt.Sprint("line ", i))
		}
	}
	if marks := timeline.Marks(); len(marks) != 20 || marks[0].Problem != "line 3" || marks[1].Problem != "" {
		t.Errorf("%d marks from %+v", len(marks), marks[0])
	}
}
