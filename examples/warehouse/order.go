package warehouse

import (
	"math/rand/v2"
	"slices"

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
	text, last := make([]byte, 0, 192), -1
	opens := func(i int) bool { return values[i] != "" && slices.Index(values, values[i]) == i }
	for i := range values {
		if opens(i) {
			last = i
		}
	}
	for i, value := range values {
		if !opens(i) {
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
		if len(text) > 0 && i == last {
			text = append(text, ", and "...)
		} else if len(text) > 0 {
			text = append(text, ", "...)
		}
		text = append(append(append(text, kit.List(sharing)...), verb...), value...)
	}
	return string(text)
}

// shuffled returns the objects in random order.
func shuffled(r *rand.Rand) [objectCount]string {
	names := [objectCount]string(objects)
	r.Shuffle(objectCount, func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names
}
