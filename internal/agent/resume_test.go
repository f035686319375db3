package agent_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

const threeCases = "[{id: x, prompt: p, expect: a}, {id: y, prompt: q, expect: a}, {id: z, prompt: r, expect: a}]"

func TestResumeRepeatsOnlyWhatHasNoVerdict(t *testing.T) {
	o := agent.Options{Artifacts: t.TempDir(), Resume: true, Override: suite.Settings{Repeat: 2}}
	run(t, threeCases, o, saying("a", "a", "b", "down", "down", "a")).want(t, 3, "1 passed, 2 error", "--resume")
	// Any attempt but the two that met an error would now find the agent down. The failure stands.
	run(t, threeCases, o, saying("a", "a", "down")).want(t, 1, "2 passed, 1 failed; pass rate 5 of 6", "resumed: 4 of the attempts")
	o.MinPassRate = new(0.8)
	run(t, threeCases, o, saying("down")).want(t, 0, "pass rate 5 of 6", "resumed: 6 of the attempts")
}

func TestResumeRefusesOtherSettings(t *testing.T) {
	started := agent.Options{Artifacts: t.TempDir(), Embedder: letters{}}
	run(t, threeCases, started, saying("a")).want(t, 0)
	type command struct {
		agent.Options
		cases  string
		runner agent.Runner
	}
	for want, change := range map[string]func(*command){
		"--repeat was 0, and is now 2":           func(c *command) { c.Override.Repeat = 2 },
		"--repeat-failure was 0, and is now 1":   func(c *command) { c.Retries = 1 },
		"--timeout was":                          func(c *command) { c.Override.Timeout = time.Second },
		`r's model was not set, and is now "m2"`: func(c *command) { c.runner.Spec.Model = "m2" },
		"r's temperature was 0, and is now 0.5":  func(c *command) { c.runner.Spec.Temperature = 0.5 },
		"its runners were r, and are now s":      func(c *command) { c.runner.Spec.Name = "s" },
		"the case y,":                            func(c *command) { c.cases = strings.Replace(threeCases, "prompt: q", "prompt: new", 1) },
		"the case x,":                            func(c *command) { c.cases = strings.Replace(threeCases, "expect: a", "expect: b", 1) },
		"it had 3 cases, and now has 1":          func(c *command) { c.cases = wantsA },
		"it has no run.json":                     func(c *command) { c.Artifacts += "/x" },
	} {
		c := command{started, threeCases, saying("a")}
		c.Resume = true
		change(&c)
		s, err := suite.Parse("s.yaml", []byte(c.cases), "")
		if err != nil {
			t.Fatal(err)
		}
		prepared, err := agent.Prepare(t.Context(), s, []agent.Runner{c.runner}, c.Options)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := prepared.All(t.Context(), s.Cases); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if s, err := agent.ReadSummary(started.Artifacts); err != nil || !s.OK {
		t.Error("a refusal cost the run its report: ", err)
	}
}

func TestAReportLargerThanAnyTextFileIsRead(t *testing.T) {
	dir := t.TempDir()
	run(t, threeCases, agent.Options{Artifacts: dir}, saying("a")).want(t, 0)
	path := filepath.Join(dir, "results.json")
	text, err := textfile.Read(path)
	if err == nil {
		err = textfile.Write(path, append(bytes.Repeat([]byte(" "), textfile.MaxSize), text...))
	}
	if err != nil {
		t.Fatal(err)
	}
	if s, err := agent.ReadSummary(dir); err != nil || len(s.Results) != 3 {
		t.Error(s, err)
	}
}
