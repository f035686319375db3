package screen

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/internal/record"
	"github.com/scenarios/scenarios/sim"
)

// sortingScene has an arm, a tray, and that many cubes close together.
func sortingScene(cubes int) sim.Scene {
	scene := sim.Scene{
		Robots: []sim.Robot{{Name: "panda", Base: sim.Pose{Pos: sim.Vec{-0.55, 0, 0}}}},
		Bodies: []sim.Body{{Name: "tray", Shape: sim.Container, Fixed: true, Size: sim.Vec{0.22, 0.22, 0.03}, Pos: sim.Vec{-0.2, -0.4, 0}, Color: color.RGBA{60, 120, 220, 255}}},
	}
	for i := range cubes {
		scene.Bodies = append(scene.Bodies, sim.Body{
			Name: fmt.Sprint("cube_", i), Size: sim.Vec{0.04, 0.04, 0.04}, Color: color.RGBA{220, 40, 40, 255},
			Pos: sim.Vec{-0.11 * float64(i/4), 0.11*float64(i%4) - 0.1, 0}, Scatter: sim.Scatter{Jitter: sim.Vec{0.005, 0.005}},
		})
	}
	return scene
}

func statusOf(w sim.Snapshot, calls int) *record.Status {
	goal := record.Goal{Name: "cube_0 in tray", Reason: "cube_0 is not in tray", Subjects: []string{"cube_0"}, Places: []string{"tray"}}
	if w.At("cube_0", "tray") {
		goal.Verdict, goal.Reason = record.Met, "cube_0 is in tray"
	}
	return &record.Status{
		Instruction: "Put cube_0 in the tray.", Stages: []record.Stage{{Name: "Look"}, {Name: "Sort"}, {Name: "Report", Skipped: true}}, Stage: 1,
		Reward: goal.Verdict, Goals: []record.Goal{goal}, Calls: calls, TargetCalls: 2, MaxCalls: 4,
		Log: []string{"take cube_0"}, Faults: []string{"take fails once"}, Attributes: []record.Attribute{{Name: "trays", Values: []string{"tray"}}},
	}
}

// sorting returns a timeline of three marks: the start, a pick and a place.
func sorting(tb testing.TB, envs, cubes int) *record.Timeline {
	tb.Helper()
	marks := []record.Mark{{Label: "start"}, {Label: `take(name="cube_0")`}, {Label: `put(target="tray")`}}
	for env := range envs {
		w, err := sim.NewWorld(sortingScene(cubes), rand.New(rand.NewPCG(uint64(env), 0)))
		if err != nil {
			tb.Fatal(err)
		}
		cube, _ := w.Snapshot().Body("cube_0")
		for i, motion := range []sim.Motion{
			nil,
			{sim.Open(0.06), sim.MoveTo(cube.Center()).Facing(0), sim.Close(), sim.Lift(0.1)},
			{sim.MoveTo(sim.Vec{-0.2, -0.4, 0.04}), sim.Open(0.06), sim.Lift(0.15), sim.Wait()},
		} {
			track := &record.Track{Env: env, OK: true}
			if motion != nil {
				track.Before, track.Result = statusOf(w.Snapshot(), i-1), "done"
				jobs := []sim.Job{{Robot: "panda", Motion: motion}}
				if w.Run(jobs, sim.RunOptions{Watch: func(now sim.Snapshot) { track.Add(frame.Frame{Snapshot: now}) }}); jobs[0].Err != nil {
					tb.Fatal(jobs[0].Err)
				}
			}
			track.End(frame.Frame{Snapshot: w.Snapshot()}, statusOf(w.Snapshot(), i))
			marks[i].Tracks = append(marks[i].Tracks, track)
		}
	}
	timeline := &record.Timeline{}
	for _, m := range marks {
		timeline.Add(m)
	}
	return timeline
}

// opened returns a small screen that has drawn its first frame, paused.
func opened(timeline *record.Timeline) *Screen {
	s := New(timeline)
	s.Resize(800, 600, 1)
	s.Advance(0)
	s.paused = true
	s.Draw()
	return s
}

func (s *Screen) clickAt(x, y float64) {
	s.Point(Pointer{X: x, Y: y, Down: true})
	s.Point(Pointer{X: x, Y: y})
	s.Draw()
}

func (s *Screen) wait(d time.Duration) {
	for ; d > 0; d -= 10 * time.Millisecond {
		s.Advance(10 * time.Millisecond)
	}
}
