// Package suite reads the files that hold an agent's test cases, in our shape and in those of other tools.
package suite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/scenarios/scenarios/internal/agent/expect"
	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/skill"
)

// Limits on one suite.
const (
	MaxCases   = 10_000
	MaxRepeat  = 1000
	MaxSamples = 100
)

// Suite is cases, and the runners that its file names.
type Suite struct {
	Name      string // the target, as the user gave it
	Baselines string // the default folder for baselines
	Runners   []runner.Spec
	Cases     []Case
	Warnings  []string
}

// Case is a prompt or an episode, with what is expected of it.
type Case struct {
	Label   string   // unique in the suite
	Name    string   // its own name, if the label does not show it
	Aliases []string // the other names that select it
	Scope   string   // groups its baseline with others
	File    string
	Line    int
	Index   int // in the file's list
	Tags    []string

	Prompt  string
	Files   []Attachment
	Episode *play.Case
	Skills  []runner.Skill
	Skip    string // why it cannot run

	Expect    []expect.Expectation
	Questions []string // for explain
	Settings
}

// Settings are what a file, a case and the command line can each set. A zero value means that it is not set.
type Settings struct {
	Timeout    time.Duration
	Repeat     int
	PassRate   *float64 // the share of repetitions that must pass
	Threshold  *float64
	Samples    int
	Extract    *regexp.Regexp
	NoSnapshot bool
}

// Load reads a file of cases, or a skill folder with tests.json or evals/evals.json. A prefix replaces the file's id_prefix.
func Load(path, prefix string) (*Suite, error) {
	file, err := findFile(path)
	if err != nil {
		return nil, err
	}
	data, err := textfile.Read(file)
	if err != nil {
		return nil, err
	}
	s, err := Parse(file, data, prefix)
	if err == nil {
		s.Name = path
	}
	return s, err
}

func findFile(path string) (string, error) {
	if filepath.Base(path) == skill.FileName {
		path = filepath.Dir(path)
	}
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return path, err
	}
	for _, name := range []string{"tests.json", filepath.Join("evals", "evals.json"), "suite.yaml"} {
		if exists(filepath.Join(path, name)) {
			return filepath.Join(path, name), nil
		}
	}
	return "", fmt.Errorf("%s has no tests.json, evals/evals.json or suite.yaml", path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Select returns the cases that have one of the names and one of the tags. No names, or no tags, means any.
func (s *Suite) Select(names, tags []string) ([]Case, error) {
	var allNames, allTags []string
	for _, c := range s.Cases {
		allNames = append(allNames, c.Label)
		allTags = append(allTags, c.Tags...)
	}
	for _, name := range names {
		if !slices.ContainsFunc(s.Cases, func(c Case) bool { return c.named(name) }) {
			return nil, errors.New(suggest.Unknown("case", name, allNames))
		}
	}
	slices.Sort(allTags)
	allTags = slices.Compact(allTags)
	tags = slices.Clone(tags)
	for i, tag := range tags {
		tags[i] = strings.TrimSpace(tag)
		if !slices.Contains(allTags, tags[i]) {
			return nil, errors.New(suggest.Unknown("tag", tag, allTags))
		}
	}
	chosen := slices.DeleteFunc(slices.Clone(s.Cases), func(c Case) bool {
		named := len(names) == 0 || slices.ContainsFunc(names, c.named)
		tagged := len(tags) == 0 || slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(c.Tags, tag) })
		return !named || !tagged
	})
	if len(chosen) == 0 {
		return nil, errors.New("no case has both one of those names and one of those tags")
	}
	return chosen, nil
}

func (c Case) named(name string) bool { return c.Label == name || slices.Contains(c.Aliases, name) }
