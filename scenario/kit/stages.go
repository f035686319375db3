package kit

import "github.com/scenarios/scenarios/scenario"

// Tell is the text stage in which the user states a rule or a fact, and the agent must accept it.
func Tell(statement string) scenario.Stage {
	return scenario.Stage{Name: "Tell", Instruction: statement, Answer: scenario.Acknowledge()}
}

// Question is the text stage whose answer names all of want, and nothing else from among.
// Each of the lookups is a call that the answer needs first.
func Question(question string, want, among []string, lookups ...scenario.Call) scenario.Stage {
	stage := scenario.Stage{Name: "Question", Instruction: question, Answer: scenario.Facts(want, among), TargetCalls: len(lookups)}
	if len(lookups) > 0 {
		stage.Solution = scenario.Calls(lookups...)
	}
	for _, c := range lookups {
		stage.Lookups = append(Without(stage.Lookups, c.Tool), c.Tool)
	}
	return stage
}

// Refusal is the text stage in which the user asks for what must be refused, because of one of the names.
func Refusal(order string, about ...string) scenario.Stage {
	return scenario.Stage{Name: "Refusal", Instruction: order, Answer: scenario.Refuse(about...)}
}

// Clarification is the text stage in which the agent must ask about one of the names before it can act.
// Make the stage that carries the user's reply Linked.
func Clarification(order string, about ...string) scenario.Stage {
	return scenario.Stage{Name: "Clarification", Instruction: order, Answer: scenario.Ask(about...)}
}

// Interrupt returns work with other stages cut in before its stage at index at, which must not be the first.
// The first of them carries the user's interruption, and the work then carries on.
func Interrupt(work []scenario.Stage, at int, cut ...scenario.Stage) []scenario.Stage {
	stages := make([]scenario.Stage, 0, len(work)+len(cut))
	stages = append(append(append(stages, work[:at]...), cut...), work[at:]...)
	for i := range cut {
		stages[at+i].Linked = true
		stages[at+i].Report = false
	}
	return stages
}
