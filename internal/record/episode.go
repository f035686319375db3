package record

import (
	"cmp"
	"strings"

	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// Open starts to record an episode's motion.
func (t *Track) Open(e *episode.Episode) {
	t.Before, e.Watch = t.statusOf(e), t.Add
	t.Add(pictureOf(e))
}

// Close ends a track with the episode as it stands, and its latest turn, which is the zero Transition if it has had none.
// A track that was not opened has that one frame.
func (t *Track) Close(e *episode.Episode, turn episode.Transition) {
	e.Watch = nil
	after := t.statusOf(e)
	if t.OK = true; len(turn.Rounds) == 0 {
		t.OK = t.Before == nil // an opened track with no turn met a panic
		t.End(pictureOf(e), after)
		return
	}
	round := turn.Last()
	results := []string{round.Ignored}
	for _, reply := range turn.Replies {
		results = append(results, reply.Message)
	}
	t.OK, t.Result, after.Reward = turn.OK(), strings.TrimPrefix(strings.Join(results, "; "), "; "), Verdict(round.Reward)
	if round.Ignored == "" && round.Stage < e.Index() {
		// The stage that was just passed is gone from the episode, and perhaps its scene too. Keep both in sight for a moment.
		passed := *after
		passed.Stage, passed.Faults = round.Stage, nil
		passed.judge(round.Goals, round.Budget)
		if after.Finished {
			after = &passed
		} else if after.Advanced = true; t.Before != nil {
			passed.Instruction = t.Before.Instruction
			t.linger(&passed)
		}
	} else if round.Failure != "" && len(round.Goals) > 0 {
		after.judge(round.Goals, round.Budget)
	}
	t.End(pictureOf(e), after)
}

// pictureOf returns what there is to draw. A backend that fails still gives a frame, and Status reports the error.
func pictureOf(e *episode.Episode) frame.Frame {
	picture, _ := e.Picture()
	return picture
}

func (t *Track) statusOf(e *episode.Episode) *Status {
	st, err := e.Status()
	s := &Status{Instruction: st.Instruction, Stage: e.Index(), Finished: e.Finished(), Failure: st.Failure, Faults: st.Faults}
	if err != nil { // only looking must not change how a run ends
		s.Failure = "a goal cannot be judged now: " + err.Error()
	}
	if s.Finished {
		s.Reward = Met
	}
	for i := range e.Task.Stages {
		s.Stages = append(s.Stages, Stage{e.Task.Stages[i].Name, t.SkipsText && e.Task.Stages[i].IsText()})
	}
	if s.judge(st.Goals, st.Budget); st.Awaits != "" {
		s.Goals = append(s.Goals, Goal{Name: "Answer", Reason: "the user waits for " + st.Awaits})
	}
	s.Logged = len(st.Log)
	for _, entry := range st.Log[max(0, len(st.Log)-MaxLog):] {
		s.Log = append(s.Log, entry.Robot+"."+entry.Tool+": "+cmp.Or(entry.String(), "done"))
	}
	for _, key := range st.Attributes.Keys() {
		s.Attributes = append(s.Attributes, Attribute{key, st.Attributes[key]})
	}
	return s
}

// judge sets the goals and the budget.
func (s *Status) judge(goals []episode.GoalStatus, budget episode.Budget) {
	s.Goals, s.Calls, s.TargetCalls, s.MaxCalls = nil, budget.Used, budget.Target, budget.Max
	for _, g := range goals {
		of := cmp.Or(g.Goal, &scenario.Goal{Name: "Stage"})
		s.Goals = append(s.Goals, Goal{of.Name, g.Reason, Verdict(g.Reward), of.Subjects, of.Places, of.Guards})
	}
}
