package snapshot

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/scenarios/scenarios/internal/agent/embed"
)

func FuzzBaseline(f *testing.F) {
	f.Add("a\r\n\n  b ", "--- output\nversion: 2")
	f.Add("", "version: 1\n--- input\n--- output\n  x\n")
	f.Fuzz(func(t *testing.T, input, output string) {
		want := Store{}.baseline(Key{Input: input, Exact: true}, []string{output, input})
		if got, err := decode(want.encode()); err != nil || !cmp.Equal(got, want) {
			t.Errorf("got %q, %v, want %q", got, err, want)
		}
		if b, err := decode([]byte(output)); err == nil && len(b.Outputs) == 0 {
			t.Error("a baseline with no output is accepted")
		}
		if slug := Slug(input); !filepath.IsLocal(slug) || filepath.Base(slug) != slug || slug == "." {
			t.Errorf("%q is not one part of a path", slug)
		}
	})
}

func TestStoredFile(t *testing.T) {
	// The model's folder is empty, so any use of it is an error.
	s, key := Store{t.TempDir(), &embed.MiniLM{Dir: t.TempDir()}}, Key{Scope: "s", Runner: "r", Input: "Hi?"}
	if err := s.Save(key, []string{"One.\n\nTwo."}); err != nil {
		t.Fatal(err)
	}
	saved, _ := os.ReadFile(s.Path(key))
	if want := "version: 1\nembedder: all-MiniLM-L6-v2\n--- input\n  Hi?\n--- output\n  One.\n\n  Two.\n"; string(saved) != want {
		t.Fatalf("got %q", saved)
	}
	for _, c := range []struct{ old, new, problem string }{
		{"\n", " \r\n", ""},
		{"version", "\ufeffversion", ""},
		{"version: 1", "version: 2", `its version is "2"`},
		{"all-MiniLM-L6-v2", "other", "is for the embedder other"},
		{"  Two.", "<<<<<<< HEAD", "line 8 is neither"},
	} {
		if err := os.WriteFile(s.Path(key), bytes.ReplaceAll(saved, []byte(c.old), []byte(c.new)), 0o644); err != nil {
			t.Fatal(err)
		}
		got, err := s.Compare(t.Context(), key, []string{"One.\r\n\r\nTwo.\n"}, 1)
		if err != nil || !strings.Contains(got.Problem, c.problem) || (got.Problem == "") != (c.problem == "") {
			t.Errorf("%q: %+v, %v", c.new, got, err)
		}
	}
}
