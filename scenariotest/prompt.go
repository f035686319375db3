package scenariotest

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/script"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

// Prompt runs scripts as test-tools does. Its fields are that command's flags, and their zero values its defaults.
// A script that the prompt saved opens with a case line, which stands in for every field but Provider.
type Prompt struct {
	Provider  scenario.Provider // it need not be registered
	Component string            // a preset or definition, as Name or ID.Name
	Options   scenario.Options  // the component's own, by name
	Seed      int64
	Task      int // which of the seed's tasks, from 0
	Envs      int // --nb-env

	Answers    bool // play text stages and reports, with say
	Skills     bool // offer the provider's skills beside its tools
	Randomized bool // draw names from the vocabulary
	NoFaults   bool // inject none of the stages' faults
}

// Run runs the lines of a script, and returns what they printed.
// A failed expect, a line that does not parse or a panic fails the test, and shows the output so far.
func (p Prompt) Run(t testing.TB, lines string) string {
	t.Helper()
	return p.run(t, "script", lines)
}

// RunFile is Run for a script in a file.
func (p Prompt) RunFile(t testing.TB, path string) string {
	t.Helper()
	text, err := textfile.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	return p.run(t, path, string(text))
}

func (p Prompt) run(t testing.TB, name, text string) string {
	t.Helper()
	var out strings.Builder
	if err := script.New(script.Options{Out: &out, Notices: &out, Open: p.open, Recheck: p.recheck}).RunText(name, text); err != nil {
		t.Errorf("%v\n%s", err, &out)
	}
	return out.String()
}

func (p Prompt) open(header *play.Case) (*play.Game, error) {
	if err := p.Provider.Validate(); err != nil {
		return nil, fmt.Errorf("the Provider: %w", err)
	}
	prefix := p.Provider.ID + "."
	c := play.NewCase(prefix + strings.TrimPrefix(p.Component, prefix))
	c.Options = p.Options
	c.Seed = p.Seed
	c.Task = p.Task
	c.Envs = cmp.Or(p.Envs, 2)
	c.MaxStages = requests.DefaultMaxStages
	c.Answers = p.Answers
	c.Skills = p.Skills
	c.Randomized = p.Randomized
	c.Faults = !p.NoFaults
	switch {
	case header == nil && p.Component == "":
		return nil, errors.New("set Component, since the script has no case line")
	case header == nil:
	case !strings.HasPrefix(header.Component, prefix) || p.Component != "" && header.Component != c.Component:
		return nil, fmt.Errorf("the script was saved from %s, not %s", header.Component, strings.TrimSuffix(c.Component, "."))
	default:
		c = *header
	}
	component, err := play.FindIn(p.Provider, c.Component)
	if err != nil {
		return nil, err
	}
	return component.Open(c)
}
