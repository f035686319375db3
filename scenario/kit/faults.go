package kit

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
)

// OneShotFailure fails one call in five, once a stage, and invites a retry. With no tools it strikes any that moves.
func OneShotFailure(tools ...string) scenario.Fault {
	return scenario.Fault{Name: "OneShotFailure", Tools: tools, Chance: 0.2, Times: 1, Message: "the robot faltered before it moved; try again"}
}

// BlockedGrasp keeps up to two of the useful bodies from being grasped for the whole stage. It always leaves one.
// useful returns the bodies of which any one would pass the stage.
func BlockedGrasp(useful func(scenario.View) []string, tools ...string) scenario.Fault {
	return scenario.Fault{Name: "BlockedGrasp", Tools: tools, Choose: spare(useful), Message: "{target} cannot be grasped just now; take another"}
}

// MaskedObject hides up to two of the useful bodies from detection, and from the tools, for the whole stage. It always leaves one.
func MaskedObject(useful func(scenario.View) []string, tools ...string) scenario.Fault {
	return scenario.Fault{Name: "MaskedObject", Tools: tools, Choose: spare(useful), Hides: true, Message: "{target} is nowhere to be seen"}
}

func spare(useful func(scenario.View) []string) func(scenario.View, *rand.Rand) []string {
	return func(v scenario.View, r *rand.Rand) []string {
		bodies := slices.DeleteFunc(slices.Clone(useful(v)), func(name string) bool {
			b, _ := v.World.Body(name)
			return b.HeldBy != ""
		})
		if len(bodies) < 2 {
			return nil
		}
		// The first is always among them, or an agent that takes things in order would seldom meet the fault.
		return append(PickN(r, bodies[1:], r.IntN(min(2, len(bodies)-1))), bodies[0])
	}
}

// Available returns the bodies that a solution should still try: those that are not masked, and that no lasting fault has struck.
func Available(v scenario.View, bodies []string) []string {
	return slices.DeleteFunc(v.Visible(bodies), func(name string) bool {
		return slices.ContainsFunc(v.Outcomes, func(o scenario.Outcome) bool { return o.Fault != "" && !o.Retry && o.Call.Names(name) })
	})
}

// Succeeded reports whether a call of the tool has succeeded in this stage.
func Succeeded(v scenario.View, tool string) bool {
	return slices.ContainsFunc(v.Outcomes, func(o scenario.Outcome) bool { return o.OK && o.Call.Tool == tool })
}
