// Package play turns a Case into episodes, and drives their solutions.
package play

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/scenarios/scenarios/internal/base/jsonout"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/python"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

const (
	// Version is the format of a stored Case.
	Version = 1
	// MaxEnvs is the most environments in one run.
	MaxEnvs = 4096
)

// The planners that a Case records.
const (
	BuiltIn = "built-in"
	Remote  = "remote"
)

// Case decides everything about a run. It heads a script, and is part of every finding, export and attempt.
type Case struct {
	Version    int              `json:"version"`
	Component  string           `json:"component"`
	Options    scenario.Options `json:"options,omitempty"`
	Seed       int64            `json:"seed"`
	Task       int              `json:"task"`
	Envs       int              `json:"environments"`
	MaxStages  int              `json:"max_stages,omitempty"`
	Setup      []string         `json:"setup,omitempty"`
	Draws      []requests.Draw  `json:"draws,omitempty"` // in place of sampling, for a shrunk task
	Randomized bool             `json:"randomized"`
	Vocabulary string           `json:"vocabulary,omitempty"` // the text of a vocabulary file, in place of the provider's
	Faults     bool             `json:"faults"`
	Force      *episode.Force   `json:"force,omitempty"`
	Answers    bool             `json:"answers"`
	Skills     bool             `json:"skills"`
	Planner    string           `json:"planner"`
	// Python says that the component is a Python provider's. Which interpreter runs it is never stored.
	Python bool `json:"python,omitempty"`
	// Physics plays a Python task on PhysX, in place of fast motion.
	Physics bool `json:"physics,omitempty"`
	// Fingerprint is that of the task when the Case was stored, or "". Opening a Case whose task now has another is an error.
	Fingerprint string `json:"fingerprint,omitempty"`
	// AllowChange makes that error a notice, as for a finding's script, which is run again once the task is mended.
	AllowChange bool `json:"allow_change,omitempty"`
	// Judge and Unsure say how answers are judged, as a [judge.Policy] does. Which model is asked is never stored.
	Judge  string `json:"judge,omitempty"`
	Unsure string `json:"unsure,omitempty"`
}

// NewCase returns the plain Case of a component: task 0 of seed 0 in one environment, with nothing turned on.
func NewCase(component string) Case {
	return Case{Version: Version, Component: component, Envs: 1, Planner: BuiltIn, Python: python.InUse() != nil}
}

// String returns the Case as one line of JSON.
func (c Case) String() string {
	text, _ := jsonout.String(c) // A Case is plain data, which always encodes.
	return text
}

// ParseCase reads what String wrote.
func ParseCase(data []byte) (Case, error) {
	var head struct{ Version int }
	if err := json.Unmarshal(data, &head); err != nil {
		return Case{}, fmt.Errorf("the case is not a JSON object: %w", err)
	}
	if head.Version != Version {
		return Case{}, fmt.Errorf("the case has version %d, and this program reads version %d", head.Version, Version)
	}
	c := NewCase("")
	c.Python = false // unless the text says so
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&c); err != nil {
		return Case{}, fmt.Errorf("the case: %w", err)
	}
	if c.Component == "" {
		return Case{}, errors.New("the case names no component")
	}
	return c, c.check()
}

func (c Case) check() error {
	switch {
	case c.Envs < 1 || c.Envs > MaxEnvs:
		return fmt.Errorf("the number of environments must be from 1 to %d, not %d", MaxEnvs, c.Envs)
	case c.Task < 0:
		return errors.New("tasks count from 0")
	case c.Fingerprint != "" && !fingerprintPattern.MatchString(c.Fingerprint):
		return fmt.Errorf("the fingerprint %.40q is not five groups of six hex digits: copy it whole, or take it out", c.Fingerprint)
	case c.Planner != BuiltIn && c.Planner != Remote:
		return fmt.Errorf("the planner must be %s or %s, not %q", BuiltIn, Remote, c.Planner)
	}
	return c.Policy().Check()
}

// Sampling returns the part of the Case that the sampler needs.
func (c Case) Sampling() requests.Config {
	return requests.Config{Seed: c.Seed, MaxStages: c.MaxStages, Setup: c.Setup, Options: c.Options}
}
