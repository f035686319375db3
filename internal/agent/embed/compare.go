// Package embed compares texts by meaning, with sentence embeddings.
package embed

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

const (
	// MaxText is the longest text that is compared by meaning, in bytes.
	MaxText = 256 << 10

	mostMoved     = 3
	mostSentences = 60 // changed sentences of each text that Moved looks at
)

// ErrTooLong is the error for a text past MaxText.
var ErrTooLong = fmt.Errorf("the text is past the limit of %d KiB for comparing by meaning", MaxText>>10)

// Embedder turns text into a vector whose direction is its meaning.
type Embedder interface {
	Name() string
	// Fits reports whether Embed would read all of text.
	Fits(ctx context.Context, text string) (bool, error)
	Embed(ctx context.Context, text string) ([]float32, error)
}

// Similarity is the cosine between the centroids of two sets of samples, neither of which is empty.
// If a text is too long for the embedder, all are cut into the same number of chunks and the worst chunk gives the score,
// so a change late in a text counts as much as an early one. Identical texts score 1 without the embedder.
func Similarity(ctx context.Context, e Embedder, before, after []string) (float64, error) {
	if same(before, after) {
		return 1, nil
	}
	chunks, err := cutToFit(ctx, e, slices.Concat(before, after))
	if err != nil {
		return 0, err
	}
	m := memo{e: e}
	worst := 1.0
	for i := range chunks[0] {
		var column []string
		for _, text := range chunks {
			column = append(column, text[i])
		}
		if a, b := column[:len(before)], column[len(before):]; !same(a, b) {
			worst = min(worst, dot(m.centroid(ctx, a...), m.centroid(ctx, b...)))
		}
	}
	return worst, m.err
}

// same reports whether two sets of samples must have one centroid.
func same(a, b []string) bool {
	a = slices.Sorted(slices.Values(a))
	b = slices.Sorted(slices.Values(b))
	return slices.Equal(a, b) || len(slices.Compact(slices.Concat(a, b))) == 1
}

// cutToFit cuts every text into the same, small number of chunks that the embedder reads whole.
func cutToFit(ctx context.Context, e Embedder, texts []string) ([][]string, error) {
	for _, text := range texts {
		if len(text) > MaxText {
			return nil, ErrTooLong
		}
	}
more:
	for n := 1; ; n += max(1, n/4) {
		var chunks [][]string
		for _, text := range texts {
			parts := cut(text, n)
			for _, part := range parts {
				if fits, err := e.Fits(ctx, part); err != nil {
					return nil, err
				} else if !fits && n < MaxText {
					continue more
				}
			}
			chunks = append(chunks, parts)
		}
		return chunks, nil
	}
}

// cut makes n chunks of about equal length, ending each at a space if one is near.
func cut(text string, n int) []string {
	const near = 30
	runes := []rune(text)
	chunks := make([]string, n)
	start := 0
	for i := range chunks {
		end := max(start, len(runes)*(i+1)/n)
		if space := slices.IndexFunc(runes[end:min(len(runes), end+near)], unicode.IsSpace); space > 0 {
			end += space
		}
		chunks[i] = string(runes[start:end])
		start = end
	}
	return chunks
}

// Move is a sentence that the other text lacks.
type Move struct {
	Sentence string
	Added    bool    // it is in the new text; otherwise it is in the old one
	Score    float64 // its similarity to the nearest sentence of the other text
}

// Moved returns the few sentences of either text that are furthest from all that the other says, furthest first.
func Moved(ctx context.Context, e Embedder, before, after string) ([]Move, error) {
	old := sentences(before)
	current := sentences(after)
	gone := without(old, current)
	added := without(current, old)
	m := memo{e: e}
	var moves []Move
	score := func(changed, others []string, added bool) {
		for _, s := range changed {
			move := Move{Sentence: s, Added: added}
			for _, other := range others[:min(len(others), mostSentences)] {
				move.Score = max(move.Score, dot(m.centroid(ctx, s), m.centroid(ctx, other)))
			}
			moves = append(moves, move)
		}
	}
	score(gone, slices.Concat(added, current), false)
	score(added, slices.Concat(gone, old), true)
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(a.Score, b.Score) })
	return moves[:min(len(moves), mostMoved)], m.err
}

func without(list, others []string) (rest []string) {
	seen := map[string]bool{}
	for _, s := range others {
		seen[s] = true
	}
	for _, s := range list {
		if !seen[s] && len(rest) < mostSentences {
			seen[s] = true
			rest = append(rest, s)
		}
	}
	return rest
}

func sentences(text string) (list []string) {
	ends := strings.NewReplacer(". ", ".\n", "! ", "!\n", "? ", "?\n", "。", "。\n", "！", "！\n", "？", "？\n")
	for line := range strings.Lines(ends.Replace(text)) {
		line = strings.TrimSpace(line)
		if line != "" {
			list = append(list, line)
		}
	}
	return list
}

// memo embeds each text once, and keeps the first error.
type memo struct {
	e    Embedder
	seen map[string][]float64
	err  error
}

// centroid is the mean direction of the texts, with unit length.
func (m *memo) centroid(ctx context.Context, texts ...string) (sum []float64) {
	if m.seen == nil {
		m.seen = map[string][]float64{}
	}
	for _, text := range texts {
		v, ok := m.seen[text]
		if !ok && m.err == nil {
			var raw []float32
			raw, m.err = m.e.Embed(ctx, text)
			for _, x := range raw {
				v = append(v, float64(x))
			}
			m.seen[text] = unit(v)
		}
		sum = append(sum, make([]float64, max(0, len(v)-len(sum)))...)
		for i, x := range v {
			sum[i] += x
		}
	}
	return unit(sum)
}

// unit scales v to length 1 in place.
func unit(v []float64) []float64 {
	if length := math.Sqrt(dot(v, v)); length > 0 {
		for i := range v {
			v[i] /= length
		}
	}
	return v
}

func dot(a, b []float64) (sum float64) {
	for i := range min(len(a), len(b)) {
		sum += a[i] * b[i]
	}
	return sum
}
