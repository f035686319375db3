package embed

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

// letters embeds text as its counts of a, b and c, and reads only 20 bytes.
type letters struct{}

func (letters) Name() string                                      { return "letters" }
func (letters) Fits(_ context.Context, text string) (bool, error) { return len(text) <= 20, nil }
func (letters) Embed(_ context.Context, text string) (v []float32, _ error) {
	for _, c := range "abc" {
		v = append(v, float32(strings.Count(text[:min(len(text), 20)], string(c))))
	}
	return v, nil
}

func TestSimilarity(t *testing.T) {
	long := strings.Repeat("aaa ", 20)
	for name, c := range map[string]struct {
		before, after []string
		want          float64
	}{
		"cosine":                     {[]string{"a"}, []string{"ab"}, math.Sqrt(0.5)},
		"samples weigh the same":     {[]string{"aaaa", "b"}, []string{"ab"}, 1},
		"a late change is not lost":  {[]string{long + long}, []string{long + strings.Repeat("bbb ", 20)}, 0},
		"a long text can still pass": {[]string{long + long}, []string{long + "a " + long}, 1},
	} {
		if got, err := Similarity(t.Context(), letters{}, c.before, c.after); err != nil || math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: got %v, %v, want %v", name, got, err, c.want)
		}
	}
	if got, err := Similarity(t.Context(), nil, []string{"x"}, []string{"x", "x"}); got != 1 || err != nil {
		t.Errorf("identical texts: %v, %v", got, err)
	}
	if _, err := Similarity(t.Context(), nil, []string{"x"}, []string{strings.Repeat("x", MaxText+1)}); err == nil {
		t.Error("a text past the limit is accepted")
	}
}

func TestCutLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, n := rapid.StringMatching(`[aé字 ]{0,200}`).Draw(t, "text"), rapid.IntRange(1, 40).Draw(t, "n")
		if chunks := cut(text, n); len(chunks) != n || strings.Join(chunks, "") != text {
			t.Errorf("got %q", chunks)
		}
	})
}

func TestMoved(t *testing.T) {
	got, err := Moved(t.Context(), letters{}, "aa. bb.", "aa. ccc!\nb b.")
	want := []Move{{"ccc!", true, 0}, {"bb.", false, 1}, {"b b.", true, 1}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestWordPieces(t *testing.T) {
	v := parseVocabulary("[UNK]\ncafe\n##s\n$\n4\n,\n字\nc\n")
	if got, want := v.tokens("CAFÉS,\u200b $4字\ncx"), []int{1, 2, 5, 3, 4, 6, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSpecialTokensAreReadWhole(t *testing.T) {
	v := parseVocabulary("[UNK]\n[SEP]\na\n[\n]\nsep\n")
	if got, want := v.tokens("a[SEP] [sep]"), []int{2, 1, 3, 5, 4}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// useHub gives the test a hub and empty caches. It returns a file that holds the word "weights".
func useHub(t *testing.T, address string) modelFile {
	cache := t.TempDir()
	for name, value := range map[string]string{"HF_ENDPOINT": address, "XDG_CACHE_HOME": cache, "HOME": cache, "LocalAppData": cache,
		DirVariable: "", "HF_HOME": "", "HF_HUB_CACHE": "", "HF_HUB_OFFLINE": "", "HF_TOKEN": ""} {
		t.Setenv(name, value)
	}
	return modelFile{"file", fmt.Sprintf("%x", sha256.Sum256([]byte("weights")))}
}

func TestTheHubsOwnSettingsAreFollowed(t *testing.T) {
	var tokens []string
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tokens = append(tokens, r.Header.Get("Authorization"))
		if len(tokens) == 1 {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		fmt.Fprint(w, "weights")
	}))
	defer hub.Close()
	file := useHub(t, hub.URL)
	m := &MiniLM{}

	t.Setenv("HF_HUB_OFFLINE", "1")
	if _, err := m.read(t.Context(), file); !strings.Contains(fmt.Sprint(err), "HF_HUB_OFFLINE") {
		t.Error(err)
	}
	home := t.TempDir()
	t.Setenv("HF_HOME", home)
	if err := textfile.Write(filepath.Join(home, "hub/models--sentence-transformers--"+modelName, "snapshots/any/file"), []byte("weights")); err != nil {
		t.Fatal(err)
	}
	if _, err := m.read(t.Context(), file); err != nil || tokens != nil {
		t.Errorf("a copy in HF_HOME gave %v, after %d requests", err, len(tokens))
	}

	useHub(t, hub.URL)
	t.Setenv("HF_TOKEN", "mine")
	if _, err := m.read(t.Context(), file); err != nil || !slices.Equal(tokens, []string{"Bearer mine", "Bearer mine"}) {
		t.Error(err, tokens)
	}
}

func TestDownloadIsCheckedAndCached(t *testing.T) {
	body, requests := "tampered", 0
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests++
		if strings.HasSuffix(r.URL.Path, "/resolve/"+modelRevision+"/file") {
			fmt.Fprint(w, body)
		}
	}))
	defer hub.Close()
	file := useHub(t, hub.URL)
	m := &MiniLM{}
	if _, err := m.read(t.Context(), file); !errors.Is(err, errChecksum) || !blame.IsUnreachable(err) {
		t.Fatalf("a wrong download gave %v", err)
	}
	body = "weights"
	for range 2 {
		if data, err := m.read(t.Context(), file); err != nil || string(data) != body || requests != 2 {
			t.Fatalf("%q, %v after %d requests", data, err, requests)
		}
	}
	m.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(m.Dir, "file"), []byte("another model"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := m.read(t.Context(), file); !errors.Is(err, errChecksum) || requests != 2 {
		t.Errorf("a wrong local file gave %v after %d requests", err, requests)
	}
}
