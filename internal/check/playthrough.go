package check

import (
	"errors"
	"slices"

	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// playthrough is one fault-free run of a task, which the checks read and fork from.
type playthrough struct {
	stages []*stageRun // those that were entered; a stage that a batch carried is not
	// stop says why the run ended early. If that is a finding, one of failure and broken is set.
	stop    string
	failure *play.Unsolved
	broken  error
	last    scenario.Step // the step that broke
}

// stageRun is how one stage went.
type stageRun struct {
	*scenario.Stage
	index    int
	entry    *episode.Episode
	steps    []stepRun
	passed   bool
	searched bool
	partial  bool // the search could not try every call
	skipped  bool
	onEntry  verdict
}

// verdict is how an action stage's goals stand, with the goal that decides it.
type verdict struct {
	reward int
	reason string
	goal   *scenario.Goal
	err    error // a goal panicked
}

func judge(e *episode.Episode) verdict {
	_, goals, err := e.Judge()
	least := verdict{err: err}
	for i, g := range goals {
		if g.Goal != nil && (i == 0 || g.Reward < least.reward) {
			least = verdict{reward: g.Reward, reason: g.Reason, goal: g.Goal}
		}
	}
	return least
}

// stepRun is one step, with the episode as it was before.
type stepRun struct {
	before *episode.Episode
	episode.Transition
	key uint64 // of the state that it led to
}

// start begins an episode in which only solutions and their mutants are played, so that no target needs counting.
func start(game *play.Game, env int) (*episode.Episode, error) {
	config := game.Config(env)
	config.Uncounted = true
	e, _, err := episode.New(game.Task, config)
	return e, err
}

func (t *trial) play(game *play.Game, skipped []int) *playthrough {
	run := new(playthrough)
	e, err := start(game, 0)
	for err == nil && run.stop == "" && !e.Finished() {
		s := &stageRun{Stage: e.Stage(), index: e.Index(), entry: e.Clone()}
		s.onEntry, run.stages = judge(s.entry), append(run.stages, s)
		if s.skipped = slices.Contains(skipped, s.index); s.skipped {
			_, err = e.Skip()
		} else {
			err = t.playStage(e, s, run)
		}
	}
	if errors.As(err, &run.failure) {
		run.stop = "a stage could not be passed"
	} else if run.broken = err; err != nil {
		run.stop = "the author's code failed"
	}
	return run
}

func (t *trial) playStage(e *episode.Episode, s *stageRun, run *playthrough) error {
	var found []scenario.Step
	if s.searched = s.Solution.IsZero() && !s.IsText(); s.searched {
		result, err := search(e, t.searchBudget())
		switch run.last = result.last; {
		case err != nil:
			return err
		case result.gaveUp != "":
			run.stop = "the search for a way through " + s.Name + " gave up: " + result.gaveUp
			return nil
		case result.way == nil:
			return &play.Unsolved{Stage: s.index, Name: s.Name, NoSolution: true}
		}
		found, s.partial = result.way, result.partial
	}
	for e.Index() == s.index {
		var step scenario.Step
		var err error
		if len(found) > 0 {
			step, found = found[0], found[1:]
		} else if step, err = play.Next(e); err != nil {
			run.last = scenario.Step{}
			return err
		}
		before := s.entry
		if len(s.steps) > 0 {
			before = e.Clone()
		}
		run.last = step
		turn, err := e.Do(step)
		if err != nil {
			return err
		}
		s.steps = append(s.steps, stepRun{before, turn, e.Key(0)})
	}
	s.passed = true
	return nil
}

// passed returns the stages that were played to their end.
func (p *playthrough) passed() []*stageRun {
	return slices.DeleteFunc(slices.Clone(p.stages), func(s *stageRun) bool { return !s.passed })
}

// interactions returns the runs of passed stages that belong together, leaving out any that is not whole.
func (p *playthrough) interactions() (all [][]*stageRun) {
	for i := 0; i < len(p.stages); {
		j := i + 1
		for j < len(p.stages) && p.stages[j].Continues() {
			j++
		}
		if part := p.stages[i:j]; !slices.ContainsFunc(part, func(s *stageRun) bool { return !s.passed }) {
			all = append(all, part)
		}
		i = j
	}
	return all
}

// moves returns the stage's steps, to replay.
func (s *stageRun) moves() []move {
	moves := make([]move, len(s.steps))
	for i := range s.steps {
		moves[i].step = s.steps[i].Action
	}
	return moves
}

// end returns the stage that a passed stage led to.
func (s *stageRun) end() int { return s.steps[len(s.steps)-1].To }

// outcomes returns how each of the stage's calls ended.
func (s *stageRun) outcomes() (all []scenario.Outcome) {
	for i := range s.steps {
		all = append(all, s.steps[i].Replies...)
	}
	return all
}

func (m move) play(e *episode.Episode) (episode.Transition, error) {
	if m.cut {
		return e.Cut(m.step)
	}
	return e.Do(m.step)
}

// hashTurn mixes in a step and all that the agent is told of it.
func hashTurn(h stream.Hash, step scenario.Step, turn episode.Transition) stream.Hash {
	h = h.Text(step.String())
	for _, o := range turn.Replies {
		if h = hashData(h.Text(o.Message), o.Data); o.OK {
			h = h.Add(1)
		}
	}
	return h
}
