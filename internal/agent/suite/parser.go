package suite

import (
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/number"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/base/yamlfile"
)

// parser keeps the first error that it meets and then reads no further, so that its readers need not return one.
type parser struct {
	file     string
	place    string // such as "case 2: "
	skills   map[string]runner.Skill
	walker   yamlfile.Walker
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
		p.warned[text] = true
		p.warnings = append(p.warnings, fmt.Sprintf("%s:%d: %s%s", p.file, n.Line, p.place, text))
	}
}

// keep records a mistake that the walker found, if there is one.
func (p *parser) keep(mistake *yamlfile.Error) {
	if mistake != nil {
		p.fail(&yaml.Node{Line: mistake.Line}, "%s", mistake.Message)
	}
}

// entries yields the entries of a mapping whose values are not null.
func (p *parser) entries(n *yaml.Node) iter.Seq[yamlfile.Entry] {
	return func(yield func(yamlfile.Entry) bool) {
		entries, mistake := p.walker.Entries(n)
		p.keep(mistake)
		for _, entry := range entries {
			if yamlfile.IsNull(entry.Value) {
				if yamlfile.CutAtHash(entry.Value) {
					p.warn(entry.Value, entry.Key+" "+yamlfile.CutWarning(entry.Value))
				}
				continue
			}
			if p.err != nil || !yield(entry) {
				return
			}
		}
	}
}

// byName returns the table with each joined name as a key of its own.
func (table keys) byName() keys {
	readers := keys{}
	for names, read := range table {
		for name := range strings.SplitSeq(names, "|") {
			readers[name] = read
		}
	}
	return readers
}

// object reads a mapping with the table's readers. An unknown key gets a warning, and is handed to unknown if that is not nil.
// In YAML, a key that is close to a known one is a typing mistake, and an error. JSON files often come from tools with keys of their own.
func (p *parser) object(n *yaml.Node, table keys, unknown func(yamlfile.Entry)) {
	readers := table.byName()
	for entry := range p.entries(n) {
		if read, ok := readers[canonical(entry.Key)]; ok {
			outer := p.place
			p.place += entry.Key + ": "
			read(entry.Value)
			p.place = outer
			continue
		}
		if unknown != nil {
			unknown(entry)
		}
		at := &yaml.Node{Line: entry.Line}
		complaint := fmt.Sprintf("unknown key %.80q", entry.Key)
		if near := suggest.Nearest(entry.Key, slices.Sorted(maps.Keys(readers))); len(near) > 0 {
			complaint += ": did you mean " + strings.Join(near, " or ") + "?"
			if !isJSON(p.file) {
				p.fail(at, "%s", complaint)
			}
		}
		p.warn(at, complaint)
	}
}

// canonical lets a key be written in any letter case, and with hyphens.
func canonical(key string) string { return strings.ReplaceAll(strings.ToLower(key), "-", "_") }

func ignore(*yaml.Node) {}

// list returns the items of a list. Any other value is a list of one.
func (p *parser) list(n *yaml.Node) []*yaml.Node {
	items, mistake := p.walker.Items(n)
	p.keep(mistake)
	return items
}

func (p *parser) text(n *yaml.Node) string {
	if n.Kind != yaml.ScalarNode || yamlfile.IsNull(n) {
		p.fail(n, "expected text here")
	}
	if yamlfile.CutAtHash(n) {
		p.warn(n, "the text "+yamlfile.CutWarning(n))
	}
	return n.Value
}

func (p *parser) texts(n *yaml.Node) (texts []string) {
	for _, item := range p.list(n) {
		texts = append(texts, p.text(item))
		if strings.TrimSpace(item.Value) == "" {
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
	// Some JSON writers give every number a decimal point.
	v, err := strconv.Atoi(strings.TrimSuffix(p.text(n), ".0"))
	if err != nil || v < least || v > most {
		p.fail(n, "expected a whole number from %d to %d, not %.80q", least, most, n.Value)
		return least
	}
	return v
}

func (p *parser) upTo(n *yaml.Node, most float64) float64 {
	v, err := strconv.ParseFloat(p.text(n), 64)
	if err != nil || !(v >= 0 && v <= most) {
		p.fail(n, "expected a number from 0 to %v, not %.80q", most, n.Value)
	}
	return v
}

func (p *parser) duration(n *yaml.Node) time.Duration {
	d, err := number.Timeout(p.text(n))
	if err != nil {
		p.fail(n, "%v", err)
	}
	return d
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
