package suite

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/suggest"
)

const (
	// mostValues bounds the work on a file whose aliases multiply it.
	mostValues = 1_000_000
)

// parser keeps the first error and then does nothing, so that each shape reads as a table of keys.
type parser struct {
	file     string
	place    string // such as "case 2: "
	skills   map[string]runner.Skill
	values   int
	warned   map[string]bool
	warnings []string
	err      error
}

// keys maps each key to what reads its value. Keys that mean the same are joined with "|".
type keys map[string]func(*yaml.Node)

func (p *parser) fail(n *yaml.Node, format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("%s:%d: %s%s", p.file, n.Line, p.place, fmt.Sprintf(format, args...))
	}
}

// warn says each thing once, at its first place.
func (p *parser) warn(n *yaml.Node, text string) {
	if !p.warned[text] {
		p.warned[text], p.warnings = true, append(p.warnings, fmt.Sprintf("%s:%d: %s%s", p.file, n.Line, p.place, text))
	}
}

// spend counts a value, and reports whether to go on.
func (p *parser) spend(n *yaml.Node) bool {
	if p.values++; p.values > mostValues {
		p.fail(n, "the file is past the limit of %d values", mostValues)
	}
	return p.err == nil
}

// entries visits the keys of a mapping whose values are not null. Merged keys come last, and lose to its own.
func (p *parser) entries(n *yaml.Node, visit func(key string, value *yaml.Node)) {
	seen := map[string]bool{}
	for queue := []*yaml.Node{n}; len(queue) > 0 && p.spend(n); queue = queue[1:] {
		m, own := queue[0], len(seen) == 0
		if m.Kind != yaml.MappingNode {
			p.fail(m, "expected keys with values here")
		}
		for i := 0; i+1 < len(m.Content) && p.spend(m); i += 2 {
			switch key, value := m.Content[i].Value, resolve(m.Content[i+1]); {
			case key == "<<":
				queue = append(queue, p.list(value)...)
			case seen[key] && own:
				p.fail(m.Content[i], "the key %.80q is given twice", key)
			case !seen[key]:
				if seen[key] = true; !isNull(value) {
					visit(key, value)
				}
			}
		}
	}
}

// object reads a mapping. In YAML, a key close to a known one is a slip and an error; any other goes to other, or is warned of.
func (p *parser) object(n *yaml.Node, table keys, other func(key string)) {
	readers := keys{}
	for names, read := range table {
		for name := range strings.SplitSeq(names, "|") {
			readers[name] = read
		}
	}
	p.entries(n, func(key string, value *yaml.Node) {
		if read, ok := readers[canonical(key)]; ok {
			outer := p.place
			p.place += key + ": "
			read(value)
			p.place = outer
			return
		}
		complaint := fmt.Sprintf("unknown key %.80q", key)
		if near := suggest.Nearest(key, slices.Sorted(maps.Keys(readers))); len(near) > 0 {
			if complaint += ": did you mean " + strings.Join(near, " or ") + "?"; !isJSON(p.file) {
				p.fail(value, "%s", complaint)
			}
		}
		if p.warn(value, complaint); other != nil {
			other(key)
		}
	})
}

func canonical(key string) string { return strings.ReplaceAll(strings.ToLower(key), "-", "_") }

func ignore(*yaml.Node) {}

// list returns the items of a list. Any other value is a list of one.
func (p *parser) list(n *yaml.Node) (items []*yaml.Node) {
	if n.Kind != yaml.SequenceNode {
		return []*yaml.Node{n}
	}
	for _, item := range n.Content {
		if !p.spend(item) {
			return nil
		}
		items = append(items, resolve(item))
	}
	return items
}

func (p *parser) text(n *yaml.Node) string {
	if n.Kind != yaml.ScalarNode || isNull(n) {
		p.fail(n, "expected text here")
	}
	return n.Value
}

func (p *parser) texts(n *yaml.Node) (texts []string) {
	for _, item := range p.list(n) {
		if texts = append(texts, p.text(item)); strings.TrimSpace(item.Value) == "" {
			p.fail(item, "the text is empty")
		}
	}
	return texts
}

func (p *parser) flag(n *yaml.Node) bool {
	text := strings.ToLower(p.text(n))
	if !slices.Contains([]string{"true", "yes", "on", "false", "no", "off"}, text) {
		p.fail(n, "expected true or false, not %.80q", n.Value)
	}
	return text == "true" || text == "yes" || text == "on"
}

func (p *parser) whole(n *yaml.Node, least, most int) int {
	v, err := strconv.Atoi(p.text(n))
	if err != nil || v < least || v > most {
		p.fail(n, "expected a whole number from %d to %d, not %.80q", least, most, n.Value)
		return least
	}
	return v
}

func (p *parser) number(n *yaml.Node, most float64) float64 {
	v, err := strconv.ParseFloat(p.text(n), 64)
	if err != nil || !(v >= 0 && v <= most) {
		p.fail(n, "expected a number from 0 to %v, not %.80q", most, n.Value)
	}
	return v
}

func (p *parser) duration(n *yaml.Node) time.Duration {
	d, err := ParseTimeout(p.text(n))
	if err != nil {
		p.fail(n, "%v", err)
	}
	return d
}

// ParseTimeout reads a time such as 90s or 2m. A bare number is seconds.
func ParseTimeout(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if _, notBare := strconv.ParseFloat(text, 64); notBare == nil {
		d, err = time.ParseDuration(text + "s")
	}
	if err != nil || d <= 0 {
		return 0, fmt.Errorf("expected a time such as 90s or 2m, not %.80q", text)
	}
	return d, nil
}

func (p *parser) pattern(n *yaml.Node) *regexp.Regexp {
	re, err := regexp.Compile(p.text(n))
	if err != nil {
		p.fail(n, "%.300v", err)
	}
	return re
}

// set returns a reader that stores what read makes of a value.
func set[T any](into *T, read func(*yaml.Node) T) func(*yaml.Node) {
	return func(n *yaml.Node) { *into = read(n) }
}
