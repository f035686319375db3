package scenario

// FromSolution is a value for Stage.TargetCalls that has the executor count the calls itself.
// On entry it plays the stage's solution on a copy, with no faults.
const FromSolution = -1

// Stage is one thing that the user asks for. An action stage has Goals; a text stage has an Answer.
//
// The goals are judged after each step. If any has failed, the reward is -1 and the stage is lost.
// If all are met, it is 1 and the stage is passed. Otherwise it is 0.
type Stage struct {
	Name string
	// Instruction is what the user says on entry. A stage with none carries on from the one before.
	// A new instruction puts running skills on hold.
	Instruction string
	// Linked says that the instruction belongs to the interaction before it, as the reply to a question does.
	// If the stage before is an action stage with no Report, the instruction is shown as an interruption.
	Linked bool

	Goals []Goal
	// Report makes the agent say that it has finished, once the goals are met.
	Report bool
	// EditsAttributes lets a tool add or remove attribute values. Without it, such an edit loses the stage.
	EditsAttributes bool

	Answer Answer
	// Lookups are the tools that a text stage allows before the answer. Any other call loses it.
	Lookups []string

	// TargetCalls is how many calls an agent needs if nothing goes wrong. Sensing counts, and answers do not.
	// An action stage must set it.
	TargetCalls int
	// MaxCalls is the budget. 0 means twice the target, and at least 3 on a stage with Lookups.
	MaxCalls int

	// OnEntry changes the scene before the stage begins, after any reset by the stage before.
	OnEntry func(View) []Edit
	// ResetAtEnd puts the world back as it was at reset when the stage is left. The log and attributes stay.
	ResetAtEnd bool
	Faults     []Fault

	Solution Solution
	// Says holds wordings of the stage's answer or report, of which the oracle picks one by seed.
	// With none it words its own, from the instruction, the rules and the Answer.
	Says []string
	// Implies lists names that the agent is meant to infer without being told.
	Implies []string
	// Intent states what the instruction means, so that the checks need not guess.
	Intent Intent
	// Given are goals that must be met on entry: what the instruction takes for granted of the scene. Only the checks judge them.
	Given []Goal
	// Waive maps the name of a check, or of one rule as "check/rule", to the reason why it does not apply to this stage.
	Waive map[string]string

	// The sampler fills in the request that made the stage, and the standing rules in force before it.
	Request string
	Rules   Rules

	origin // set only for a Python stage
}

// IsText reports whether the stage is passed by words.
func (s *Stage) IsText() bool { return s.Answer.Kind != "" }

// Budget returns the most calls that the stage allows, given its target: MaxCalls, or what 0 stands for.
// For the commands.
func (s *Stage) Budget(target int) int {
	const leastLookups = 3
	switch {
	case s.MaxCalls > 0:
		return s.MaxCalls
	case len(s.Lookups) > 0:
		return max(2*target, leastLookups)
	}
	return 2 * target
}

// Continues reports whether the stage belongs to the same interaction as the one before it.
// For the commands.
func (s *Stage) Continues() bool { return s.Linked || s.Instruction == "" }

// Source returns the file and line of the author's code that made the stage's goals, answer or solution, or "" and 0.
// For the commands.
func (s *Stage) Source() (file string, line int) {
	file, line = s.origin.Source()
	if file != "" {
		return file, line
	}
	for i := range s.Goals {
		file, line = s.Goals[i].Source()
		if file != "" {
			return file, line
		}
	}
	file, line = s.Answer.Source()
	if file != "" {
		return file, line
	}
	return s.Solution.Source()
}
