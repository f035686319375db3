package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/python"
)

var (
	lostProgress = &analysis.Rule{Check: continuity, ID: "lost-progress", Severity: analysis.Warning, Needs: played | analysis.Python, Reach: analysis.LaterStages,
		Doc: "A reset takes away work that the goals of a later Python stage count on, and nobody says so.", Idle: "no reset follows work"}
	wonInHand = &analysis.Rule{Check: falsePass, ID: "in-hand", Severity: analysis.Warning, Needs: played | analysis.Python, Family: analysis.Meaning,
		Doc: "An order to put something somewhere is won while the robot still holds it.", Idle: "no order was played to its end"}
)

// pythonWorldAnalyzer holds a Python task's goals against what the ways and the resets do to the world.
var pythonWorldAnalyzer = &analysis.Analyzer{Name: "python-world", Rules: []*analysis.Rule{lostProgress, wonInHand}, Run: runPythonWorld}

func runPythonWorld(p *analysis.Pass) {
	var worked *playthrough.Stage
	for _, s := range p.Entered {
		if s.IsText() {
			continue
		}
		if worked != nil {
			checkProgress(p, worked, s)
		}
		worked = nil
		if s.Passed {
			worked = s
			checkHands(p, s)
		}
	}
}

// checkProgress asks how far a stage's goals would be from being met if no reset had followed the action stage before it.
func checkProgress(p *analysis.Pass, worked, s *playthrough.Stage) {
	between := p.Stages[worked.Index:s.Index]
	i := slices.IndexFunc(between, func(each *playthrough.Stage) bool { return each.ResetAtEnd })
	if i < 0 || s.Skipped {
		return
	}
	kept, err := afterWork(worked).Surveyor().ShortfallOf(s.Index)
	if err != nil {
		return // the goals were never meant for that world
	}
	left, err := s.Entry.Surveyor().ShortfallOf(s.Index)
	if err != nil {
		return
	}
	p.Tried(lostProgress, 1)
	sameOrder := s.Speaker().Index <= worked.Index || s.Opener() == worked.Opener()
	// Goals that would hold without the reset want the work done again. A new order may well start afresh, if it then meets its target.
	if kept == 0 || left <= kept || !sameOrder && s.Passed && len(s.Acts()) <= s.TargetCalls || tellsOfReset(s) {
		return
	}
	when := "in the middle of an order"
	if !sameOrder {
		when = "before an order that counts on the work so far"
	}
	p.Report(analysis.Diagnostic{Rule: lostProgress, Stage: between[i], Script: analysis.At(s, "status"),
		Message: fmt.Sprintf("the world is reset %s, with no word to the agent: the goals of stage %d (%s) were %d short before the reset, and are %d short after it",
			when, s.Index, s.Name, kept, left)})
}

var resetWords = regexp.MustCompile(`(?i)\b(reset|restock|refill|restor|put back|goes back|go back|starts? (over|afresh)|scratch)`)

// tellsOfReset is a stricter isAnnounced. The goals have shown that the work was needed, so an "again" or an "each time" excuses nothing.
func tellsOfReset(s *playthrough.Stage) bool {
	return append(s.Statements(), s.Words()).Any(func(r *intent.Reading) bool { return resetWords.MatchString(r.Text) || !r.English() })
}

// afterWork returns the world as a stage's last call left it.
func afterWork(s *playthrough.Stage) *episode.Episode {
	for _, step := range slices.Backward(s.Steps) {
		if len(step.Action.Calls) > 0 {
			return step.After()
		}
	}
	return s.Entry
}

// checkHands reports a stage that ends an order and is won by picking up the very body that its goals want set down elsewhere.
func checkHands(p *analysis.Pass, s *playthrough.Stage) {
	if s.Guessed == nil || !s.Contested() || s.Index+1 < len(p.Stages) && p.Stages[s.Index+1].Continues() {
		return
	}
	survey, err := afterWork(s).Surveyor().Survey()
	if err != nil {
		return
	}
	p.Tried(wonInHand, 1)
	asked := p.Read(s.Speaker().Instruction + "\n" + python.StageOf(s.Stage).Purpose)
	for _, move := range s.Guessed.Clues.Helps {
		holds := strings.HasPrefix(survey.Places[move.Body], episode.InHand)
		if holds && len(s.Acts()) < s.TargetCalls && !asked.HasRoot("hold", "lift", "grasp", "grab", "pick", "gripper", "hand") {
			p.Report(analysis.Diagnostic{Rule: wonInHand, Stage: s, Culprit: &s.Goals[0], Script: analysis.Replaying(s),
				Message: fmt.Sprintf("%s wins the stage and ends the order, though %s is still in the gripper", s.Acts()[len(s.Acts())-1], move.Body)})
			return
		}
	}
}
