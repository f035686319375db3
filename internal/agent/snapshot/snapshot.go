// Package snapshot keeps recorded outputs as text files, and compares new ones with them.
package snapshot

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/scenarios/scenarios/internal/agent/embed"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/play"
)

// DefaultThreshold is the lowest similarity that passes, unless a case or a run says otherwise.
const DefaultThreshold = 0.85

const extension = ".txt"

// Key finds a baseline. A case's position is no part of it, so inserting a case shifts nothing.
type Key struct {
	Scope, Runner, Input string
	Exact                bool // compare line for line
	// Fingerprint is that of an episode's task. It is stored in the baseline, and plays no part in finding it.
	Fingerprint string
}

// Store is a folder of baselines, DIR/scope/runner/input.txt. Only Save writes.
type Store struct {
	Dir      string
	Embedder embed.Embedder
}

// Slug makes text safe as one part of a path on every system. Different texts give different slugs.
func Slug(text string) string {
	const longest = 40
	words := strings.FieldsFunc(text, func(c rune) bool {
		return c > unicode.MaxASCII || !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' && c != '.'
	})
	slug := strings.Join(words, "-")
	slug = strings.Trim(slug[:min(len(slug), longest)], ".-")
	if slug == text && slug != "" {
		return slug
	}
	return strings.TrimPrefix(fmt.Sprintf("%s-%.6x", slug, sha256.Sum256([]byte(text))), "-")
}

func (s Store) folder(k Key) string { return filepath.Join(s.Dir, Slug(k.Scope), Slug(k.Runner)) }

// Path is the file of a key's baseline.
func (s Store) Path(k Key) string {
	// The line end forces a hash into the name, which keeps inputs apart where file names ignore case.
	return filepath.Join(s.folder(k), strings.ToLower(Slug(tidy(k.Input)+"\n"))+extension)
}

// Recorded reports whether baselines were ever recorded for the scope and runner of any of the keys.
func (s Store) Recorded(keys []Key) bool {
	return slices.ContainsFunc(s.folders(keys), func(dir string) bool {
		_, err := os.Stat(dir)
		return err == nil
	})
}

func (s Store) folders(keys []Key) (dirs []string) {
	for _, k := range keys {
		dirs = append(dirs, s.folder(k))
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// Orphans returns the baselines that lie beside those of the keys and belong to none of them.
func (s Store) Orphans(keys []Key) (paths []string) {
	wanted := map[string]bool{}
	for _, k := range keys {
		wanted[s.Path(k)] = true
	}
	for _, dir := range s.folders(keys) {
		entries, _ := os.ReadDir(dir) // no folder, no orphans
		for _, e := range entries {
			if path := filepath.Join(dir, e.Name()); filepath.Ext(path) == extension && !wanted[path] {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func (s Store) baseline(k Key, outputs []string) Baseline {
	b := Baseline{Embedder: Exact, Input: tidy(k.Input), Fingerprint: k.Fingerprint}
	if !k.Exact {
		b.Embedder = s.Embedder.Name()
	}
	for _, text := range outputs {
		b.Outputs = append(b.Outputs, tidy(text))
	}
	return b
}

// Save records outputs as the key's baseline.
func (s Store) Save(k Key, outputs []string) error {
	return textfile.Write(s.Path(k), s.baseline(k, outputs).encode())
}

// Comparison is how outputs stand against their baseline.
type Comparison struct {
	Score   *float64 // the similarity, if they were compared by meaning
	Problem string   // "" if they pass
	Detail  string
	Changed bool // the baseline is of another task, so the problem is not the agent's
}

// Compare holds outputs against the key's baseline. Its only errors are the embedder's.
func (s Store) Compare(ctx context.Context, k Key, outputs []string, threshold float64) (Comparison, error) {
	path := s.Path(k)
	data, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Comparison{Problem: "the case has no baseline: add it with --update"}, nil
	}
	var old Baseline
	if err == nil {
		old, err = decode(data)
	}
	now := s.baseline(k, outputs)
	changed := play.Changed(old.Fingerprint, now.Fingerprint)
	switch {
	case err != nil:
		return Comparison{Problem: fmt.Sprintf("the baseline %s cannot be read: %v", path, err)}, nil
	case changed != nil:
		return Comparison{Problem: changed.Error() + " (record it again with --update)", Changed: true}, nil //nolint:nilerr // A changed task is a result.
	case old.Embedder != now.Embedder:
		return Comparison{Problem: fmt.Sprintf("the baseline is for the embedder %s, and this run uses %s: use that one, or --update", old.Embedder, now.Embedder)}, nil
	case k.Exact && old.Outputs[0] == now.Outputs[0]:
		return Comparison{}, nil
	case k.Exact:
		return Comparison{Problem: firstDifference(old.Outputs[0], now.Outputs[0]), Detail: bothTexts(path, old, now)}, nil
	}
	return s.compareMeaning(ctx, path, old, now, threshold)
}

func (s Store) compareMeaning(ctx context.Context, path string, old, now Baseline, threshold float64) (Comparison, error) {
	score, err := embed.Similarity(ctx, s.Embedder, old.Outputs, now.Outputs)
	if errors.Is(err, embed.ErrTooLong) {
		return Comparison{Problem: err.Error() + ": keep less of it with extract"}, nil
	}
	c := Comparison{Score: &score}
	if err != nil || score >= threshold {
		return c, err
	}
	c.Problem = fmt.Sprintf("similarity %.4f is under the threshold %.4g", score, threshold)
	c.Detail = bothTexts(path, old, now)
	moves, err := embed.Moved(ctx, s.Embedder, strings.Join(old.Outputs, "\n"), strings.Join(now.Outputs, "\n"))
	if len(moves) > 0 {
		c.Detail += "\nmoved most:"
	}
	for _, m := range moves {
		sign := "-"
		if m.Added {
			sign = "+"
		}
		c.Detail += fmt.Sprintf("\n%s%s %.300s (%.2f)", indent, sign, m.Sentence, m.Score)
	}
	return c, err
}

func firstDifference(old, now string) string {
	a, b := strings.Split(old, "\n"), strings.Split(now, "\n")
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	at := func(lines []string) string {
		if i >= len(lines) || lines[i] == "" {
			return "nothing"
		}
		return lines[i]
	}
	return fmt.Sprintf("the calls differ from the baseline at turn %d: %s, where it has %s", i+1, at(b), at(a))
}

func bothTexts(path string, old, now Baseline) string {
	const shown = 4000
	block := func(title string, texts []string) string {
		if len(texts) > 1 {
			title += fmt.Sprintf(", first of %d samples", len(texts))
		}
		text := fmt.Sprintf("%.*s", shown, texts[0])
		if text != texts[0] {
			text += " ..."
		}
		return title + ":\n" + indent + strings.ReplaceAll(text, "\n", "\n"+indent)
	}
	return block("baseline "+path, old.Outputs) + "\n" + block("now", now.Outputs)
}
