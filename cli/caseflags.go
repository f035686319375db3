package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/optionflags"
	"github.com/scenarios/scenarios/internal/play/vocab"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

// caseFlags are the flags that make up a Case. Those that are given override a script's case line.
type caseFlags struct {
	set        *pflag.FlagSet
	given      play.Case
	noFaults   bool
	vocabulary string
}

func addCaseFlags(flags *pflag.FlagSet) *caseFlags {
	f := &caseFlags{set: flags}
	c := &f.given
	flags.IntVarP(&c.Envs, "nb-env", "n", 2, "the number of environments")
	flags.Int64Var(&c.Seed, "seed", 0, "the seed of the task, the placements and the faults")
	flags.IntVar(&c.Task, "task", 0, "the task's number, as test-requests counts them")
	flags.IntVar(&c.MaxStages, "max-stages", requests.DefaultMaxStages, "the most stages in a definition's task")
	flags.StringArrayVar(&c.Setup, "setup", nil, "a `request` to apply first, by index, name or part of a name; repeatable")
	flags.BoolVar(&c.Answers, "answers", false, `play the text stages, with say("...")`)
	flags.StringVar(&c.Judge, "judge", "", "`who` judges answers: rules (the default), or model for benchmark.backend_verifier")
	flags.StringVar(&c.Unsure, "unsure", "", "`what` becomes of an unsure answer: pass, fail or model (by default only acknowledgements and reports pass)")
	flags.BoolVar(&c.Skills, "skills", false, "offer the provider's skills beside its tools")
	flags.BoolVar(&f.noFaults, "no-faults", false, "inject no faults")
	flags.BoolVar(&c.Physics, "physics", false, "play a Python provider on PhysX, in place of fast motion")
	flags.BoolVarP(&c.Randomized, "randomized", "r", false, "rename tools, parameters and things from the vocabulary file")
	flags.StringVar(&f.vocabulary, "vocabulary", "", "a vocabulary `file` in place of the provider's; implies --randomized")
	return f
}

// resolve returns the Case to play, from the component named, its options, and a script's header or nil.
func (f *caseFlags) resolve(component string, options scenario.Options, header *play.Case) (play.Case, error) {
	c := play.NewCase(component)
	switch {
	case header == nil && component == "":
		return c, errors.New("name a preset or definition, such as ID.Name, or give a script that opens with a case line, as save writes; scenarios list shows the ids")
	case header != nil && component != "" && component != header.Component:
		return c, fmt.Errorf("the script was saved from %s, not %s", header.Component, component)
	case header != nil:
		c = *header
	}
	if f.given.MaxStages < 1 {
		return c, fmt.Errorf("--max-stages must be at least 1, not %d", f.given.MaxStages)
	}
	if err := f.given.Policy().Check(); err != nil {
		return c, err
	}
	for name, apply := range map[string]func(){
		"nb-env":     func() { c.Envs = f.given.Envs },
		"seed":       func() { c.Seed = f.given.Seed },
		"task":       func() { c.Task = f.given.Task },
		"max-stages": func() { c.MaxStages = f.given.MaxStages },
		"setup":      func() { c.Setup = f.given.Setup },
		"answers":    func() { c.Answers = f.given.Answers },
		"judge":      func() { c.Judge = f.given.Judge },
		"unsure":     func() { c.Unsure = f.given.Unsure },
		"skills":     func() { c.Skills = f.given.Skills },
		"physics":    func() { c.Physics = f.given.Physics },
		"no-faults":  func() { c.Faults = !f.noFaults },
		"randomized": func() { c.Randomized = f.given.Randomized },
	} {
		if header == nil || f.set.Changed(name) {
			apply()
		}
	}
	c.Options = optionflags.Merge(c.Options, options)
	if f.noFaults {
		c.Force = nil
	}
	if f.vocabulary != "" {
		text, err := textfile.Read(f.vocabulary)
		if err != nil {
			return c, err
		}
		if _, err := vocab.Parse(string(text)); err != nil {
			return c, fmt.Errorf("%s: %w", f.vocabulary, err)
		}
		c.Randomized = true
		c.Vocabulary = string(text)
	}
	if header != nil && !c.SameTask(*header) {
		c.Fingerprint = "" // the user has asked for another task than the script's
	}
	c.AllowChange = c.AllowChange || f.given.AllowChange
	return c, nil
}
