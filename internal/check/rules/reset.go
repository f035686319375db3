package rules

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/sim"
)

var hiddenReset = &analysis.Rule{Check: continuity, ID: "hidden-reset", Severity: analysis.Warning, Needs: played, Family: analysis.Meaning,
	Doc: "A reset or a transition puts the agent's work back within one interaction, or before words that count on it, and nobody says so.", Idle: "no reset follows work"}

var resetAnalyzer = &analysis.Analyzer{Name: "reset", Rules: []*analysis.Rule{hiddenReset}, Run: runReset}

func runReset(p *analysis.Pass) {
	for i := 1; i < len(p.Entered); i++ {
		before := p.Entered[i-1]
		s := p.Entered[i]
		if !before.Passed || !p.Stages[s.Index-1].ResetAtEnd && s.OnEntry == nil || !s.Continues() && !p.Deep || before.Opener().Entry == nil {
			continue
		}
		lost := undoneWork(before, s)
		p.Tried(hiddenReset, 1)
		if len(lost) == 0 || isAnnounced(s) {
			continue
		}
		d := analysis.Diagnostic{Rule: hiddenReset, Stage: before, Script: analysis.At(s, "status")}
		if !p.Stages[s.Index-1].ResetAtEnd {
			d.Stage = s
		}
		for _, c := range lost {
			// Within a Python order, lost-progress asks the goals whether the work was still needed.
			if !p.Case.Python && s.Continues() && (s.Instruction == "" || !s.Order().Covers(c.Name)) && !isDoneOver(s, c) {
				d.Message = fmt.Sprintf("the agent has left %s, and that is put back before stage %d (%s) of the same order, with no word to it", c, s.Index, s.Name)
			} else if countsOn(s, c) {
				d.Message = fmt.Sprintf("the agent has left %s, and that is put back before the user says %q", c, s.Instruction)
			}
		}
		if d.Message != "" {
			p.Report(d)
		}
	}
}

// undoneWork returns what the agent's calls have changed in before's interaction, and is as it was again on entry to the next stage.
func undoneWork(before, next *playthrough.Stage) []explore.Change {
	end := before.After().View()
	var work []explore.Change
	for _, s := range before.Run.Stages[before.Opener().Index : before.Index+1] {
		if s.Passed {
			work = append(work, s.Changes()...)
		}
	}
	return slices.DeleteFunc(work, func(c explore.Change) bool {
		b, _ := end.World.Body(c.Name)
		// A button that comes up again has lost nothing, and neither has a hand that is emptied.
		isButton := c.Aspect == explore.Joint && (b.Look == sim.LookButton || b.Joint.Sprung || slices.Contains(b.Labels, "button") || b.Joint.Max-b.Joint.Min < 0.03)
		return isButton || !c.Holds(end) || !c.Undone(next.Entry.View())
	})
}

// isAnnounced reports whether the agent may have been told that things go back.
func isAnnounced(s *playthrough.Stage) bool {
	told := append(s.Statements(), s.Words())
	return told.Any(func(r *intent.Reading) bool { return r.TellsOfReset() || !r.English() })
}

// isDoneOver reports whether the words ask for the same thing to be handled more than once, so that it has to come back.
func isDoneOver(s *playthrough.Stage, c explore.Change) bool {
	times := 0
	for _, m := range s.Order().Mentions {
		if m.Only(c.Name) {
			times++
		}
	}
	return times > 1 && slices.Contains(namesIn(s.Acts()), c.Name)
}

// countsOn reports whether a new instruction takes the agent's earlier work for granted: it says where the thing now is, or to put it back.
func countsOn(s *playthrough.Stage, c explore.Change) bool {
	words := s.Order()
	if c.Aspect != explore.Place || s.Instruction == "" {
		return s.Instruction != "" && slices.ContainsFunc(words.Conditions(), func(said intent.Condition) bool {
			return said.Now && said.Thing == c.Name && said.State.Agrees(c.To)
		})
	}
	placed := slices.ContainsFunc(words.Placings(), func(p intent.Placing) bool { return p.Now && p.Thing == c.Name && p.Place == c.To })
	return placed || words.Says(c.To) && words.AddsToEarlierWork() || words.JoinsEarlierWork() && slices.Contains(namesIn(s.Acts()), c.To)
}
