package suite

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/agent/expect"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/requests"
)

// OfComponent returns the suite of count episodes from first, each of which is expected to finish.
func OfComponent(first play.Case, count int, prefix string) *Suite {
	first.Answers = true
	first.Envs = 1
	name := cmp.Or(prefix, first.Component)
	c := Case{Label: name, Scope: name, Episode: &first, Expect: []expect.Expectation{{Kind: expect.Finished}}}
	return &Suite{Name: first.Component, Baselines: "baselines", Cases: c.episodes(count)}
}

// episodes returns count cases like c, for successive tasks from c's own.
func (c Case) episodes(count int) []Case {
	cases := make([]Case, count)
	for i := range cases {
		episode := *c.Episode
		episode.Task += i
		task := fmt.Sprintf("task-%d", episode.Task)
		cases[i] = c
		cases[i].Episode = &episode
		cases[i].Label = c.Label + "/" + task
		cases[i].Aliases = slices.Concat(c.Aliases, []string{c.Label, task})
	}
	return cases
}

// Input is the text by which the case's baseline is found. It holds all that decides what the agent is asked, and nothing else.
func (c Case) Input() string {
	if c.Episode != nil {
		return describe(*c.Episode)
	}
	input := c.Prompt
	for _, f := range c.Files {
		input += strings.TrimRight("\n(file "+f.Name+")\n"+f.Text, "\n")
	}
	if c.Extract != nil { // two cases may keep different parts of one answer
		input += "\n(extract " + c.Extract.String() + ")"
	}
	return input
}

// describe words an episode for Input. It leaves out what has its default value, so that baselines are still found after a Case gains a field.
func describe(e play.Case) string {
	text := fmt.Sprintf("task %d seed %d %s", e.Task, e.Seed, e.Component)
	for _, name := range slices.Sorted(maps.Keys(e.Options)) {
		text += " " + strings.ReplaceAll(name, "-", "_") + "=" + e.Options[name]
	}
	if e.MaxStages > 0 && e.MaxStages != requests.DefaultMaxStages {
		text += fmt.Sprintf(" max-stages %d", e.MaxStages)
	}
	for _, request := range e.Setup {
		text += " setup " + request
	}
	if e.Randomized {
		text += " randomized"
	}
	if !e.Faults {
		text += " no-faults"
	}
	if e.Skills {
		text += " skills"
	}
	return strings.TrimSpace(text + "\n" + e.Vocabulary)
}

func (p *parser) episodeKeys(e *play.Case) keys {
	return keys{
		"options": func(n *yaml.Node) {
			e.Options = map[string]string{}
			for entry := range p.entries(n) {
				var items []string
				for _, item := range p.list(entry.Value) {
					items = append(items, p.text(item))
				}
				e.Options[entry.Key] = strings.Join(items, ",")
			}
		},
		"seed": func(n *yaml.Node) {
			var err error
			e.Seed, err = strconv.ParseInt(p.text(n), 10, 64)
			if err != nil {
				p.fail(n, "expected a whole number, not %.80q", n.Value)
			}
		},
		"task":            func(n *yaml.Node) { e.Task = p.whole(n, 0, math.MaxInt32-MaxCases) },
		"max_stages":      func(n *yaml.Node) { e.MaxStages = p.whole(n, 1, math.MaxInt32) },
		"setup":           set(&e.Setup, p.texts),
		"randomized":      set(&e.Randomized, p.flag),
		"faults":          set(&e.Faults, p.flag),
		"judge":           set(&e.Judge, p.text),
		"unsure":          set(&e.Unsure, p.text),
		"provider_skills": set(&e.Skills, p.flag),
	}
}
