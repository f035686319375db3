package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

const (
	// stagesAhead is how many stages are played after a free choice, to see whether it is punished.
	stagesAhead = 4
	// deadEndShare is the part of a search's usual budget that the search after a free choice gets.
	deadEndShare = 4
)

var deadEnd = &analysis.Rule{Check: falseFail, ID: "dead-end", Severity: analysis.Warning, Needs: played, Deep: true, Family: analysis.Meaning,
	Doc:  "A stage allows another way, after which a later stage cannot be passed within its budget, or wants what the solution happened to choose.",
	Idle: "no stage with another after it was won in another way"}

// followChoice takes another way through a stage, plays on, and reports a later stage that this makes a dead end.
func followChoice(p *analysis.Pass, s *playthrough.Stage, way []scenario.Step, changes []explore.Change) bool {
	if !p.Wants(deadEnd) || s.End() == len(p.Stages) || s.ResetAtEnd {
		return false
	}
	e, report := pass(s, way)
	if e == nil {
		return false
	}
	p.Tried(deadEnd, 1)
	steps := slices.Concat(way, report)
	for range stagesAhead {
		if e.Finished() || !p.Stages[e.Index()].Passed {
			break
		}
		next := p.Stages[e.Index()]
		taken, why := passAfterChoice(p, next, e)
		if why == "" {
			why = presumes(s, next, way, changes, e)
		}
		if why != "" {
			script := analysis.Playing(s, steps...)
			script.Commands = []string{"status"}
			p.Report(analysis.Diagnostic{Rule: deadEnd, Stage: s, Script: script,
				Message: fmt.Sprintf("%s passes the stage too, but stage %d (%s) then %s", joined(way), next.Index, next.Name, why)})
			return true
		}
		if taken == nil || next.ResetAtEnd {
			break
		}
		for _, step := range taken {
			if _, err := e.Do(step); err != nil {
				return false
			}
		}
		steps = append(steps, taken...)
	}
	return false
}

// passAfterChoice returns the steps that pass a stage from e, or why there are none. With neither, that could not be told.
func passAfterChoice(p *analysis.Pass, s *playthrough.Stage, e *episode.Episode) (taken []scenario.Step, why string) {
	verdict := playthrough.Judge(e)
	if verdict.Reward < 0 && s.AtEntry.Reward == 0 {
		return nil, "is lost on entry: " + says(verdict)
	}
	taken, err := s.Redo(e.Clone())
	var lost *play.Unsolved
	switch {
	case err == nil:
		return taken, ""
	case !errors.As(err, &lost) || s.IsText() || verdict.Reward > 0 || s.TargetCalls == scenario.FromSolution && s.MaxCalls == 0:
		return nil, ""
	}
	if s.Guessed != nil {
		return searchAfterChoice(p, s, e)
	}
	choice := explore.Choice{Tools: explore.Acting, Names: explore.GoalNames(s.Stage), Known: s.Acts()}
	walk := explore.Walk{Choice: choice, Focus: slices.Concat(choice.Names, namesIn(s.Acts())), Grain: explore.Coarse, Calls: p.SearchCalls / deadEndShare}
	outcome := walk.From(e.Alone(), func(n *explore.Node) explore.Next {
		if n.Won() {
			return explore.Halt
		}
		return explore.Deeper
	})
	switch outcome.Stop {
	case explore.Exhausted:
		return nil, fmt.Sprintf("seems to have no way within its budget: %d calls were tried, and its own way fails: %s", outcome.Calls, lost.Cause)
	case explore.Spent:
		p.Gap(deadEnd, "whether "+s.Name+" can be passed after another choice, since the search gave up: "+outcome.Why())
	}
	return nil, ""
}

// presumes says how a later stage's goal wants the very thing that the solution chose freely, as for "now put it back". It returns "" if it does not.
func presumes(s, later *playthrough.Stage, way []scenario.Step, changes []explore.Change, e *episode.Episode) string {
	for _, name := range without(namesIn(s.Acts()), namesIn(callsOf(way))) {
		if later.IsText() || later.Speaker() == s.Speaker() || explore.Touches(changes, name) || later.Order().Covers(name) || later.Standing().SingleOut(name) {
			continue
		}
		if later.Order().Points() || s.Order().SinglesOut(name) || later.Looks() {
			continue
		}
		wanted := slices.ContainsFunc(later.Goals, func(g scenario.Goal) bool { return slices.Equal(g.Subjects, []string{name}) })
		chosen := without(namesIn(callsOf(way)), namesIn(s.Acts()))
		if wanted || len(chosen) == 1 && slices.Contains(namesIn(later.Acts()), name) && winsWith(later, e, name, name) && !winsWith(later, e, name, chosen[0]) {
			return fmt.Sprintf("wants %s, which only the solution chose", name)
		}
	}
	return ""
}

// winsWith reports whether a stage's own steps win it from e, with other in place of a name.
func winsWith(s *playthrough.Stage, e *episode.Episode, name, other string) bool {
	e = e.Alone()
	for _, step := range renamed(s.Steps, []string{name}, other) {
		turn, err := e.Do(step)
		if err != nil || turn.Last().Reward != 0 {
			return err == nil && turn.Last().Reward > 0
		}
	}
	return false
}
