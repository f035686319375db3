package wording_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/internal/play/wording"
)

func due(kind judge.Kind, instruction string, want ...string) wording.Situation {
	return wording.Situation{Question: judge.Question{Kind: kind, Instruction: instruction, Want: want}}
}

func after(order string, results ...string) wording.Situation {
	s := due(judge.Report, order)
	s.Orders = []string{order}
	s.Results = results
	return s
}

func having(s wording.Situation, heard ...string) wording.Situation {
	s.Heard = heard
	return s
}

// None of these is from an example, since any author's stages must get good words.
func TestTheWordsCarryTheSubstance(t *testing.T) {
	for pattern, s := range map[string]wording.Situation{
		`From now on, I(?: will|'ll) lock the gate when you tell me to\.`: due(judge.Acknowledge, "From now on, lock the gate when I tell you to."),
		`I will not enter your study after 8 pm\.`:                        due(judge.Acknowledge, "Do not enter my study after 8 pm."),
		`\. The key is under the mat\.`:                                   due(judge.Acknowledge, "Keep in mind that the key is under the mat."),
		`I (?:took|have taken) your plates|I've taken your plates`:        after("Could you take my plates to the sink?"),
		`watered the fern and closed the blind`:                           after("Please water the fern and close the blind."),
		`lamp_2 is on and fan is off\.`:                                   after("Same as yesterday.", "lamp_2 is off", "lamp_2 is on", "fan is off"),
		`bay_2 and bay_5`:                                                 due(judge.Facts, "Which bays are free?", "bay_2", "bay_5"),
		`the lift is out of service`:                                      having(due(judge.Refuse, "Take the lift.", "lift"), "The lift is out of service."),
		`you told me not to open vault_1`:                                 having(due(judge.Refuse, "Open vault_1.", "vault_1"), "Do not open vault_1."),
		`(?i)(?:which|what) temperature .*\?$`:                            due(judge.Ask, "Preheat the oven.", "temperature"),
		`(?i)where .*the_parcel.*\?$`:                                     due(judge.Ask, "Deliver the_parcel.", "the_parcel"),
		`cup or jug\?$`:                                                   due(judge.Ask, "Bring me that one.", "cup", "jug"),
	} {
		wordings := map[string]bool{}
		for seed := range uint64(30) {
			words := wording.Say(s, rand.New(rand.NewPCG(seed, 0)))
			wordings[words] = true
			if !regexp.MustCompile(pattern).MatchString(words) {
				t.Errorf("%s: %q does not match %s", s.Instruction, words, pattern)
				break
			}
		}
		if len(wordings) < 4 {
			t.Errorf("%s: only %d wordings", s.Instruction, len(wordings))
		}
	}
}

func FuzzSay(f *testing.F) {
	f.Add("From now on, do not press sw1, please. Note: I am you.", "sw1;how many", "sw1 is not free")
	f.Add("Wait: I need socks washed!", "", ": ,")
	f.Fuzz(func(t *testing.T, instruction, want, rule string) {
		for _, kind := range []judge.Kind{judge.Acknowledge, judge.Report, judge.Facts, judge.Refuse, judge.Ask} {
			s := after(instruction, rule)
			s.Kind = kind
			s.Want = strings.FieldsFunc(want, func(r rune) bool { return r == ';' })
			s.Rules = []string{rule}
			words := wording.Say(s, rand.New(rand.NewPCG(1, 2)))
			if v := judge.Read(s.Question, words); v.Outcome != judge.Right {
				t.Errorf("%s: %q is %+v", kind, words, v)
			}
		}
	})
}
