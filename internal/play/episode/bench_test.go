package episode_test

import (
	"fmt"
	"testing"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

func presses(n int) *scenario.Task {
	task := &scenario.Task{Env: kit.ButtonPanel()}
	for range n {
		task.Stages = append(task.Stages, stage{Name: "Press", Instruction: "Press sw2.", Goals: []scenario.Goal{kit.Pressed("sw2")}, TargetCalls: 1, ResetAtEnd: true})
	}
	return task
}

func finish(b *testing.B, e *episode.Episode, press scenario.Step) {
	for !e.Finished() {
		if turn, err := e.Do(press); err != nil || turn.Last().Reward != 1 {
			b.Fatal(told(turn), err)
		}
	}
}

// BenchmarkPress is one whole press from the ready pose: arguments, planning, motion, verification and judging.
func BenchmarkPress(b *testing.B) {
	e, press := begin(b, presses(1), episode.Config{}), step(b, "press_button(id=sw2)")
	for b.Loop() {
		finish(b, e.Clone(), press)
	}
}

// BenchmarkScale validates, starts and plays a task. Each size should cost about ten times the one before, or less.
func BenchmarkScale(b *testing.B) {
	run := func(name string, n int, task *scenario.Task) {
		b.Run(fmt.Sprint(name, "=", n), func(b *testing.B) {
			press := step(b, "press_button(id=sw2)")
			for b.Loop() {
				finish(b, begin(b, task, episode.Config{}), press)
			}
		})
	}
	for _, n := range []int{10, 100, 1000} {
		run("stages", n, presses(n))
	}
	for _, n := range []int{10, 100, 1000} {
		task := presses(3)
		for i, at := range (kit.Grid{Rows: n / 10, Columns: 10, Pitch: 0.08}).Around(sim.Vec{0, 0.8, 0}) {
			task.Env.Scene.Bodies = append(task.Env.Scene.Bodies, sim.Body{Name: fmt.Sprint("cube", i), Size: sim.Vec{0.03, 0.03, 0.03}, Pos: at, Scatter: sim.Scatter{Jitter: sim.Vec{0.005, 0.005}}})
		}
		run("bodies", n, task)
	}
}
