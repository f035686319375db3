// Package config reads config.yaml, whose keys are MAGMA's.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"time"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

// DefaultPath is the file that Load reads when it is given no path.
const DefaultPath = "config.yaml"

// Config is the settings that the commands use.
type Config struct {
	PlannerAddress string // "" means the built-in planner
	SimBackend     string // auto, cpu or gpu
	AgentAddress   string
	AgentTimeout   time.Duration
	Backends       map[string]Backend
	Verifier       string // a key of Backends, or "" for none
	Deterministic  bool   // ask MAGMA agents for greedy decoding
}

// Backend is an OpenAI-compatible server.
type Backend struct {
	Endpoint string // the base URL, or the full URL of its chat completions
	Model    string
	KeyEnv   string            // the environment variable that holds its key
	Headers  map[string]string // values may name environment variables as ${NAME}
	Timeout  time.Duration     // for each request
	MaxRetry int               // or RetryForAMinute
}

// RetryForAMinute is the MaxRetry of a backend that sets none.
const RetryForAMinute = -1

// Default returns the settings of an empty file.
func Default() Config {
	return Config{SimBackend: "auto", AgentAddress: "http://localhost:8888", AgentTimeout: 360 * time.Second, Deterministic: true}
}

// Load reads the file at path. An empty path means ./config.yaml if there is one, and otherwise the defaults.
// Each warning names the file, the line and something there that is ignored.
func Load(path string) (cfg Config, warnings []string, err error) {
	optional := path == ""
	if optional {
		path = DefaultPath
	}
	data, err := textfile.Read(path)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return Default(), nil, nil
	}
	if err != nil {
		return Config{}, nil, fmt.Errorf("read the config: %w", err)
	}
	return Parse(path, data)
}

// Backend returns the entry of backends with this name.
func (c Config) Backend(name string) (Backend, error) {
	b, ok := c.Backends[name]
	if !ok {
		return b, errors.New(suggest.Unknown("backend", name, slices.Sorted(maps.Keys(c.Backends))))
	}
	return b, nil
}
