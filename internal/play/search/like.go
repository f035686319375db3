package search

import (
	"maps"
	"slices"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// mostLikely is how many ways of like stages are tried before a search begins.
const mostLikely = 3

// Precedent is a way that has won a stage.
type Precedent struct {
	Stage string // the stage's name
	Clues episode.Clues
	Way   []scenario.Call
}

// Teach gives the searcher ways that a person or an agent has found. Each is tried on like stages, first as it stands.
func (s *Searcher) Teach(given []Precedent) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.given = given
}

// likelyWays returns the ways that have won stages of the same name, the latest first, with this stage's names in place of theirs.
func (s *Searcher) likelyWays(stage string, clues episode.Clues) [][]scenario.Call {
	var given, found [][]scenario.Call
	for _, p := range s.given {
		if p.Stage == stage {
			given = append(given, p.Way, p.renamed(clues))
		}
	}
	for _, p := range slices.Backward(s.won) {
		if p.Stage != stage || len(found) == mostLikely {
			continue
		}
		renamed := p.renamed(clues)
		if !slices.ContainsFunc(found, func(way []scenario.Call) bool { return textOf(way) == textOf(renamed) }) {
			found = append(found, renamed)
		}
	}
	return append(given, found...)
}

// renamed returns the way with each name replaced by the one that other clues have in the same position.
func (p Precedent) renamed(clues episode.Clues) []scenario.Call {
	names := map[string]string{}
	align(p.Clues.Fields, clues.Fields, names)
	align(p.Clues.Goals, clues.Goals, names)
	i := slices.IndexFunc(p.Clues.Helps, func(m episode.Move) bool {
		return slices.ContainsFunc(p.Way, func(c scenario.Call) bool { return c.Names(m.Body) })
	})
	if i >= 0 && len(clues.Helps) > 0 {
		names[p.Clues.Helps[i].Body] = clues.Helps[0].Body
		names[p.Clues.Helps[i].To] = clues.Helps[0].To
	}
	rename := func(leaf any) any {
		if name, ok := leaf.(string); ok && names[name] != "" {
			return names[name]
		}
		return leaf
	}
	way := slices.Clone(p.Way)
	for i := range way {
		way[i].Args = slices.Clone(way[i].Args)
		for j := range way[i].Args {
			way[i].Args[j].Value = mapLeaves(way[i].Args[j].Value, rename)
		}
	}
	return way
}

// align notes, for each string in one JSON value, the string in the same position of another. Keys that only one has are paired in order.
func align(before, now any, names map[string]string) {
	switch old := before.(type) {
	case string:
		if name, ok := now.(string); ok && names[old] == "" {
			names[old] = name
		}
	case []any:
		list, _ := now.([]any)
		for i := range min(len(old), len(list)) {
			align(old[i], list[i], names)
		}
	case map[string]any:
		object, _ := now.(map[string]any)
		added := slices.DeleteFunc(slices.Sorted(maps.Keys(object)), func(key string) bool { return old[key] != nil })
		for _, key := range slices.Sorted(maps.Keys(old)) {
			if value, kept := object[key]; kept {
				align(old[key], value, names)
			} else if len(added) > 0 {
				align(key, added[0], names)
				align(old[key], object[added[0]], names)
				added = added[1:]
			}
		}
	}
}
