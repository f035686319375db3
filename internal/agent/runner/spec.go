package runner

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/base/suggest"
)

// The types of runner.
const (
	TypeOracle  = "oracle"
	TypeIdle    = "idle"
	TypeOpenAI  = "openai"
	TypeMagma   = "magma"
	TypeCommand = "command"
)

// MostRetries bounds Spec.MaxRetry.
const MostRetries = 100

// The APIs of an openai runner.
const (
	APIChat      = "chat"
	APIResponses = "responses"
)

// Types returns the types of runner.
func Types() []string { return []string{TypeOracle, TypeIdle, TypeOpenAI, TypeMagma, TypeCommand} }

// Spec describes a runner. It is stored with each attempt, so it names keys and never holds one.
type Spec struct {
	Name    string `json:"name"`
	Type    string `json:"type"`
	Ungated bool   `json:"ungated,omitempty"` // its failures are reported, and do not fail the run

	Backend     string  `json:"backend,omitempty"`
	Endpoint    string  `json:"endpoint,omitempty"` // also a MAGMA agent's address, in place of the config's
	KeyEnv      string  `json:"api_key_env,omitempty"`
	Model       string  `json:"model,omitempty"`
	Temperature float64 `json:"temperature"`
	MaxTokens   int     `json:"max_tokens,omitempty"`
	System      string  `json:"system,omitempty"` // comes first in the system prompt
	// NoTemperature sends none, for a model that takes only its own.
	NoTemperature bool `json:"no_temperature,omitempty"`
	// API is APIChat or APIResponses. With "" it is chat, until the server asks for the other.
	API       string         `json:"api,omitempty"`
	Images    bool           `json:"images,omitempty"`     // the model is sent the cameras' pictures
	ExtraBody map[string]any `json:"extra_body,omitempty"` // more keys for each request; nil takes one out
	MaxRetry  *int           `json:"max_retry,omitempty"`  // in place of the backend's, or of retries for a minute

	Command []string `json:"command,omitempty"`
	Dir     string   `json:"dir,omitempty"` // where the command runs
	// OtherKeys are the variables that hold the keys of the run's other runners, which a command may print.
	OtherKeys []string `json:"other_key_envs,omitempty"`
}

// Outside reports whether the runner needs more than this process.
func (s Spec) Outside() bool {
	return slices.Contains([]string{TypeOpenAI, TypeMagma, TypeCommand}, s.Type)
}

// New returns the runner that s describes. It contacts nothing.
func New(s Spec, cfg config.Config) (Runner, error) {
	r, err := build(s, cfg)
	if err != nil {
		return nil, fmt.Errorf("runner %s: %w", s.Name, err)
	}
	return r, nil
}

func build(s Spec, cfg config.Config) (Runner, error) {
	if s.Endpoint != "" {
		if u, err := url.Parse(s.Endpoint); strings.Contains(s.Endpoint, "?") || strings.Contains(s.Endpoint, "@") && (err != nil || u.User != nil || u.Host == "") {
			return nil, errors.New("the endpoint is stored with each attempt, so it may hold no password or query: use a backend of the config")
		}
		if err := config.CheckAddress(s.Endpoint); err != nil {
			return nil, err
		}
	}
	switch s.Type {
	case TypeOracle:
		return oracle{}, nil
	case TypeIdle:
		return idle{}, nil
	case TypeMagma:
		return newMagma(s, cfg)
	case TypeCommand:
		if len(s.Command) == 0 {
			return nil, errors.New("name the program with --command, or `command` in the suite")
		}
		return program{s.Command, s.Dir, newSecrets(inheritedKeys(cfg, s.OtherKeys))}, nil
	case TypeOpenAI:
		client, err := NewClient(s, cfg)
		return chat{client}, err
	}
	return nil, errors.New(suggest.Unknown("runner type", s.Type, Types()))
}

// SplitCommand splits a command line at spaces outside quotes. There is no shell, so it refuses a shell's operator as a word.
func SplitCommand(line string) (words []string, err error) {
	var word strings.Builder
	var quote rune
	started := false
	quoted := false
	for _, c := range line + " " {
		switch {
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
			started = true
			quoted = true
		case quote != 0 || !unicode.IsSpace(c):
			word.WriteRune(c)
			started = true
		case started && !quoted && slices.Contains([]string{"|", "||", "&&", "<", ">", ">>", "2>&1"}, word.String()):
			return nil, fmt.Errorf(`no shell runs the command, so %s means nothing: quote it, or write sh -c "..."`, word.String())
		case started:
			words = append(words, word.String())
			started = false
			quoted = false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the command has a %c that is not closed", quote)
	}
	return words, nil
}
