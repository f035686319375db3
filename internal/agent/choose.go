package agent

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/scenarios/scenarios/internal/agent/embed"
	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/base/suggest"
)

// Choice is what the command line says about runners. It wins over the suite.
type Choice struct {
	Names                            []string // of the suite's runners, or types
	Backend, Endpoint, KeyEnv, Model string
	Temperature                      *float64
	NoTemperature                    bool
	API                              string
	Images                           bool
	MaxTokens                        int
	MaxRetry                         *int
	ExtraBody                        map[string]any
	Command                          string
}

// SetsModel reports whether a flag is given that only an openai runner takes.
func (c Choice) SetsModel() bool {
	return c.Backend+c.KeyEnv+c.Model+c.API != "" || c.Temperature != nil || c.NoTemperature || c.Images || c.MaxTokens > 0 || c.ExtraBody != nil
}

// setModel gives an openai runner the settings of the command line.
func (c Choice) setModel(s *runner.Spec, cfg config.Config) {
	if c.Backend+c.Endpoint != "" { // the suite's key is for the suite's endpoint
		s.Backend = c.Backend
		s.Endpoint = c.Endpoint
		s.KeyEnv = ""
	}
	s.KeyEnv = cmp.Or(c.KeyEnv, s.KeyEnv)
	s.Model = cmp.Or(c.Model, s.Model, cfg.Backends[s.Backend].Model) // pinned in each attempt
	if c.Temperature != nil || c.NoTemperature {
		s.Temperature = *cmp.Or(c.Temperature, new(0.0))
		s.NoTemperature = c.NoTemperature
	}
	s.API = cmp.Or(c.API, s.API)
	s.Images = c.Images || s.Images
	s.MaxTokens = cmp.Or(c.MaxTokens, s.MaxTokens)
	if c.ExtraBody != nil {
		s.ExtraBody = c.ExtraBody
	}
}

// Runners returns the chosen runners: those named, else those that the other flags imply, else the suite's, else the oracle.
func (c Choice) Runners(inSuite []runner.Spec, cfg config.Config) (runners []Runner, err error) {
	specs, err := c.specs(inSuite)
	if err != nil {
		return nil, err
	}
	has := func(kind string) bool {
		return slices.ContainsFunc(specs, func(s runner.Spec) bool { return s.Type == kind })
	}
	switch {
	case c.Command != "" && !has(runner.TypeCommand):
		return nil, errors.New("--command is for a command runner, and this run has none")
	case (c.SetsModel() || c.Endpoint != "" && !has(runner.TypeMagma)) && !has(runner.TypeOpenAI):
		return nil, errors.New("--backend, --endpoint, --model, --temperature, --api-key-env, --api, --images, --max-tokens and --extra-body " +
			"are for an openai runner, and this run has none")
	case c.MaxRetry != nil && !has(runner.TypeOpenAI) && !has(runner.TypeMagma):
		return nil, errors.New("--max-retry is for an openai or magma runner, and this run has none")
	}
	keys := []string{c.KeyEnv}
	for _, s := range inSuite {
		keys = append(keys, s.KeyEnv)
	}
	keys = slices.DeleteFunc(keys, func(name string) bool { return os.Getenv(name) == "" }) // what is not set may be a key, given by mistake
	for _, s := range specs {
		if s.Type == runner.TypeCommand {
			s.OtherKeys = keys
		}
		switch {
		case s.Type == runner.TypeOpenAI:
			c.setModel(&s, cfg)
		case s.Type == runner.TypeMagma && !has(runner.TypeOpenAI):
			s.Endpoint = cmp.Or(c.Endpoint, s.Endpoint)
		case s.Type == runner.TypeCommand && c.Command != "":
			s.Command, err = runner.SplitCommand(c.Command)
			if err == nil {
				s.Dir, err = os.Getwd()
			}
			if err != nil {
				return nil, err
			}
		}
		if s.Type != runner.TypeOpenAI {
			s.KeyEnv = ""
		}
		s.MaxRetry = cmp.Or(c.MaxRetry, s.MaxRetry)
		built, err := runner.New(s, cfg)
		if err != nil {
			return nil, err
		}
		s.Command = runner.HideKeys(s.Command, cfg, keys) // from here on the Spec is only shown and stored
		runners = append(runners, Runner{s, built})
	}
	return runners, nil
}

func (c Choice) specs(inSuite []runner.Spec) (specs []runner.Spec, err error) {
	names := c.Names
	if names == nil && c.Command != "" {
		names = append(names, runner.TypeCommand)
	}
	if c.Names == nil && c.Backend+c.Endpoint != "" {
		names = append(names, runner.TypeOpenAI)
	}
	if names == nil && inSuite != nil {
		return inSuite, nil
	}
	if names == nil {
		names = []string{runner.TypeOracle}
	}
	offered := slices.Clone(inSuite)
	for _, kind := range runner.Types() {
		offered = append(offered, runner.Spec{Name: kind, Type: kind})
	}
	var known []string
	for _, s := range offered {
		known = append(known, s.Name)
	}
	for i, name := range names {
		at := slices.Index(known, name)
		if at < 0 {
			return nil, errors.New(suggest.Unknown("runner", name, slices.Compact(slices.Sorted(slices.Values(known)))))
		}
		if !slices.Contains(names[:i], name) {
			specs = append(specs, offered[at])
		}
	}
	return specs, nil
}

// NewJudge returns the backend that benchmark.backend_verifier names, or nil.
func NewJudge(cfg config.Config) (*runner.Client, error) {
	if cfg.Verifier == "" {
		return nil, nil
	}
	if cfg.Backends[cfg.Verifier].Model == "" {
		return nil, fmt.Errorf("the judge's backend, %s, needs a default_model", cfg.Verifier)
	}
	return runner.NewClient(runner.Spec{Backend: cfg.Verifier}, cfg)
}

// NewEmbedder returns the embeddings endpoint of a backend, or with no backend MiniLM from modelDir or the cache.
func NewEmbedder(backend, modelDir string, cfg config.Config) (embed.Embedder, error) {
	if backend == "" {
		return &embed.MiniLM{Dir: modelDir, Notices: os.Stderr}, nil
	}
	if b, err := cfg.Backend(backend); err == nil && b.Model == "" {
		return nil, fmt.Errorf("the embedder's backend, %s, needs a default_model", backend)
	}
	return runner.NewClient(runner.Spec{Backend: backend}, cfg)
}
