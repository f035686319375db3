package config

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/base/number"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/base/yamlfile"
)

const (
	longestTimeout = 24 * time.Hour
	mostRetries    = 100
)

// A reader stores the value of one key. The key is its dotted path.
type reader func(key string, value *yaml.Node)

// parser keeps the first error that it meets, so that its readers need not return one.
type parser struct {
	file     string
	warnings []string
	err      error
	walker   yamlfile.Walker
}

// Parse is Load for text that is already read. Messages call it name.
func Parse(name string, data []byte) (Config, []string, error) {
	root, mistake := yamlfile.Parse(data)
	if mistake != nil {
		return Config{}, nil, mistake.In(name)
	}
	cfg := Default()
	if root == nil {
		return cfg, nil, nil
	}
	p := &parser{file: name}
	var verifier *yaml.Node
	p.section(map[string]reader{
		"magma_planner_address": p.address(&cfg.PlannerAddress),
		"magma_agent_address":   p.address(&cfg.AgentAddress),
		"magma_agent_timeout":   p.seconds(&cfg.AgentTimeout),
		"backends":              p.backends(&cfg.Backends),
		"benchmark": p.section(map[string]reader{
			"sim_backend":            p.choice(&cfg.SimBackend, "auto", "cpu", "gpu"),
			"deterministic_decoding": scalar(p, &cfg.Deterministic, "true or false"),
			"backend_verifier": func(key string, n *yaml.Node) {
				verifier = n
				scalar(p, &cfg.Verifier, "the name of a backend")(key, n)
			},
		}, "videos", "shader", "seed", "save_dir"),
		"generate": p.section(nil, "seed", "nb_branch", "nb_env", "nb_max_update", "max_start_per_stage", "randomized"),
		"coaching": p.section(map[string]reader{
			"examples": p.section(nil, "register_successful", "use_for_automatic", "cache_dir"),
		}, "enabled", "max_pending_per_stage", "max_unproven_per_stage", "provider", "endpoint", "connect_timeout"),
	})("", root)
	if strings.EqualFold(cfg.Verifier, "none") {
		cfg.Verifier = ""
	}
	if cfg.Verifier != "" {
		if _, err := cfg.Backend(cfg.Verifier); err != nil {
			p.fail(verifier, "benchmark.backend_verifier: %v", err)
		}
	}
	if p.err != nil {
		return Config{}, p.warnings, p.err
	}
	return cfg, p.warnings, nil
}

func (p *parser) fail(n *yaml.Node, format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("%s:%d: %s", p.file, n.Line, fmt.Sprintf(format, args...))
	}
}

// entries visits the keys of a mapping in file order, with aliases and merges resolved.
func (p *parser) entries(path string, n *yaml.Node, visit func(name string, value *yaml.Node)) {
	if yamlfile.IsNull(n) || p.err != nil {
		return
	}
	if n.Kind != yaml.MappingNode {
		p.fail(n, "%s must hold lines of the form `key: value`", strings.TrimSpace("the config "+path))
		return
	}
	entries, mistake := p.walker.Entries(n)
	if mistake != nil {
		p.err = mistake.In(p.file)
	}
	for _, entry := range entries {
		if yamlfile.CutAtHash(entry.Value) {
			p.warnings = append(p.warnings, fmt.Sprintf("%s:%d: %.80q %s", p.file, entry.Line, entry.Key, yamlfile.CutWarning(entry.Value)))
		}
		visit(entry.Key, entry.Value)
	}
}

// section reads a mapping with fixed keys. The unused keys are those that only MAGMA reads: they pass without a warning.
func (p *parser) section(readers map[string]reader, unused ...string) reader {
	return func(path string, n *yaml.Node) {
		p.entries(path, n, func(name string, value *yaml.Node) {
			key := strings.TrimPrefix(path+"."+name, ".")
			read, ok := readers[name]
			switch {
			case ok && !yamlfile.IsNull(value):
				read(key, value)
			case !ok && !slices.Contains(unused, name):
				known := append(slices.Sorted(maps.Keys(readers)), unused...)
				kind := strings.TrimSpace(path + " key")
				p.warnings = append(p.warnings, fmt.Sprintf("%s:%d: %s", p.file, value.Line, suggest.Unknown(kind, name, known)))
			}
		})
	}
}

func (p *parser) backends(into *map[string]Backend) reader {
	return func(path string, n *yaml.Node) {
		p.entries(path, n, func(name string, value *yaml.Node) {
			b := Backend{Timeout: 30 * time.Second, MaxRetry: RetryForAMinute}
			key := path + "." + name
			p.section(map[string]reader{
				"endpoint":      p.address(&b.Endpoint),
				"default_model": scalar(p, &b.Model, "a model's name"),
				"api_key_env":   scalar(p, &b.KeyEnv, "the name of an environment variable"),
				"headers":       p.headers(&b.Headers),
				"timeout":       p.seconds(&b.Timeout),
				"max_retry": func(key string, n *yaml.Node) {
					scalar(p, &b.MaxRetry, "a whole number")(key, n)
					if b.MaxRetry < 0 || b.MaxRetry > mostRetries {
						p.fail(value, "%s must be from 0 to %d", key, mostRetries)
					}
				},
			}, "type")(key, value)
			if b.Endpoint == "" {
				p.fail(value, "%s needs an endpoint, such as http://localhost:11434/v1", key)
			}
			if *into == nil {
				*into = map[string]Backend{}
			}
			(*into)[name] = b
		})
	}
}

func (p *parser) headers(into *map[string]string) reader {
	return func(path string, n *yaml.Node) {
		*into = map[string]string{}
		p.entries(path, n, func(name string, value *yaml.Node) {
			if value.Kind != yaml.ScalarNode {
				p.fail(value, "%s.%s must be text", path, name)
			} else if !yamlfile.IsNull(value) {
				(*into)[name] = value.Value
			}
		})
	}
}

// scalar reads one value. A number is decimal, and a number or a truth value may be in quotes.
func scalar[T string | bool | int | float64](p *parser, into *T, want string) reader {
	return func(key string, n *yaml.Node) {
		if n.Kind != yaml.ScalarNode {
			p.fail(n, "%s must be %s", key, want)
			return
		}
		if text, ok := any(into).(*string); ok {
			*text = n.Value
			return
		}
		unquoted := yaml.Node{Kind: yaml.ScalarNode, Value: number.Unpad(n.Value)}
		if unquoted.Decode(into) != nil || unquoted.Value == "" {
			p.fail(n, "%s must be %s, not %.80q", key, want, n.Value)
		}
	}
}

func (p *parser) choice(into *string, choices ...string) reader {
	return func(key string, n *yaml.Node) {
		*into = strings.ToLower(n.Value)
		if !slices.Contains(choices, *into) {
			p.fail(n, "%s", suggest.Unknown(key, n.Value, choices))
		}
	}
}

func (p *parser) seconds(into *time.Duration) reader {
	return func(key string, n *yaml.Node) {
		var s float64
		scalar(p, &s, "a number of seconds")(key, n)
		if !(s >= 0.001 && s <= longestTimeout.Seconds()) {
			p.fail(n, "%s must be from 0.001 to %.0f seconds", key, longestTimeout.Seconds())
			return
		}
		*into = time.Duration(s * float64(time.Second))
	}
}

func (p *parser) address(into *string) reader {
	return func(key string, n *yaml.Node) {
		if n.Kind == yaml.ScalarNode && n.Value == "" {
			return
		}
		if err := CheckAddress(n.Value); err != nil {
			p.fail(n, "%s: %v", key, err)
		}
		*into = strings.TrimRight(n.Value, "/")
	}
}

// CheckAddress refuses text that is not an http or https URL.
func CheckAddress(address string) error {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
		// A query or a password may be a key, and is not shown.
		shown, _, _ := strings.Cut(address, "?")
		shown = shown[strings.LastIndexByte(shown, '@')+1:]
		return fmt.Errorf("%.80q is not an address such as http://localhost:8000", shown)
	}
	return nil
}
