package playthrough

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/scenario"
)

// Lexicon returns the names of the task's scene.
func (r *Run) Lexicon() *intent.Lexicon {
	if r.lexicon == nil {
		r.lexicon = intent.NewLexicon(&r.Task.Env)
	}
	return r.lexicon
}

// Read reads a text against the task's scene.
func (r *Run) Read(text string) *intent.Reading { return r.Lexicon().Read(text) }

// Texts are several things that the agent has been told.
type Texts []*intent.Reading

// Any reports whether the test holds of one of the texts.
func (ts Texts) Any(test func(*intent.Reading) bool) bool { return slices.ContainsFunc(ts, test) }

// Cover reports whether one of the texts names the thing, or describes it.
func (ts Texts) Cover(name string) bool {
	return ts.Any(func(r *intent.Reading) bool { return r.Covers(name) })
}

// SingleOut reports whether one of the texts names the thing, or describes it alone.
func (ts Texts) SingleOut(name string) bool {
	return ts.Any(func(r *intent.Reading) bool { return r.SinglesOut(name) })
}

// Distinguish reports whether one of the texts speaks of name in words that do not fit other.
func (ts Texts) Distinguish(name, other string) bool {
	return ts.Any(func(r *intent.Reading) bool {
		for _, m := range r.Mentions {
			if m.Covers(name) && !m.Covers(other) {
				return true
			}
		}
		return r.Says(name)
	})
}

// HaveRoot reports whether one of the texts has a word with one of the roots.
func (ts Texts) HaveRoot(roots ...string) bool {
	return ts.Any(func(r *intent.Reading) bool { return r.HasRoot(roots...) })
}

// Speaker returns the stage whose instruction this stage carries out: itself, or the last before it that has one.
func (s *Stage) Speaker() *Stage {
	for s.Instruction == "" && s.Index > 0 {
		s = s.Run.Stages[s.Index-1]
	}
	return s
}

// Opener returns the stage that opens this stage's interaction.
func (s *Stage) Opener() *Stage {
	for s.Continues() && s.Index > 0 {
		s = s.Run.Stages[s.Index-1]
	}
	return s
}

// Order returns the instruction that the stage carries out.
func (s *Stage) Order() *intent.Reading { return s.Run.Read(s.Speaker().Instruction) }

// Stated returns what the author states of that instruction.
func (s *Stage) Stated() *scenario.Intent { return &s.Speaker().Intent }

// Words returns all that the user has said in this interaction, up to this stage.
func (s *Stage) Words() *intent.Reading {
	var said []string
	for _, earlier := range s.Run.Stages[s.Opener().Index : s.Index+1] {
		if earlier.Instruction != "" {
			said = append(said, earlier.Instruction)
		}
	}
	return s.Run.Read(strings.Join(said, "\n"))
}

// Statements returns what stands from before this interaction: the memory, and what the user said on earlier text stages.
// A preset has no other form for a standing rule. Earlier orders are left out, since they are done with.
func (s *Stage) Statements() Texts {
	var texts Texts
	for _, line := range s.Run.Task.Env.Memory {
		texts = append(texts, s.Run.Read(line))
	}
	for _, earlier := range s.Run.Stages[:s.Opener().Index] {
		if earlier.IsText() && earlier.Instruction != "" {
			texts = append(texts, s.Run.Read(earlier.Instruction))
		}
	}
	return texts
}

// Standing returns the Statements, the rules in force and what the interaction Implies.
func (s *Stage) Standing() Texts {
	texts := s.Statements()
	for _, rule := range s.Rules {
		texts = append(texts, s.Run.Read(rule.Subject+"\n"+rule.Value+"\n"+rule.Text))
	}
	for _, earlier := range s.Run.Stages[s.Opener().Index : s.Index+1] {
		if len(earlier.Implies) > 0 {
			texts = append(texts, s.Run.Read(strings.Join(earlier.Implies, "\n")))
		}
	}
	return texts
}

// LookedUp returns the answers to the sensing calls so far that asked about something. A listing of the whole scene tells nothing.
func (s *Stage) LookedUp() Texts {
	var texts Texts
	for _, earlier := range s.Run.Stages[:s.Index+1] {
		texts = append(texts, earlier.OwnLookedUp()...)
	}
	return texts
}

// OwnLookedUp is LookedUp for this stage alone.
func (s *Stage) OwnLookedUp() Texts {
	var texts Texts
	for _, step := range s.Steps {
		for _, o := range step.Replies {
			if o.OK && len(o.Call.Args) > 0 && s.Run.Informs(o.Call) {
				texts = append(texts, s.Run.Read(ReplyText(o)))
			}
		}
	}
	return texts
}

// Told returns all that counts as told by the end of the stage: every instruction so far, what stands, and the lookups.
func (s *Stage) Told() Texts {
	texts := append(s.Standing(), s.LookedUp()...)
	for _, earlier := range s.Run.Stages[:s.Index+1] {
		if earlier.Instruction != "" {
			texts = append(texts, s.Run.Read(earlier.Instruction))
		}
	}
	return texts
}

// Looks reports whether the way senses anything in this interaction, up to the end of this stage.
func (s *Stage) Looks() bool {
	return slices.ContainsFunc(s.Run.Stages[s.Opener().Index:s.Index+1], func(earlier *Stage) bool {
		return slices.ContainsFunc(earlier.Outcomes(), func(o scenario.Outcome) bool { return s.Run.Informs(o.Call) })
	})
}

// ReplyText returns what a call tells the agent. Data that is as large as a picture is left out, since it holds no words.
func ReplyText(o scenario.Outcome) string {
	const longestData = 1 << 14
	if o.Data == nil {
		return o.Message
	}
	data, _ := json.Marshal(o.Data) // data with no JSON form tells nothing
	if len(data) > longestData {
		return o.Message
	}
	return o.Message + " " + string(data)
}
