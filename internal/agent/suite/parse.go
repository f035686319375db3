package suite

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/agent/expect"
	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/base/yamlfile"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/skill"
)

// defaults is what a file says for all its cases.
type defaults struct {
	Case
	prefix   string
	skillDir string // the folder of the skill that the file sits in, if any
	subject  string // the skill under test
}

// Parse is Load for the text of a file. Paths in it are relative to the file.
func Parse(file string, data []byte, prefix string) (*Suite, error) {
	root, err := tree(file, data)
	if err != nil {
		return nil, err
	}
	p := &parser{file: file, warned: map[string]bool{}, skills: map[string]runner.Skill{}}
	dir := filepath.Dir(file)
	stem := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	s := &Suite{Name: file, Baselines: filepath.Join(dir, "baselines", stem)}
	if stem == "tests" || stem == "evals" { // A skill has only one such file, so its baselines need no folder per file.
		s.Baselines = filepath.Dir(s.Baselines)
	}
	d := defaults{Case: Case{File: file, Scope: stem}, skillDir: skillAround(file)}
	if d.skillDir != "" {
		offered, err := runner.LoadSkill(d.skillDir)
		if err != nil {
			return nil, err
		}
		d.Skills = []runner.Skill{offered}
		d.subject = offered.Name
	}
	cases := root
	if root != nil && root.Kind != yaml.SequenceNode {
		cases = p.header(root, s, &d)
	}
	if p.err == nil && (cases == nil || cases.Kind != yaml.SequenceNode || len(cases.Content) == 0) {
		return nil, fmt.Errorf("%s has no cases: it needs a list under `cases`", file)
	}
	if p.err != nil {
		return nil, p.err
	}
	d.prefix = cmp.Or(prefix, d.prefix)
	labels := map[string]int{}
	for i, n := range p.list(cases) {
		p.place = fmt.Sprintf("case %d: ", i)
		for _, c := range p.cases(n, i, d) {
			if first, taken := labels[c.Label]; taken {
				p.fail(n, "case %d already has the id %q", first, c.Label)
			}
			labels[c.Label] = i
			s.Cases = append(s.Cases, c)
		}
		if len(s.Cases) > MaxCases {
			p.fail(n, "the file is past the limit of %d cases", MaxCases)
		}
		if p.err != nil {
			break
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	s.Warnings = p.warnings
	return s, nil
}

// skillAround returns the skill folder that holds file, directly or under evals/, or "".
func skillAround(file string) string {
	dir := filepath.Dir(file)
	if abs, _ := filepath.Abs(dir); filepath.Base(abs) == "evals" {
		dir = filepath.Join(dir, "..")
	}
	if exists(filepath.Join(dir, skill.FileName)) || exists(filepath.Join(dir, strings.ToLower(skill.FileName))) {
		return dir
	}
	return ""
}

// header reads the file's own keys, and returns its list of cases.
func (p *parser) header(root *yaml.Node, s *Suite, d *defaults) (cases *yaml.Node) {
	table := keys{
		"cases|tests|evals|scenarios": func(n *yaml.Node) { cases = n },
		"id_prefix":                   set(&d.prefix, p.text),
		"skill|skill_name":            func(n *yaml.Node) { d.subject = cmp.Or(d.subject, p.text(n)) },
		"runners":                     set(&s.Runners, p.runners),
		"version": func(n *yaml.Node) {
			if !isJSON(p.file) && n.Value != "1" { // other tools' files give their skill's version
				p.fail(n, "this program reads version 1, not %.80q", n.Value)
			}
		},
		"name|description|model|judge_model|$schema": ignore,
	}
	maps.Copy(table, p.shared(&d.Case))
	p.object(root, table, p.refuseMisplacedInFile)
	return cases
}

// shared holds the keys that a case may set, and a file for all its cases.
func (p *parser) shared(c *Case) keys {
	return keys{
		"tags":      func(n *yaml.Node) { c.Tags = slices.Concat(c.Tags, p.texts(n)) },
		"explain":   func(n *yaml.Node) { c.Questions = slices.Concat(c.Questions, p.texts(n)) },
		"skills":    set(&c.Skills, p.loadSkills),
		"timeout":   set(&c.Timeout, p.duration),
		"repeat":    func(n *yaml.Node) { c.Repeat = p.whole(n, 1, MaxRepeat) },
		"pass_rate": func(n *yaml.Node) { c.PassRate = new(p.upTo(n, 1)) },
		"threshold": func(n *yaml.Node) { c.Threshold = new(p.upTo(n, 1)) },
		"samples":   func(n *yaml.Node) { c.Samples = p.whole(n, 1, MaxSamples) },
		"extract":   set(&c.Extract, p.pattern),
		"snapshot":  func(n *yaml.Node) { c.NoSnapshot = !p.flag(n) },
	}
}

func (p *parser) loadSkills(n *yaml.Node) (skills []runner.Skill) {
	for _, dir := range p.texts(n) {
		if _, loaded := p.skills[dir]; !loaded && p.err == nil {
			offered, err := runner.LoadSkill(p.beside(dir))
			p.skills[dir] = offered
			if err != nil {
				p.fail(n, "%v", err)
			}
		}
		skills = append(skills, p.skills[dir])
	}
	return skills
}

func (p *parser) beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(p.file), path)
}

// cases reads one entry of the list, which gives several cases if it is an episode with a count.
func (p *parser) cases(n *yaml.Node, index int, d defaults) []Case {
	c := d.Case
	c.Line = n.Line
	c.Index = index
	episode := play.NewCase("")
	episode.Answers = true
	episode.Faults = true
	count := 0
	var id, name string
	table := keys{
		"id":                 set(&id, p.text),
		"name":               set(&name, p.text),
		"prompt|input|query": set(&c.Prompt, p.prompt),
		"files":              func(n *yaml.Node) { p.files(n, &c, d.skillDir) },
		"context":            func(n *yaml.Node) { p.context(n, &c, d.skillDir) },
		"scenario":           set(&episode.Component, p.text),
		"count":              func(n *yaml.Node) { count = p.whole(n, 1, MaxCases) },
		"description|type|slug|category|case_set|mock|output_file|validator_config|notes": ignore,
	}
	maps.Copy(table, p.shared(&c))
	maps.Copy(table, p.caseExpectations(&c, d.subject))
	episodeKey := "" // one of the keys given that only an episode uses
	for key, read := range p.episodeKeys(&episode) {
		table[key] = func(n *yaml.Node) {
			episodeKey = key
			read(n)
		}
	}
	var task *yaml.Node // an episode's number, or in other tools' files the prompt
	readNumber := table["task"]
	table["task"] = func(n *yaml.Node) { task = n }
	p.object(n, table, p.refuseMisplaced)
	switch {
	case task == nil:
	case episode.Component == "" && c.Prompt == "":
		c.Prompt = p.prompt(task)
	case episode.Component != "" || task.ShortTag() == "!!int":
		readNumber(task)
	default:
		p.warn(task, "task is ignored, since the case has a prompt")
	}
	if c.Repeat != d.Repeat && c.Threshold != d.Threshold && c.PassRate == nil && d.skillDir != "" {
		// In agentskills-sdk's files, a threshold beside repeat is the pass rate.
		c.PassRate = c.Threshold
		c.Threshold = d.Threshold
	}
	c.name(index, id, name, d)
	p.checkSkillNames(n, c)
	onEpisode := func(e expect.Expectation) bool { return e.Kind == expect.Finished || e.Kind == expect.WithinTarget }
	hasPrompt := strings.TrimSpace(c.Prompt) != ""
	switch {
	case hasPrompt == (episode.Component != ""):
		p.fail(n, "a case needs either a prompt (`prompt` or `input`) or a `scenario`")
	case hasPrompt && (count > 0 || slices.ContainsFunc(c.Expect, onEpisode)):
		p.fail(n, "count, finished and within_target need a `scenario`, not a prompt")
	case hasPrompt && episodeKey != "":
		p.warn(n, episodeKey+" is for a `scenario`, and does nothing for a prompt")
	case !hasPrompt && len(c.Files) > 0:
		p.fail(n, "files and context go with a prompt, not a `scenario`")
	case !hasPrompt:
		c.Episode = &episode
		if count > 0 {
			return c.episodes(count)
		}
	}
	return []Case{c}
}

func (p *parser) prompt(n *yaml.Node) string {
	if isJSON(p.file) && n.Tag != "!!str" {
		p.fail(n, "expected text here")
	}
	return p.text(n)
}

// name sets the label and scope. A skill's own cases are <skill>/case-<n>; a suite's go by their ids.
func (c *Case) name(index int, id, name string, d defaults) {
	if len(c.Skills) > 0 {
		c.Scope = c.Skills[0].Name
	}
	c.Scope = cmp.Or(d.prefix, d.subject, c.Scope)
	numbered := fmt.Sprintf("case-%d", index)
	c.Aliases = slices.DeleteFunc([]string{name, id, numbered}, func(s string) bool { return s == "" })
	switch own := cmp.Or(id, name); {
	case own == "" || d.subject != "":
		c.Label = c.Scope + "/" + numbered
		c.Name = name
		if _, notNumber := strconv.Atoi(id); name == "" && notNumber != nil {
			c.Name = id
		}
	case d.prefix != "":
		c.Label = d.prefix + "/" + own
	default:
		c.Label = own
	}
}

func (p *parser) runners(list *yaml.Node) (specs []runner.Spec) {
	for _, n := range p.list(list) {
		s := runner.Spec{Type: n.Value}
		if n.Kind != yaml.ScalarNode {
			s = p.runner(n)
		}
		s.Type = cmp.Or(s.Type, s.Name)
		s.Name = cmp.Or(s.Name, s.Type)
		if !slices.Contains(runner.Types(), s.Type) {
			p.fail(n, "%s", suggest.Unknown("runner type", s.Type, runner.Types()))
		}
		if slices.ContainsFunc(specs, func(other runner.Spec) bool { return other.Name == s.Name }) {
			p.fail(n, "two runners are named %q: give each a `name`", s.Name)
		}
		specs = append(specs, s)
		if p.err != nil {
			return nil
		}
	}
	return specs
}

func (p *parser) runner(n *yaml.Node) (s runner.Spec) {
	table := keys{
		"name":        set(&s.Name, p.text),
		"type":        set(&s.Type, p.text),
		"gate":        func(n *yaml.Node) { s.Ungated = !p.flag(n) },
		"backend":     set(&s.Backend, p.text),
		"endpoint":    set(&s.Endpoint, p.text),
		"api_key_env": set(&s.KeyEnv, p.text),
		"command": func(n *yaml.Node) {
			var err error
			s.Dir, err = filepath.Abs(filepath.Dir(p.file))
			if err == nil && n.Kind == yaml.ScalarNode {
				s.Command, err = runner.SplitCommand(n.Value)
			}
			if err != nil {
				p.fail(n, "%v", err)
			}
			for _, arg := range n.Content {
				if arg.Kind == yaml.MappingNode { // YAML reads a bare {skill_dir} as a mapping.
					p.fail(arg, `write "{skill_dir}" in quotes`)
				}
				s.Command = append(s.Command, p.text(yamlfile.Resolve(arg)))
			}
		},
	}
	maps.Copy(table, p.modelKeys(n, &s))
	p.object(n, table, nil)
	return s
}
