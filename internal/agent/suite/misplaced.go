package suite

import (
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/base/yamlfile"
)

// innerKeys are the keys that go one level below a key of `expect`, with that key.
var innerKeys = map[string]string{
	"include":    "`tools` or `commands`",
	"exclude":    "`tools` or `commands`",
	"order":      "`tools` or `commands`",
	"only":       "`tools`",
	"loaded":     "`skills`",
	"not_loaded": "`skills`",
	"read":       "`references`",
	"not_read":   "`references`",
}

// commonWords are keys of expectations that other tools' JSON files also use for something else.
var commonWords = []string{"tools", "commands", "skills", "references", "judge", "text", "include", "exclude", "order", "only", "read"}

// refuseMisplaced fails on an unknown key that is an expectation at the wrong depth.
// With only a warning, the case would pass without it.
func (p *parser) refuseMisplaced(entry yamlfile.Entry) {
	key := canonical(entry.Key)
	if key == "name" || key == "description" || (isJSON(p.file) && slices.Contains(commonWords, key)) {
		return
	}
	if parent, ok := innerKeys[key]; ok {
		p.failMisplaced(entry, parent+" in a case's `expect`")
	}
	if _, ok := (expecter{p, &Case{}}).table().byName()[key]; ok {
		p.failMisplaced(entry, "a case's `expect`")
	}
}

// refuseMisplacedInFile is refuseMisplaced for the file's own keys, where `expect` itself is out of place too.
func (p *parser) refuseMisplacedInFile(entry yamlfile.Entry) {
	p.refuseMisplaced(entry)
	if _, ok := p.caseExpectations(&Case{}, "").byName()[canonical(entry.Key)]; ok {
		p.failMisplaced(entry, "a case")
	}
}

func (p *parser) failMisplaced(entry yamlfile.Entry, parent string) {
	p.fail(&yaml.Node{Line: entry.Line}, "%s would not be checked here: indent it directly under %s", entry.Key, parent)
}
