package agent

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/play"
)

// plan is what a run was started with, which --resume holds a later command to.
type plan struct {
	Version int `json:"version"`
	// ID tells this run's attempts from those that an earlier run left in the same folder.
	ID       string            `json:"id"`
	Settings map[string]string `json:"settings"`
	// Cases has a digest of each case, by label.
	Cases map[string]string `json:"cases"`
}

// planOf holds all that decides a result. It leaves out how fast the run goes, and how it is reported and gated.
func (r *Run) planOf(cases []suite.Case) plan {
	p := plan{Version: version, ID: rand.Text(), Cases: map[string]string{}, Settings: map[string]string{
		"--repeat-failure": fmt.Sprint(r.Retries),
		"--twins":          fmt.Sprint(r.Twins),
		"--record":         fmt.Sprint(r.Mode == Record),
		"--update":         fmt.Sprint(r.Mode == Update),
		"--baselines":      r.Baselines,
		"--embedder":       r.store.Embedder.Name(),
	}}
	if r.Judge != nil {
		p.Settings["the judge"] = r.Judge.Name()
	}
	var names []string
	for _, rn := range r.runners {
		names = append(names, rn.Spec.Name)
		addFields(p.Settings, "runner "+rn.Spec.Name+"'s ", rn.Spec, "name", "max_retry", "other_key_envs", "api_key_env", "ungated")
		if backend, found := r.Config.Backends[rn.Spec.Backend]; found {
			address, _, _ := strings.Cut(backend.Endpoint, "?") // without its key
			p.Settings["runner "+rn.Spec.Name+"'s backend's endpoint"] = address[strings.LastIndexByte(address, '@')+1:]
		}
	}
	p.Settings["the runners"] = strings.Join(slices.Sorted(slices.Values(names)), ", ")
	o := r.Override
	addFields(p.Settings, "--", map[string]any{"timeout": o.Timeout.String(), "repeat": o.Repeat, "samples": o.Samples, "pass-rate": o.PassRate})
	if first := cases[0]; first.File == "" && first.Episode != nil {
		addFields(p.Settings, "the episodes' ", first.Episode, "vocabulary")
	}
	digests := map[runner.Skill]string{}
	for _, c := range cases {
		c = r.settle(c)
		var skills []string
		for _, s := range c.Skills {
			if digests[s] == "" {
				digests[s] = s.Digest()
			}
			skills = append(skills, digests[s])
		}
		p.Cases[c.Label] = digest(inputOf(c), c.Episode, c.Expect, c.Settings, skills)
	}
	return p
}

// addFields adds each field of value's JSON form as a setting, but for those that are left out.
func addFields(settings map[string]string, prefix string, value any, leftOut ...string) {
	var fields map[string]json.RawMessage
	data, _ := json.Marshal(value) // plain data
	_ = json.Unmarshal(data, &fields)
	for name, field := range fields {
		if !slices.Contains(leftOut, name) {
			settings[prefix+name] = string(field)
		}
	}
}

// inputOf returns all that a case with a prompt tells the agent, or "" for an episode.
func inputOf(c suite.Case) string {
	if c.Episode != nil {
		return ""
	}
	text, _ := c.Instruction() // Prepare has reported its error
	return text
}

func digest(values ...any) string {
	data, _ := json.Marshal(values) // plain data
	return fmt.Sprintf("%.8x", sha256.Sum256(data))
}

// difference names the first way in which a plan differs from the one that the run was started with, or returns "".
func (p plan) difference(started plan) string {
	if p.Settings["the runners"] != started.Settings["the runners"] {
		return fmt.Sprintf("its runners were %s, and are now %s", started.Settings["the runners"], p.Settings["the runners"])
	}
	for _, name := range keysOfBoth(started.Settings, p.Settings) {
		if started.Settings[name] != p.Settings[name] {
			return fmt.Sprintf("%s was %.200s, and is now %.200s", name, cmp.Or(started.Settings[name], "not set"), cmp.Or(p.Settings[name], "not set"))
		}
	}
	if len(p.Cases) != len(started.Cases) {
		return fmt.Sprintf("it had %d cases, and now has %d", len(started.Cases), len(p.Cases))
	}
	for _, label := range keysOfBoth(started.Cases, p.Cases) {
		if started.Cases[label] != p.Cases[label] {
			return fmt.Sprintf("the case %s, its skills or its settings have changed", label)
		}
	}
	return ""
}

func keysOfBoth(a, b map[string]string) []string {
	return slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))))
}

// checkFolder finds an artifacts folder that cannot be written, and with Resume reads the attempts that ended. It changes nothing.
func (r *Run) checkFolder(ctx context.Context, cases []suite.Case) error {
	if r.Artifacts == "" {
		return nil
	}
	r.plan = r.planOf(cases)
	if r.Resume {
		if err := r.readEnded(ctx, cases); err != nil {
			return fmt.Errorf("cannot resume %s: %w", r.Artifacts, err)
		}
	}
	trial := filepath.Join(r.Artifacts, reserveFile)
	if err := textfile.Write(trial, []byte("\n")); err != nil {
		return fmt.Errorf("the artifacts folder %s cannot be written: %w", r.Artifacts, errors.Unwrap(err))
	}
	return os.Remove(trial)
}

// claimFolder makes the folder this run's, before its first attempt.
func (r *Run) claimFolder(cases []suite.Case) error {
	if r.Artifacts == "" {
		return nil
	}
	if err := os.Remove(filepath.Join(r.Artifacts, summaryFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := writeJSON(filepath.Join(r.Artifacts, planFile), r.plan); err != nil {
		return err
	}
	// This keeps room for the summary, should the disk fill up. A disk that has no room for it may still hold the run.
	_ = textfile.Write(filepath.Join(r.Artifacts, reserveFile), make([]byte, r.summaryBytes(cases)))
	return nil
}

// summaryBytes estimates the size of the run's summary, up to the most that is worth keeping free.
func (r *Run) summaryBytes(cases []suite.Case) int {
	const base, perAttempt, most = 16 << 10, 4 << 10, 64 << 20
	attempts := 0
	for _, c := range cases {
		attempts += r.settle(c).Repeat * len(r.runners)
	}
	if r.Twins {
		attempts *= 2
	}
	return min(base+perAttempt*attempts, most)
}

// readEnded reads the attempts that the run need not repeat.
func (r *Run) readEnded(ctx context.Context, cases []suite.Case) error {
	var started plan
	err := readJSON(filepath.Join(r.Artifacts, planFile), &started)
	if errors.Is(err, fs.ErrNotExist) {
		return r.noPlan()
	}
	if err != nil {
		return err
	}
	if difference := r.plan.difference(started); difference != "" {
		return fmt.Errorf("%s; use the same settings, or another folder", difference)
	}
	r.plan.ID = started.ID
	r.ended = map[string]Attempt{}
	for _, c := range cases {
		c = r.settle(c)
		fingerprint := ""
		for _, rn := range r.runners {
			for repetition := 1; repetition <= c.Repeat; repetition++ {
				fingerprint = cmp.Or(r.readRepetition(c, rn, repetition), fingerprint)
			}
		}
		if fingerprint == "" || c.Episode == nil {
			continue
		}
		game, err := openWithin(ctx, c)
		if err == nil {
			err = play.Changed(fingerprint, game.Fingerprint())
		}
		if errors.Is(err, play.ErrChanged) || ctx.Err() != nil {
			return fmt.Errorf("%s: %w", c.Label, cmp.Or(ctx.Err(), err))
		}
	}
	return nil
}

// noPlan lets a run start in a folder that is new or empty, so that a batch job can give --resume every time.
func (r *Run) noPlan() error {
	if entries, _ := os.ReadDir(r.Artifacts); len(entries) > 0 {
		return fmt.Errorf("it has no %s, so it holds no run that can go on; leave out --resume to start again", planFile)
	}
	return nil
}

// readRepetition keeps the tries of one repetition up to the last that got a verdict, and its twin. It returns their fingerprint.
func (r *Run) readRepetition(c suite.Case, rn Runner, repetition int) (fingerprint string) {
	read := func(want Attempt) (Attempt, bool) {
		dir := r.dirOf(c, rn, want)
		file, err := readAttempt(dir)
		file.Dir = dir
		file.outputs = file.Outputs
		return file.Attempt, err == nil && file.Run == r.plan.ID
	}
	var tries []Attempt
	for retry := 0; retry <= r.Retries; retry++ {
		a, found := read(Attempt{Repetition: repetition, Retry: retry})
		if !found {
			break
		}
		tries = append(tries, a)
	}
	for len(tries) > 0 && tries[len(tries)-1].Status == Errored {
		tries = tries[:len(tries)-1]
	}
	if twin, found := read(Attempt{Repetition: repetition, Twin: true}); found && twin.Status != Errored {
		r.ended[twin.Dir] = twin
	}
	for _, a := range tries {
		r.ended[a.Dir] = a
		fingerprint = a.Fingerprint
	}
	return fingerprint
}
