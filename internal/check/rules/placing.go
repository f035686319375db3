package rules

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

var (
	reversed = &analysis.Rule{Check: wording, ID: "reversed", Severity: analysis.Warning, Needs: played | analysis.Roles, Family: analysis.Meaning,
		Doc: `The words put A on B, and the goal wants B on A.`, Idle: "the words put no thing at a place that a goal reads"}
	crossed = &analysis.Rule{Check: wording, ID: "crossed", Severity: analysis.Warning, Needs: played | analysis.Roles, Family: analysis.Meaning,
		Doc: "The words give two things a place each, and the goals want each at the other's.", Idle: "the words put no thing at a place that a goal reads"}
)

var placingAnalyzer = &analysis.Analyzer{Name: "placing", Rules: []*analysis.Rule{reversed, crossed, contradiction}, Run: runPlacing}

// wanted is a goal that wants one thing at one place.
type wanted struct {
	intent.Placing
	goal *scenario.Goal
}

func placingsOf(s *playthrough.Stage) []wanted {
	var all []wanted
	for i := range s.Goals {
		if g := &s.Goals[i]; len(g.Subjects) == 1 && len(g.Places) == 1 {
			all = append(all, wanted{intent.Placing{Thing: g.Subjects[0], Place: g.Places[0]}, g})
		}
	}
	if lacksRoles(s) {
		for _, c := range s.Changes() {
			if c.Aspect == explore.Place && slices.Contains(namesIn(s.Acts()), c.To) {
				all = append(all, wanted{intent.Placing{Thing: c.Name, Place: c.To}, &s.Goals[0]})
			}
		}
	}
	return all
}

// lacksRoles reports whether only the way through a stage shows what its goals want.
func lacksRoles(s *playthrough.Stage) bool {
	return s.Contested() && len(s.Goals) > 0 && !slices.ContainsFunc(s.Goals, func(g scenario.Goal) bool { return len(g.Subjects)+len(g.Places) > 0 })
}

func runPlacing(p *analysis.Pass) {
	for _, s := range p.Entered {
		wants := placingsOf(s)
		if len(wants) == 0 {
			continue
		}
		said := s.Order().Placings()
		world := s.Entry.View().World
		// Words that say where a body is now describe it, and give no order.
		orders := func(thing, place string) bool {
			return slices.Contains(said, intent.Placing{Thing: thing, Place: place}) && !world.At(thing, place)
		}
		for _, want := range wants {
			if len(said) == 0 {
				break
			}
			p.Tried(reversed, 1)
			p.Tried(crossed, 1)
			if slices.ContainsFunc(said, func(p intent.Placing) bool { return p.Thing == want.Thing && p.Place == want.Place }) {
				continue
			}
			d := analysis.Diagnostic{Stage: s, Culprit: want.goal, Script: analysis.At(s, "status")}
			if b, ok := world.Body(want.Place); ok && b.Free() && orders(want.Place, want.Thing) {
				d.Rule = reversed
				d.Message = fmt.Sprintf("the words put %s on or in %s, but the goal wants %s at %s", want.Place, want.Thing, want.Thing, want.Place)
				p.Report(d)
			}
			if place := placeGiven(s, said, want); place != "" {
				p.Report(analysis.Diagnostic{Rule: contradiction, Stage: s, Culprit: want.goal, Guess: true, Script: d.Script,
					Message: fmt.Sprintf("the user now wants %s at %s, but the goal wants it at %s", want.Thing, place, want.Place)})
			}
			for _, other := range wants {
				if other.Thing != want.Thing && other.Place != want.Place && orders(want.Thing, other.Place) && orders(other.Thing, want.Place) {
					d.Rule = crossed
					d.Message = fmt.Sprintf("the words put %s on or in %s, but the goal wants it at %s", want.Thing, other.Place, want.Place)
					p.Report(d)
				}
			}
		}
	}
}

// placeGiven returns the place that a stage's own words give a thing which its goal wants at a place from earlier words, or "".
func placeGiven(s *playthrough.Stage, said []intent.Placing, want wanted) string {
	words := s.Order()
	if s.Instruction == "" || !s.Passed || words.Covers(want.Place) || words.Conditional() || words.Points() || len(s.Standing()) > 0 || !s.Told().Cover(want.Place) {
		return ""
	}
	for _, placing := range said {
		_, known := whereIs(s.Entry.View(), placing.Thing, placing.Place)
		ordered := words.Demands(placing.Thing) != nil && words.Demands(placing.Place) != nil
		if placing.Thing == want.Thing && !placing.Now && known && ordered && !isHandled(s, placing.Place) && !comesThere(s, placing) {
			return placing.Place
		}
	}
	return ""
}
