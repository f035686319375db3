package warehouse

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario/kit"
)

// order maps each object that is to be sorted to its area. An object that it does not list is left alone.
// Its methods return a new order, because stages keep the one that they were made from.
type order map[string]string

// send returns the order that sends objects to one area.
func send(area string, names ...string) order { return order{}.and(area, names...) }

// and returns the order with more objects sent to an area.
func (o order) and(area string, names ...string) order {
	more := order{}
	maps.Copy(more, o)
	for _, name := range names {
		more[name] = area
	}
	return more
}

// only returns the part of the order that concerns these objects.
func (o order) only(names ...string) order {
	part := order{}
	for _, name := range names {
		if area, ok := o[name]; ok {
			part[name] = area
		}
	}
	return part
}

// objects returns the objects that the order moves. Range over this and not over the map, whose order is random.
func (o order) objects() []string {
	return filter(objects, func(object string) bool { return o[object] != "" })
}

// spell returns the order as in "ref_obj_1 and ref_obj_3 to area2, and ref_obj_2 to area1".
func (o order) spell() string { return describe(objects, o, verb{" to ", " to "}) }

// verb is the words between subjects and their value.
type verb struct {
	singular, plural string
}

// describe words the values of the subjects that have one. Subjects that share a value share a clause.
func describe(subjects []string, values map[string]string, v verb) string {
	var clauses, described []string
	for _, subject := range subjects {
		value := values[subject]
		if value == "" || slices.Contains(described, value) {
			continue
		}
		described = append(described, value)
		sharing := filter(subjects, func(other string) bool { return values[other] == value })
		words := v.singular
		if len(sharing) > 1 {
			words = v.plural
		}
		clauses = append(clauses, kit.List(sharing)+words+value)
	}
	if len(clauses) > 1 {
		last := len(clauses) - 1
		clauses[last] = "and " + clauses[last]
	}
	return strings.Join(clauses, ", ")
}

// filter returns the names for which keep is true.
func filter(names []string, keep func(string) bool) []string {
	var kept []string
	for _, name := range names {
		if keep(name) {
			kept = append(kept, name)
		}
	}
	return kept
}

// shuffledObjects returns the objects in random order.
func shuffledObjects(r *rand.Rand) []string {
	names := slices.Clone(objects)
	r.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names
}

// pickOther draws an item that is not the given one. There must be such an item.
func pickOther(r *rand.Rand, items []string, not string) string {
	i := slices.Index(items, not)
	if i < 0 {
		return kit.Pick(r, items)
	}
	return kit.Pick(r, slices.Concat(items[i+1:], items[:i]))
}
