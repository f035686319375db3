//go:build model

package embed

import (
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"
)

// The cosines in the file come from Python's sentence-transformers 6.3.0.
func TestMatchesSentenceTransformers(t *testing.T) {
	data, err := os.ReadFile("testdata/minilm-pairs.json")
	if err != nil {
		t.Fatal(err)
	}
	var pairs []struct {
		A, B   string
		Cosine float64
	}
	if err := json.Unmarshal(data, &pairs); err != nil || len(pairs) == 0 {
		t.Fatal("no pairs: ", err)
	}
	m, worst := memo{e: &MiniLM{}}, 0.0
	for i, p := range pairs {
		got := dot(m.centroid(t.Context(), p.A), m.centroid(t.Context(), p.B))
		if m.err != nil {
			t.Fatal(m.err)
		}
		if worst = max(worst, math.Abs(got-p.Cosine)); !(math.Abs(got-p.Cosine) <= 1e-4) {
			t.Errorf("pair %d: got %f, want %f", i, got, p.Cosine)
		}
	}
	t.Logf("worst error %.1e", worst)
}

func TestChangePastTheTokenLimitIsSeen(t *testing.T) {
	start := strings.Repeat("The support team reviewed the delayed shipment and updated the customer. ", 25)
	before := start + strings.Repeat("We are sorry for the wait, and will refund the postage. ", 10)
	after := start + strings.Repeat("Buy our premium plan today, before this offer is gone! ", 10)
	if score, err := Similarity(t.Context(), &MiniLM{}, []string{before}, []string{after}); err != nil || score >= 0.85 {
		t.Errorf("got %f, %v", score, err)
	}
}

func BenchmarkEmbed(b *testing.B) {
	m, text := &MiniLM{}, strings.Repeat("Your refund has been approved. ", 8)
	if err := m.load(b.Context()); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := m.Embed(b.Context(), text); err != nil {
			b.Fatal(err)
		}
	}
}
