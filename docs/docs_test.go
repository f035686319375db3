// Package docs_test holds the manual to the product: its commands run, its Go code compiles and its links resolve.
package docs_test

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

var repository = os.DirFS("..")

// page is a Markdown file, split into its fenced blocks and the rest.
type page struct {
	path   string
	prose  []string
	blocks []block
}

type block struct {
	language string
	line     int // of its opening fence
	lines    []string
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := fs.ReadFile(repository, name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func readPage(t *testing.T, name string) page {
	t.Helper()
	p := page{path: name}
	var open *block
	for n, line := range strings.Split(read(t, name), "\n") {
		language, fence := strings.CutPrefix(line, "```")
		switch {
		case fence && open == nil:
			open = &block{language: language, line: n + 1}
		case fence:
			p.blocks, open = append(p.blocks, *open), nil
		case open != nil:
			open.lines = append(open.lines, line)
		default:
			p.prose = append(p.prose, line)
		}
	}
	if open != nil {
		t.Fatalf("%s:%d: the block is never closed", name, open.line)
	}
	return p
}

// pages returns the Markdown files at the root and under docs.
func pages(t *testing.T) (all []page) {
	t.Helper()
	names, _ := fs.Glob(repository, "*.md")
	err := fs.WalkDir(repository, "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		all = append(all, readPage(t, name))
	}
	return all
}

// Each paragraph of a Go or YAML block in the guide is in examples/guide, whose own tests run it.
func TestGuideShowsRealCode(t *testing.T) {
	var source string
	files, _ := fs.Glob(repository, "examples/guide/*")
	for _, name := range files {
		source += "\n" + read(t, name)
	}
	for _, name := range []string{"docs/writing-scenarios.md", "docs/writing-definitions.md"} {
		found := 0
		for _, b := range readPage(t, name).blocks {
			if b.language != "go" && b.language != "yaml" {
				continue
			}
			found++
			for paragraph := range strings.SplitSeq(strings.Join(b.lines, "\n"), "\n\n") {
				if !strings.Contains(source, "\n"+paragraph+"\n") {
					t.Errorf("%s:%d: examples/guide does not have:\n%s", name, b.line, paragraph)
				}
			}
		}
		if found == 0 {
			t.Errorf("%s shows no code", name)
		}
	}
}
