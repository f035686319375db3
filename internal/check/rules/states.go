package rules

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

var (
	falseState = &analysis.Rule{Check: wording, ID: "false-state", Severity: analysis.Warning, Needs: played, Family: analysis.Meaning,
		Doc: "The words say that a thing is open, on or full, and its door or its Props say the opposite.", Idle: "the words give no thing a state that its Props have"}
	otherState = &analysis.Rule{Check: wording, ID: "other-state", Severity: analysis.Warning, Needs: played, Family: analysis.Meaning,
		Doc: "The user wants a thing open, on or full, and the stage is won with the opposite.", Idle: "the words ask for no state that has an opposite"}
)

var statesAnalyzer = &analysis.Analyzer{Name: "states", Rules: []*analysis.Rule{falseState, otherState}, Run: runStates}

func runStates(p *analysis.Pass) {
	for _, s := range p.Entered {
		// What is to be refused or asked about may be false on purpose.
		if s.Instruction == "" || s.Given != nil || s.IsText() && s.Answer.Kind != scenario.KindAcknowledge {
			continue
		}
		for _, said := range s.Order().Conditions() {
			agrees, opposes := stateIn(s.Entry.View(), said)
			// Words that give no order may describe how the work is to end.
			isAim := !s.IsText() && !slices.ContainsFunc(s.Order().Clauses, (*intent.Clause).Orders) && slices.Contains(namesIn(s.Acts()), said.Thing)
			if !said.Now || isAim || !agrees && !opposes {
				continue
			}
			p.Tried(falseState, 1)
			if !agrees {
				p.Report(analysis.Diagnostic{Rule: falseState, Stage: s, Script: analysis.At(s, "status"),
					Message: fmt.Sprintf("the user says %q, and it is not; if the words mean something else, state what holds in the stage's Given", said.Clause)})
			}
		}
	}
	for _, in := range p.Interactions() {
		if !mayBeChanged(in) && !in.MayBeInterrupted() && in.First().Stated().Asked == nil {
			checkAskedStates(p, in)
		}
	}
}

func checkAskedStates(p *analysis.Pass, in *playthrough.Interaction) {
	s := in.First()
	for _, asked := range s.Order().Conditions() {
		if asked.Now || s.Standing().SingleOut(asked.Thing) || s.Order().Amends() && !s.Order().Plain() {
			continue
		}
		agrees, opposes := stateReached(in, asked)
		if agrees || opposes {
			p.Tried(otherState, 1)
		}
		if opposes && !agrees {
			p.Report(analysis.Diagnostic{Rule: otherState, Stage: s, Root: shortWay(p, s), Script: analysis.Script{From: s, Moves: analysis.Recorded(in.Steps)},
				Message: fmt.Sprintf("the user says %q, and it is won with the opposite for %s%s", asked.Clause, asked.Thing, stateIt("Asked"))})
		}
	}
}

// stateReached reports whether the way brings a thing to a state at some time, or to its opposite. It goes by the Props and by the calls that name the thing.
func stateReached(in *playthrough.Interaction, c intent.Condition) (agrees, opposes bool) {
	for _, step := range in.Steps {
		agreesNow, opposesNow := stateIn(step.After().View(), c)
		agrees = agrees || agreesNow
		opposes = opposes || opposesNow
	}
	for _, call := range in.Acts() {
		// The tool's name says nothing where an argument may turn it round, as in set_open(value=false).
		if slices.Equal(explore.Names(call), []string{c.Thing}) && len(call.Args) == 1 {
			agrees = agrees || c.State.Agrees(call.Tool)
			opposes = opposes || c.State.Opposes(call.Tool)
		}
	}
	return agrees, opposes
}

// stateIn reports whether a thing's door or one of its Props gives it the state, and whether one gives it the opposite.
func stateIn(v scenario.View, c intent.Condition) (agrees, opposes bool) {
	b, isBody := v.World.Body(c.Thing)
	if !isBody {
		return false, false
	}
	if door := doorOf(v, c.Thing); door != "" {
		agrees = c.State.Agrees(door)
		opposes = c.State.Opposes(door)
	}
	for key := range b.Props {
		value := v.World.Prop(c.Thing, key)
		same := c.State.Agrees(value)
		opposite := c.State.Opposes(value)
		switch value {
		case "true", "yes":
			same = c.State.Agrees(key)
			opposite = c.State.Opposes(key)
		case "false", "no":
			same = c.State.Opposes(key)
			opposite = c.State.Agrees(key)
		}
		agrees = agrees || same
		opposes = opposes || opposite
	}
	return agrees, opposes
}

// doorOf returns "open" or "shut" for a thing with a door, or "". Only in a scene with handles, as the kit builds them, is a joint known to be shut at 0.
func doorOf(v scenario.View, name string) string {
	switch {
	case !slices.ContainsFunc(slices.Collect(v.World.Bodies()), func(b sim.BodyState) bool { return b.Handle }):
		return ""
	case kit.IsOpen(v, name):
		return "open"
	case kit.IsShut(v, name):
		return "shut"
	}
	return ""
}
