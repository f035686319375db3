package docs_test

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	codeSpan    = regexp.MustCompile("`[^`]*`")
	heading     = regexp.MustCompile(`^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors returns the fragments that GitHub gives a page's headings.
func anchors(p page) (all []string) {
	for _, line := range p.prose {
		if m := heading.FindStringSubmatch(line); m != nil {
			all = append(all, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-"))
		}
	}
	return all
}

func TestLinksResolve(t *testing.T) {
	for _, p := range pages(t) {
		for _, line := range p.prose {
			for _, m := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(line, ""), -1) {
				if strings.Contains(m[1], "://") {
					continue
				}
				file, fragment, _ := strings.Cut(m[1], "#")
				target := p.path
				if file != "" {
					target = path.Join(path.Dir(p.path), file)
				}
				if _, err := fs.Stat(repository, target); err != nil {
					t.Errorf("%s links to %s, which does not exist", p.path, m[1])
				} else if fragment != "" && !slices.Contains(anchors(readPage(t, target)), fragment) {
					t.Errorf("%s links to %s, and there is no such heading", p.path, m[1])
				}
			}
		}
	}
}
