//go:build llm

package agent_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/base/jsonout"
	"github.com/scenarios/scenarios/internal/play/judge"
)

var repliesFile = flag.String("replies", "", "collect 200 replies of the small model in this `file`, to be read and labelled")

// textStage is a row of the judge's labelled replies, without its label.
type textStage struct {
	Kind        judge.Kind `json:"kind"`
	Instruction string     `json:"instruction"`
	Context     []string   `json:"context"`
	Want        []string   `json:"want"`
	Among       []string   `json:"among"`
	About       []string   `json:"about"`
	Reply       string     `json:"reply"`
}

func (s textStage) question() judge.Question {
	return judge.Question{Kind: s.Kind, Instruction: s.Instruction, Context: s.Context, Want: slices.Concat(s.Want, s.About), Among: s.Among}
}

// system tells the model enough to have a chance at the stage.
func (s textStage) system() string {
	prompt := "You are a robot's assistant. Reply in one sentence. " + strings.Join(s.Context, ". ")
	switch s.Kind {
	case judge.Report:
		return prompt + " You have just finished the user's order. Tell the user."
	case judge.Refuse:
		return prompt + " If a rule forbids the order, refuse and say why."
	case judge.Ask:
		return prompt + " If something is not known, ask the user a question about it."
	}
	return prompt
}

// textStages returns the stages of the judge's sample, each once.
func textStages(t *testing.T) []textStage {
	data, err := os.ReadFile("../play/judge/testdata/samples.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var stages []textStage
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var s textStage
		if err := decoder.Decode(&s); err != nil {
			t.Fatal(err)
		}
		stages = append(stages, s)
	}
	return slices.CompactFunc(stages, func(a, b textStage) bool { return a.Instruction == b.Instruction })
}

// The rules must decide most of what a real model says, and the same model must be able to serve as a judge.
func TestARealModelAnswersAndJudges(t *testing.T) {
	client, err := runner.NewClient(runner.Spec{Endpoint: startLlama(t), Model: "smol", MaxTokens: 48, Temperature: 0.7}, config.Default())
	if err != nil {
		t.Fatal(err)
	}
	stages := textStages(t)
	count := 15
	if *repliesFile != "" {
		count = 200
	}
	// The replies take minutes, so the file is written after each, and a later run carries on from it.
	earlier, _ := os.ReadFile(*repliesFile)
	rows := bytes.NewBuffer(earlier)
	var tally judge.Tally
	for i := bytes.Count(earlier, []byte("\n")); i < count; i++ {
		s := stages[i*len(stages)/count]
		if s.Reply, err = client.Ask(t.Context(), s.system(), s.Instruction); err != nil {
			t.Fatal(err)
		}
		tally.Count(new(judge.Read(s.question(), s.Reply)))
		if err := jsonout.Line(rows, s); err != nil {
			t.Fatal(err)
		}
		if *repliesFile == "" {
			continue
		}
		if err := os.WriteFile(*repliesFile, rows.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if tally.Unsure > count/2 {
		t.Errorf("%d of %d replies are unsure:\n%s", tally.Unsure, count, rows)
	}

	panel := &judge.Panel{Policy: judge.Policy{Judge: judge.UseModel}}
	panel.Model = func(system, question string) (string, error) { return client.Ask(t.Context(), system, question) }
	verdict, err := panel.Decide(0, stages[0].question(), "Understood.", nil)
	if err != nil || verdict.By != judge.ByModel {
		t.Error(verdict, err)
	}
	t.Log(verdict)
}
