package suite

import (
	"encoding/json"
	"math"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/yamlfile"
)

// modelKeys reads the keys of a runner that say how its model is asked. n is the runner's mapping.
func (p *parser) modelKeys(n *yaml.Node, s *runner.Spec) keys {
	entries, _ := p.walker.Entries(n) // the caller reports a mistake
	for _, entry := range entries {
		// Elsewhere a null is a key that is not given, which here would send a temperature of 0.
		if entry.Key == "temperature" && yamlfile.IsNull(entry.Value) {
			s.NoTemperature = true
		}
	}
	return keys{
		"model":  set(&s.Model, p.text),
		"system": set(&s.System, p.text),
		"api":    set(&s.API, p.text),
		"images": set(&s.Images, p.flag),
		"temperature": func(n *yaml.Node) {
			s.NoTemperature = strings.EqualFold(n.Value, "none")
			if !s.NoTemperature {
				s.Temperature = p.upTo(n, 2)
			}
		},
		"max_tokens": func(n *yaml.Node) { s.MaxTokens = p.whole(n, 1, math.MaxInt32) },
		"max_retry":  func(n *yaml.Node) { s.MaxRetry = new(p.whole(n, 0, runner.MostRetries)) },
		"extra_body": func(n *yaml.Node) {
			err := n.Decode(&s.ExtraBody)
			if err == nil {
				_, err = json.Marshal(s.ExtraBody)
			}
			if err != nil {
				p.fail(n, "expected a mapping that JSON can hold, such as {reasoning_effort: low}")
			}
		},
	}
}
