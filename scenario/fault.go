package scenario

import "math/rand/v2"

// Fault is a failure injected on purpose, to see whether the agent recovers. On entry to a stage each environment draws one of
// the stage's faults. A call that it strikes fails before any motion.
// Up to three such calls in a stage do not count against its budget. Package kit has the usual faults.
type Fault struct {
	Name string
	// Tools are the tools that it can strike. None means every tool that moves.
	Tools []string
	// Chance is the probability that it strikes a call. 0 means always.
	Chance float64
	// Times is how many calls it strikes before it stops. 0 means that it lasts the whole stage, so that trying again is no use.
	Times int
	// Choose picks, on entry, the bodies that it affects: it then strikes only calls whose Plan.Target is one of them.
	Choose func(View, *rand.Rand) []string
	// Hides puts the chosen bodies in View.Hidden.
	Hides bool
	// Message is what the agent is told, with {target} for the call's target.
	Message string
}
