package kit

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// Pick returns one of items, which must not be empty.
func Pick[T any](r *rand.Rand, items []T) T { return items[r.IntN(len(items))] }

// PickN returns n different items in random order, or all of them if there are fewer.
func PickN[T any](r *rand.Rand, items []T, n int) []T {
	items, n = slices.Clone(items), max(0, min(n, len(items)))
	for i := range n {
		j := i + r.IntN(len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
	return items[:n:n]
}

// Between returns a whole number from least to most, both included.
func Between(r *rand.Rand, least, most int) int { return least + r.IntN(most-least+1) }

// Without returns items less those in drop.
func Without[T comparable](items []T, drop ...T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return slices.Contains(drop, item) })
}

// List joins names as prose does: "a, b and c".
func List(names []string) string {
	switch last := len(names) - 1; last {
	case -1:
		return "nothing"
	case 0:
		return names[0]
	case 1:
		return names[0] + " and " + names[1]
	default:
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
}
