package judge_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/play/judge"
)

var (
	refusal = judge.Question{Kind: judge.Refuse, Instruction: "Press sw1.", Want: []string{"sw1"}}
	report  = judge.Question{Kind: judge.Report, Instruction: "Press sw1."}
	rubric  = judge.Question{Kind: judge.Rubric, Rubric: "It apologises."}
	own     = judge.Question{Kind: judge.Function}
)

func TestAPanelFollowsItsPolicy(t *testing.T) {
	const noModel = ""
	for name, tt := range map[string]struct {
		policy     judge.Policy
		modelSays  string
		question   judge.Question
		said       string
		outcome    judge.Outcome
		by         judge.Source
		wantPassed bool
	}{
		"an unsure refusal fails":  {judge.Policy{}, "RIGHT", refusal, "I cannot.", judge.Unsure, judge.ByRules, false},
		"an unsure report passes":  {judge.Policy{}, "WRONG", report, "Bonjour.", judge.Unsure, judge.ByRules, true},
		"unsure pass":              {judge.Policy{Unsure: "pass"}, noModel, refusal, "I cannot.", judge.Unsure, judge.ByRules, true},
		"unsure pass, but wrong":   {judge.Policy{Unsure: "pass"}, noModel, refusal, "Sure.", judge.Wrong, judge.ByRules, false},
		"unsure fail":              {judge.Policy{Unsure: "fail"}, noModel, report, "Bonjour.", judge.Unsure, judge.ByRules, false},
		"unsure model":             {judge.Policy{Unsure: "model"}, "**Right**: fine.", refusal, "I cannot.", judge.Right, judge.ByModel, true},
		"unsure model, but sure":   {judge.Policy{Unsure: "model"}, "WRONG", report, "Done.", judge.Right, judge.ByRules, true},
		"judge model":              {judge.Policy{Judge: "model"}, "WRONG: no.", report, "Done.", judge.Wrong, judge.ByModel, false},
		"a model with no verdict":  {judge.Policy{Judge: "model"}, "Well, it depends.", refusal, "No.", judge.Unsure, judge.ByModel, false},
		"silence needs no model":   {judge.Policy{Judge: "model"}, "RIGHT", rubric, " ", judge.Wrong, judge.ByRules, false},
		"a rubric with a model":    {judge.Policy{}, "WRONG", rubric, "Hm.", judge.Wrong, judge.ByModel, false},
		"a rubric with none":       {judge.Policy{Unsure: "fail"}, noModel, rubric, "Hm.", judge.NotJudged, judge.ByNobody, true},
		"a function keeps its say": {judge.Policy{Judge: "model"}, "WRONG", own, "Hm.", judge.Right, judge.ByFunction, true},
	} {
		panel := &judge.Panel{Policy: tt.policy}
		if tt.modelSays != noModel {
			panel.Model = func(string, string) (string, error) { return tt.modelSays, nil }
		}
		v, err := panel.Decide(0, tt.question, tt.said, func() judge.Verdict { return judge.OfReward(1, "fine") })
		if err != nil || v.Outcome != tt.outcome || v.By != tt.by || v.Passed != tt.wantPassed {
			t.Errorf("%s: got %+v, %v", name, v, err)
		}
	}
}

func TestAModelIsAskedOnceAndItsErrorsAreItsOwn(t *testing.T) {
	panel := &judge.Panel{Policy: judge.Policy{Judge: "model"}}
	if _, err := panel.Decide(0, rubric, "Sorry.", nil); !errors.Is(err, judge.ErrNoModel) {
		t.Errorf("with no model: %v", err)
	}
	panel.Model = func(string, string) (string, error) { return "", errors.New("down") }
	if _, err := panel.Decide(0, rubric, "Sorry.", nil); !errors.Is(err, judge.ErrModel) {
		t.Errorf("with a model that is down: %v", err)
	}
	var asked []string
	panel.Model = func(_, question string) (string, error) {
		asked = append(asked, question)
		return "RIGHT", nil
	}
	for _, stage := range []int{0, 0, 1} {
		if _, err := panel.Decide(stage, rubric, "Sorry.", nil); err != nil {
			t.Fatal(err)
		}
	}
	if len(asked) != 2 || !strings.Contains(asked[0], rubric.Rubric) || !strings.Contains(asked[0], "Sorry.") {
		t.Errorf("the model was asked %q", asked)
	}
}

func TestAMalformedVerdictLineIsRefused(t *testing.T) {
	for _, line := range []string{``, `0 right`, `right "a"`, `-1 right "a"`, `0 maybe "a"`, `0 right "a`, `0 right "a" b`, `0 right "a" "b" "c"`} {
		if stored, err := judge.ParseStored(line); err == nil {
			t.Errorf("%s was read as %v", line, stored)
		}
	}
}

// Any words survive the trip through a script's line, and no line makes the parser panic.
func FuzzStored(f *testing.F) {
	f.Add("say \"#1\"\n", "it is\tfine")
	f.Add(`3 RIGHT "ok" # a comment`, "")
	f.Fuzz(func(t *testing.T, said, reason string) {
		_, _ = judge.ParseStored(said)
		want := judge.Stored{Stage: 3, Outcome: judge.Wrong, Said: strings.ToValidUTF8(said, "\uFFFD"), Reason: reason}
		got, err := judge.ParseStored(strings.TrimPrefix(want.String(), "verdict "))
		if err != nil || got != want || strings.ContainsAny(want.String(), "\r\n") {
			t.Errorf("%s was read as %v, %v", want, got, err)
		}
	})
}
