package play

import (
	"context"
	"fmt"
	"sync"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/play/judge"
)

// Policy returns the part of the Case that says how answers are judged.
func (c Case) Policy() judge.Policy { return judge.Policy{Judge: c.Judge, Unsure: c.Unsure} }

// UseVerifier gives the game its model judge: the backend that benchmark.backend_verifier names, if the config names one.
// Call it before the first step. It sends nothing, and returns an error only if the Case needs a model that the config cannot give.
//
// A step whose answer the model then fails to judge returns an error that wraps [judge.ErrModel], and leaves its episode as it was.
func (g *Game) UseVerifier(ctx context.Context, cfg config.Config) error {
	needed := g.Case.Policy().NeedsModel()
	if cfg.Verifier == "" {
		if needed {
			return judge.ErrNoModel
		}
		return nil
	}
	connect := sync.OnceValues(func() (*runner.Client, error) {
		if cfg.Backends[cfg.Verifier].Model == "" {
			return nil, fmt.Errorf("the judge's backend, %s, needs a default_model", cfg.Verifier)
		}
		return runner.NewClient(runner.Spec{Backend: cfg.Verifier}, cfg)
	})
	g.Panel.Model = func(system, question string) (string, error) {
		client, err := connect()
		if err != nil {
			return "", err
		}
		reply, err := client.Ask(ctx, system, question)
		return reply, blame.Unreachable(err)
	}
	if !needed {
		return nil
	}
	_, err := connect()
	return err
}
