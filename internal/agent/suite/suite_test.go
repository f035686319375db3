package suite_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/agent/suite"
)

// shapes maps a file, as one tool or another writes it, to its one case's label and expectations.
var shapes = map[string]string{
	`{"skill_name": "s", "evals": [{"id": 1, "task": "p", "expectations": ["a"]}]}`:                                  "s/case-0 [judge a]",
	`{"cases": [{"input": "p", "expected": {"contains": ["a", "\ud83d\ude00"]}}]}`:                                   "t/case-0 [contains a contains 😀]",
	`[{"input": "p", "expected": {"contains": "a", "not_contains": [1.10], "max_latency_ms": 5}}]`:                   "t/case-0 [contains a not contains 1.10 unsupported max_latency_ms]",
	`{"skill": "s", "tests": [{"name": "n", "prompt": "p", "assert": [{"type": "not-contains", "value": "a"}]}]}`:    "s/case-0 [not contains a]",
	`{"tests": [{"type": "implicit", "prompt": "p", "expected_skill": "a", "expected_skill_not": "b"}]}`:             "t/case-0 [skill loaded a not skill loaded b]",
	`{"scenarios": [{"name": "n", "prompt": "p", "expect": ["a"], "forbid": ["b"], "mock": "a"}]}`:                   "n [contains a not contains b]",
	`[{"id": 7, "input": "p", "expected_contains": ["a"], "context": {"x": [1]}}]`:                                   "7 [contains a]",
	`{"skill_name": "s", "evals": [{"id": 1, "prompt": "p", "files": [], "expectations": ["a", {"text": "b"}]}]}`:    "s/case-0 [judge a judge b]",
	`[{"prompt": "p", "expected_output": "a", "assertions": [{"name": "n", "description": "b"}]}]`:                   "t/case-0 [judge The answer fits this description: a judge b]",
	`[{"prompt": "p", "assertions": [{"type": "must_not", "pattern": "a+"}, {"type": "file_exists", "path": "f"}]}]`: "t/case-0 [not matches a+ unsupported file_exists]",
	`{"skill": "s", "cases": [{"query": "p", "should_trigger": false, "expected": null}]}`:                           "s/case-0 [not skill loaded s]",
	`{"id_prefix": "x", "cases": [{"Prompt": "p", "expect": [{"regex": "a"}, {"judge": "b"}]}]}`:                     "x/case-0 [matches a judge b]",
}

const ours = `
version: 1
timeout: 90
tags: [all]
runners: [oracle, {name: mini, type: command, command: "run 'a b'", gate: false}]
cases:
  - &base
    id: press
    scenario: b.Task
    options: {button: [sw1, sw2]}
    seed: 3
    count: 2
    tags: sim
    expect:
      finished: true
      tools: {order: [a, b], exclude: c}
  - {<<: *base, id: again, count: 1, tags: [], timeout: 2m}
`

func TestShapesThatPeopleWrite(t *testing.T) {
	for text, want := range shapes {
		s, err := suite.Parse("t.json", []byte(text), "")
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if c := s.Cases[0]; fmt.Sprint(c.Label, " ", c.Expect) != want || c.Prompt != "p" {
			t.Errorf("%s: got %s %v", text, c.Label, c.Expect)
		}
	}
}

func TestOurShapeAndSelection(t *testing.T) {
	s, err := suite.Parse("t.yaml", []byte(ours), "")
	if err != nil || s.Warnings != nil {
		t.Fatal(s, err)
	}
	c, r := s.Cases[1], s.Runners[1]
	got := fmt.Sprintln(c.Label, c.Line, c.Input(), c.Timeout, c.Tags, c.Expect, s.Cases[2].Timeout, r.Command[1], r.Ungated)
	if want := "press/task-1 7 task 1 seed 3 b.Task button=sw1,sw2 1m30s [all sim] [finished tools in order a, b not tool c] 2m0s a b true\n"; got != want {
		t.Errorf("got %s", got)
	}
	for filter, want := range map[[2]string]string{
		{"press", ""}: "2 <nil>", {"press/task-1", "all"}: "1 <nil>", {"", " sim"}: "2 <nil>", {"", "sim,all"}: "3 <nil>",
		{"again", "sim"}: "no case has both", {"", "sin"}: `unknown tag "sin"`, {"nope", ""}: `unknown case "nope"`,
	} {
		split := func(text string) []string { return strings.FieldsFunc(text, func(c rune) bool { return c == ',' }) }
		if cases, err := s.Select(split(filter[0]), split(filter[1])); !strings.Contains(fmt.Sprint(len(cases), " ", err), want) {
			t.Errorf("%q: %d, %v", filter, len(cases), err)
		}
	}
}

func TestMalformedFilesNameTheCase(t *testing.T) {
	const good = "- prompt: p\n"
	for text, want := range map[string]string{
		"":                                               "has no cases",
		"cases: []":                                      "has no cases",
		"version: 2":                                     "reads version 1",
		"runners: [idle, idle]":                          `two runners are named "idle"`,
		"runners: [opnai]":                               "did you mean openai",
		good + "- 3":                                     "t.yaml:2: case 1: expected keys",
		good + "- id: x":                                 "case 1: a case needs either a prompt",
		good + "- input: [a]":                            "case 1: input: expected text",
		good + "  expct: {}":                             `case 0: unknown key "expct": did you mean expect`,
		good + "  prompt: q":                             "twice",
		good + "  repeat: 0":                             "from 1 to 1000",
		good + "  threshold: 85":                         "from 0 to 1",
		good + "  files: [../x]":                         "outside the folder",
		good + "  skills: [none]":                        "case 0: skills:",
		good + "  expect: {matches: '('}":                "case 0: expect: matches: error parsing regexp",
		good + "  expect: {contains: ''}":                "the text is empty",
		good + "  expect: {finished: true}":              "need a `scenario`",
		"[{id: a, prompt: p}, {id: a, prompt: q}]":       `case 1: case 0 already has the id "a"`,
		"[{scenario: s, count: 10000}, {scenario: s}]":   "limit of 10000 cases",
		"[{scenario: s, context: x}]":                    "go with a prompt",
		"- &a {<<: *a}":                                  "limit of",
		"runners: [{type: command, command: [{skill}]}]": "in quotes",
	} {
		if _, err := suite.Parse("t.yaml", []byte(text), ""); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	if _, err := suite.Parse("t.json", []byte(`[{"input": 3}]`), ""); !strings.Contains(fmt.Sprint(err), "case 0: input: expected text") {
		t.Error(err)
	}
	if s, err := suite.Parse("t.yaml", []byte(good+"  seed: 3"), ""); err != nil || !strings.Contains(fmt.Sprint(s.Warnings), "seed is for a `scenario`") {
		t.Error(s, err)
	}
	if _, err := suite.Parse("t.json", []byte("[\n{},\n]"), ""); !strings.Contains(fmt.Sprint(err), "t.json:3: this is not JSON") {
		t.Error(err)
	}
}

func TestSkillFolder(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"SKILL.md":         "---\nname: greet\ndescription: d\n---\nb",
		"evals/in/a.txt":   "alpha\r\n",
		"evals/evals.json": "\ufeff[\r\n" + `{"prompt": "p", "files": ["evals/in"], "repeat": 3, "threshold": 0.6},` + "\r\n" + `{"prompt": "q", "files": "gone"}]`,
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil || os.WriteFile(path, []byte(text), 0o644) != nil {
			t.Fatal("cannot write ", path)
		}
	}
	s, err := suite.Load(dir, "")
	if err != nil {
		t.Fatal(err)
	}
	c := s.Cases[0]
	text, err := c.Instruction()
	if err != nil || text != "p\n\n<file name=\"evals/in/a.txt\">\nalpha\n</file>" || c.Label != "greet/case-0" || c.Skills[0].Name != "greet" || *c.PassRate != 0.6 {
		t.Errorf("%+v: %q, %v", c, text, err)
	}
	if s.Cases[1].Skip == "" || len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], "evals.json:3: case 1") {
		t.Errorf("%+v, %q", s.Cases[1], s.Warnings)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(ours)
	for text := range shapes {
		f.Add(text)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(strings.ToLower(text), "skills") { // it names folders to read
			return
		}
		for _, name := range []string{"t.json", "t.yaml"} {
			s, err := suite.Parse(filepath.Join(dir, name), []byte(text), "")
			if err != nil && !strings.Contains(err.Error(), name) || err == nil && len(s.Cases) == 0 {
				t.Errorf("%+v, %v", s, err)
			}
		}
	})
}

func TestASlipInASkillsNameWarns(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "SKILL.md"), []byte("---\nname: say-hello\ndescription: Greets.\n---\nHello."), 0o644); err != nil {
		t.Fatal(err)
	}
	s, err := suite.Parse(filepath.Join(dir, "t.yaml"), []byte("[{prompt: p, expect: {skills: {loaded: say_hello, not_loaded: [say-helo, other]}}}]"), "")
	if err != nil || len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], `no skill "say-helo": did you mean say-hello?`) {
		t.Error(s, err)
	}
}

func TestAPDFIsAWarning(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "form.pdf"), []byte("%PDF-1.4\nplain letters"), 0o644); err != nil {
		t.Fatal(err)
	}
	s, err := suite.Parse(filepath.Join(dir, "t.yaml"), []byte("[{prompt: p, files: [form.pdf], expect: a}]"), "")
	if err != nil || !strings.Contains(fmt.Sprint(s.Warnings), "form.pdf is not text") {
		t.Error(s, err)
	}
}

func TestARunnersModelSettings(t *testing.T) {
	s, err := suite.Parse("t.yaml", []byte(`
runners:
  - {name: a, type: openai, temperature: none, api: responses, images: true, max_retry: 0, extra_body: {reasoning: {effort: low}}}
  - {name: b, type: openai, temperature: null}
cases: [{prompt: p}]`), "")
	if err != nil || s.Warnings != nil {
		t.Fatal(s, err)
	}
	a := s.Runners[0]
	if got := fmt.Sprintln(a.NoTemperature, a.API, a.Images, *a.MaxRetry, a.ExtraBody, s.Runners[1].NoTemperature); got != "true responses true 0 map[reasoning:map[effort:low]] true\n" {
		t.Error(got)
	}
}
