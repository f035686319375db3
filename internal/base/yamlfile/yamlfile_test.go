package yamlfile_test

import (
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/base/yamlfile"
)

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\n---\nb: 2\n":                          "line 2: a second YAML document",
		"---\na: 1\n...\n---\nb: 2\n":                "line 4: a second YAML document",
		"a: 1\n---\n---\nb: 2\n":                     "line 3: a second YAML document",
		strings.Repeat("a: 1\n", yamlfile.MaxKeys+1): "line 1: this mapping is past the limit of 2000 keys",
		"```yaml\na: 1\n```\n":                       "line 1: the line is a Markdown code fence",
		"a: 1\n...\nb: 2\n":                          "line 3: ",
		"cases:\n\t- prompt: hi\n":                   "line 2: the line is indented with a tab",
		"a:\n  b: 1\n\tc: 2\n":                       "line 3: the line is indented with a tab",
		"a:\n  b: 'x'\n  \tc: 2\n":                   "line 3: the line is indented with a tab",
		"a: |\n  one\n\ttwo\n":                       "line 3: the line is indented with a tab",
		"a: 1\nb: Use when: it rains\n":              "line 2: mapping values are not allowed",
	} {
		if _, err := yamlfile.Parse([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestOneDocumentIsReadWhateverSurroundsIt(t *testing.T) {
	for _, text := range []string{"a: 1", "---\na: 1\n", "a: 1\n---\n", "a: 1\n...\n", "---\n# note\n---\na: 1\n---\n# end\n", "a: |\n  ---\n  \tb\n"} {
		if root, err := yamlfile.Parse([]byte(text)); err != nil || root == nil || root.Content[0].Value != "a" {
			t.Errorf("%q: got %v, %v", text, root, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a: 1\n---\n\tb")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := yamlfile.Parse([]byte(text)); err != nil && err.Line < 1 {
			t.Errorf("the error %v has no line", err)
		}
	})
}
