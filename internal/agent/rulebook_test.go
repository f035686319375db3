package agent

import (
	"testing"

	"github.com/scenarios/scenarios/scenario"
)

// worded returns the rulebook of a task whose rules are only sentences, with one in force at each stage.
func worded(sentences ...string) rulebook {
	task := &scenario.Task{Env: scenario.Env{Attributes: scenario.Attributes{"clothes": {"cap", "jeans"}, "soaps": {"mild", "strong"}}}}
	for _, text := range sentences {
		task.Stages = append(task.Stages, scenario.Stage{Instruction: "Do it for Emma.", Goals: []scenario.Goal{{Name: "Washed"}},
			Rules: scenario.Rules{{Kind: "rule", Subject: text, Text: text}}})
	}
	return rulebookOf(task)
}

func TestARewordedRuleHasNotChanged(t *testing.T) {
	for sentences, want := range map[[2]string]bool{
		{"cap uses mild.", "cap and jeans use mild."}: false,
		{"cap uses mild.", "cap uses strong."}:        true,
		{"cap and jeans use mild.", "cap uses mild."}: true,
		{"cap before jeans.", "jeans before cap."}:    true,
		{"Emma likes mild.", "Nobody likes mild."}:    true,
		{"mild has run out.", "cap uses mild."}:       true,
		{"Wash cap 2 times.", "Wash cap 3 times."}:    true,
	} {
		if got := worded(sentences[:]...).changes(); got != want {
			t.Errorf("%q: got %v", sentences, got)
		}
	}
}

func TestWorkDependsOnASentenceThatTheUserDoesNotRepeat(t *testing.T) {
	rules := worded("cap uses mild.", "cap uses mild.", "cap and jeans use mild.")
	for said, want := range map[string]int{
		"Wash the cap.": 2, "Wash the jeans.": 0, "Wash the cap with mild.": -1, "Wash the cap with strong.": -1, "Wash the socks.": -1,
	} {
		if got := rules.lag(2, said); got != want {
			t.Errorf("%s: got %d, want %d", said, got, want)
		}
	}
}
