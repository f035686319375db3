package record

import (
	"cmp"
	"strings"

	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// Open starts to record an episode's motion. answers are what the agent has said so far.
func (t *Track) Open(e *episode.Episode, answers []Line) {
	t.Before = t.statusOf(e, answers)
	e.Watch = t.Add
	t.Add(pictureOf(e))
}

// Close ends a track with the episode as it stands, and its latest turn, which is the zero Transition if it has had none.
// A track that was not opened has that one frame.
func (t *Track) Close(e *episode.Episode, turn episode.Transition, answers []Line) {
	e.Watch = nil
	after := t.statusOf(e, answers)
	if len(turn.Rounds) == 0 {
		// If a track was opened and yet has no turn, its step ended in a panic.
		t.OK = t.Before == nil
		t.End(pictureOf(e), after)
		return
	}
	round := turn.Last()
	t.OK = turn.OK()
	t.Result = resultOf(turn)
	after.Reward = Verdict(round.Reward)
	switch {
	case round.Ignored == "" && round.Stage < e.Index():
		after = t.showPassed(round, after)
	case round.Failure != "" && len(round.Goals) > 0:
		after.setGoals(round.Goals, round.Budget)
	}
	t.End(pictureOf(e), after)
}

func resultOf(turn episode.Transition) string {
	var parts []string
	if ignored := turn.Last().Ignored; ignored != "" {
		parts = append(parts, ignored)
	}
	for _, reply := range turn.Replies {
		parts = append(parts, reply.Message)
	}
	return strings.Join(parts, "; ")
}

// showPassed keeps the stage that a round has passed in sight for a moment, since the episode has moved on and may have reset its scene.
// It returns the status to end the track with.
func (t *Track) showPassed(round episode.Round, after *Status) *Status {
	passed := *after
	passed.Stage = round.Stage
	passed.Faults = nil
	passed.setGoals(round.Goals, round.Budget)
	if after.Finished {
		return &passed
	}
	after.Advanced = true
	if t.Before != nil {
		passed.Instruction = t.Before.Instruction
		passed.Conversation = t.Before.Conversation
		t.linger(&passed)
	}
	return after
}

// pictureOf returns what there is to draw. A backend that fails still gives a frame, and Status reports the error.
func pictureOf(e *episode.Episode) frame.Frame {
	picture, _ := e.Picture()
	return picture
}

func (t *Track) statusOf(e *episode.Episode, answers []Line) *Status {
	st, err := e.Status()
	s := &Status{Instruction: st.Instruction, Stage: e.Index(), Finished: e.Finished(), Failure: st.Failure, Faults: st.Faults}
	if err != nil {
		// The error is only shown, because watching a run must not change how it ends.
		s.Failure = "a goal cannot be judged now: " + err.Error()
	}
	if s.Finished {
		s.Reward = Met
	}
	for i := range e.Task.Stages {
		s.Stages = append(s.Stages, Stage{e.Task.Stages[i].Name, t.SkipsText && e.Task.Stages[i].IsText()})
	}
	s.HasConversation = hasConversation(e.Task)
	s.Conversation = ConversationOf(e, answers).latest(MaxLines)
	s.setGoals(st.Goals, st.Budget)
	if st.Awaits != "" {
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

// setGoals sets the goals and the budget.
func (s *Status) setGoals(goals []episode.GoalStatus, budget episode.Budget) {
	s.Calls = budget.Used
	s.TargetCalls = budget.Target
	s.MaxCalls = budget.Max
	s.Goals = nil
	for _, g := range goals {
		of := cmp.Or(g.Goal, &scenario.Goal{Name: "Stage"})
		s.Goals = append(s.Goals, Goal{of.Name, g.Reason, Verdict(g.Reward), of.Subjects, of.Places, of.Guards})
	}
}
