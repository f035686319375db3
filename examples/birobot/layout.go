package birobot

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

type fruit struct {
	Name, Kind, Zone string
	Damaged          bool
}

// layout says where each fruit lies. Fruit of one kind and condition are alike: two layouts that only swap such fruit count as the same.
type layout [9]fruit

// perKind is how many fruit there are of each kind. A layout lists them kind by kind.
const perKind = 3

// newLayout returns fruit that lies nowhere yet.
func newLayout(damaged ...string) (l layout) {
	for i, name := range names {
		l[i] = fruit{Name: name, Kind: kinds[i/perKind], Damaged: slices.Contains(damaged, name)}
	}
	return l
}

func isDamaged(f fruit) bool { return f.Damaged }
func isIntact(f fruit) bool  { return !f.Damaged }
func anyFruit(fruit) bool    { return true }

// like reports whether two fruit are of one kind and condition, so that either would do.
func (f fruit) like(other fruit) bool { return f.Kind == other.Kind && f.Damaged == other.Damaged }

// names returns the names of the fruit that keep accepts.
func (l layout) names(keep func(fruit) bool) (found []string) {
	for _, f := range l {
		if keep(f) {
			found = append(found, f.Name)
		}
	}
	return found
}

// zones returns the zones that hold a fruit that keep accepts.
func (l layout) zones(keep func(fruit) bool) []string {
	return slices.DeleteFunc(slices.Clone(zones), func(zone string) bool {
		return !slices.ContainsFunc(l[:], func(f fruit) bool { return f.Zone == zone && keep(f) })
	})
}

// count returns how many fruit like this one lie in a zone.
func (l *layout) count(like fruit, zone string) (n int) {
	for i := range l {
		if l[i].Zone == zone && l[i].like(like) {
			n++
		}
	}
	return n
}

// inWorld returns the layout with each fruit in the zone where it really lies now.
func (l layout) inWorld(v scenario.View) layout {
	for i := range l {
		l[i].Zone = zoneOf(v, l[i].Name)
	}
	return l
}

func zoneOf(v scenario.View, body string) string {
	for _, zone := range zones {
		if v.World.At(body, zone) {
			return zone
		}
	}
	return ""
}

// carriesTo returns the fewest calls of deplace that turn l into goal.
// Every call takes one fruit into or out of a side zone. So it takes one call for each fruit that a side zone has too many or too few.
func (l *layout) carriesTo(goal *layout) (n int) {
	var surplus [3][2][2]int // by kind, condition and side
	for i := range l {
		condition := 0
		if l[i].Damaged {
			condition = 1
		}
		for side, zone := range [2]string{left, right} {
			if l[i].Zone == zone {
				surplus[i/perKind][condition][side]++
			}
			if goal[i].Zone == zone {
				surplus[i/perKind][condition][side]--
			}
		}
		// A fruit that is in a hand or between zones counts for more than the two calls that cross the table.
		if l[i].Zone == "" {
			n += 3
		}
	}
	for _, kind := range surplus {
		for _, sides := range kind {
			n += max(sides[0], -sides[0]) + max(sides[1], -sides[1])
		}
	}
	return n
}

// move takes a fruit from its Zone to another.
type move struct {
	fruit
	to string
}

// after returns the layout that these moves lead to.
func (l layout) after(moves ...move) layout {
	for _, m := range moves {
		l[slices.Index(names, m.Name)].Zone = m.to
	}
	return l
}

// drawMoves returns up to n moves of different fruit. No zone both gains and loses alike fruit, so no move undoes another.
func (l layout) drawMoves(r *rand.Rand, n int, movable func(fruit) bool) (moves []move) {
	for _, f := range kit.PickN(r, l[:], len(l)) {
		for _, to := range kit.PickN(r, kit.Without(zones, f.Zone), 2) {
			undoes := func(m move) bool { return m.like(f) && (m.to == f.Zone || m.Zone == to) }
			if len(moves) < n && movable(f) && !slices.ContainsFunc(moves, undoes) {
				moves = append(moves, move{f, to})
				break
			}
		}
	}
	return moves
}

// sorted returns the layout in which all the fruit of kinds[i] lies in homes[i].
func (l layout) sorted(homes []string) layout {
	for i := range l {
		l[i].Zone = homes[i/perKind]
	}
	return l
}
