package check

import (
	"errors"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/sim"
)

const (
	overlapDepth = 0.001
	goalsPending = "expect goals pending"
)

func checkSpawn(t *trial) {
	if err := t.run.broken; !t.settings.runs(lint) && errors.As(err, new(*episode.SpawnError)) {
		t.broke(nil, err, evidence{})
	}
	soundReset := true
	for i, s := range t.run.stages {
		switch {
		case i == 0 && s.OnEntry == nil:
			soundReset = t.checkWorld(nil, s, "at reset")
		case s.OnEntry != nil && soundReset:
			soundReset = t.checkWorld(s, s, "after the stage's transition") || i > 0
		}
		if v := s.onEntry; v.reward < 0 {
			t.report(s, "starts-failed", at(s, "status", goalsPending).blaming(v.goal), "the stage is lost before the agent has done anything: %s says: %s", v.goal, v.reason)
		}
	}
}

// checkWorld reports what is wrong with the world on entry to s, as a finding on blamed, and returns whether all is well.
func (t *trial) checkWorld(blamed, s *stageRun, when string) bool {
	world := s.entry.View().World
	for a, b := range world.Overlaps(overlapDepth) {
		t.report(blamed, "overlap", at(s), "%s lies inside %s %s", a, b, when)
		return false
	}
	settled := s.entry.Clone()
	if moved, _ := settled.Settle(); !moved {
		return true
	}
	for b := range world.Bodies() {
		after, _ := settled.View().World.Body(b.Name)
		shift := after.Pos.Sub(b.Pos)
		switch {
		case shift.Len() <= overlapDepth:
			continue
		case (sim.Vec{shift[0], shift[1]}).Len() <= overlapDepth && b.Free():
			t.report(blamed, "floating", at(s, "settle"), "%s floats %s, and falls %.1f cm", b.Name, when, -shift[2]*100)
		default:
			t.report(blamed, "moving", at(s, "settle"), "%s moves %.1f cm by itself %s", b.Name, shift.Len()*100, when)
		}
		return false
	}
	return true
}
