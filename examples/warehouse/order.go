package warehouse

import (
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario/kit"
)

// order holds the area of each object, by its place in objects. An object with "" is left alone.
type order [objectCount]string

// send returns the order that sends objects to one area.
func send(area string, names ...string) order { return order{}.and(area, names...) }

// and returns the order with more objects sent to an area.
func (o order) and(area string, names ...string) order {
	for _, name := range names {
		o[slices.Index(objects, name)] = area
	}
	return o
}

// only returns the part of the order that concerns these objects.
func (o order) only(names ...string) order {
	for i := range o {
		if !slices.Contains(names, objects[i]) {
			o[i] = ""
		}
	}
	return o
}

func (o order) area(object string) string { return o[slices.Index(objects, object)] }

// objects returns the objects that the order moves.
func (o order) objects() []string {
	names := make([]string, 0, objectCount)
	for i, area := range o {
		if area != "" {
			names = append(names, objects[i])
		}
	}
	return names
}

// spell returns the order as in "ref_obj_1 and ref_obj_3 to area2, and ref_obj_2 to area1".
func (o order) spell() string { return group(objects, o[:], " to ", " to ") }

// group words a mapping, with the subjects that share a value in one clause. It leaves out those whose value is "".
func group(subjects, values []string, one, many string) string {
	var text strings.Builder
	text.Grow(96)
	for i, value := range values {
		if value == "" || slices.Index(values, value) < i {
			continue
		}
		sharing := make([]string, 0, objectCount)
		for j := i; j < len(values); j++ {
			if values[j] == value {
				sharing = append(sharing, subjects[j])
			}
		}
		verb := one
		if len(sharing) > 1 {
			verb = many
		}
		if text.Len() > 0 {
			text.WriteString(", and ")
		}
		text.WriteString(kit.List(sharing))
		text.WriteString(verb)
		text.WriteString(value)
	}
	return text.String()
}
