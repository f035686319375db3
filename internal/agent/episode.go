package agent

import (
	"context"
	"errors"

	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/config"
)

var errNoEpisodes = errors.New("this build has no executor for scenario episodes")

func checkEpisode(suite.Episode) error { return errNoEpisodes }

func (*conversation) play(context.Context, suite.Episode, Runner, config.Config) error {
	return errNoEpisodes
}
