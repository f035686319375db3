package colorsorting

import "math/rand/v2"

// Cubes of a colour are interchangeable, so tasks speak of counts. Colours are 0 and 1. Places 0 and 1 are their trays.
const (
	table  = 2
	places = 3
)

// tally is how many cubes of each colour are at each place.
type tally [2][places]int

// move takes one cube from a place to another.
type move struct{ color, from, to int }

// sorted returns the tally in which every cube is in the tray of its colour.
func sorted(perColor int) tally {
	var t tally
	t[0][0] = perColor
	t[1][1] = perColor
	return t
}

func (t tally) after(m move) tally {
	t[m.color][m.from]--
	t[m.color][m.to]++
	return t
}

func (t tally) total(color int) int { return t[color][0] + t[color][1] + t[color][table] }

// disorder is the share of cubes that are not in their own tray.
func (t tally) disorder() float64 {
	all := t.total(0) + t.total(1)
	return float64(all-t[0][0]-t[1][1]) / float64(all)
}

// movesTo returns the fewest moves that reach target. With three places, no other list is as short.
func (t tally) movesTo(target tally) []move {
	var moves []move
	for _, m := range everyMove {
		for ; t.helps(m, target); t = t.after(m) {
			moves = append(moves, m)
		}
	}
	return moves
}

// helps reports whether a move takes a spare cube to a place that lacks one.
func (t tally) helps(m move, target tally) bool {
	return t[m.color][m.from] > target[m.color][m.from] && t[m.color][m.to] < target[m.color][m.to]
}

var everyMove = [...]move{
	{0, 0, 1}, {0, 0, table}, {0, 1, 0}, {0, 1, table}, {0, table, 0}, {0, table, 1},
	{1, 0, 1}, {1, 0, table}, {1, 1, 0}, {1, 1, table}, {1, table, 0}, {1, table, 1},
}

// disturbed makes up to n random moves, none of which undoes or continues another, so that it takes as many moves to come back.
func (t tally) disturbed(r *rand.Rand, n int) tally {
	now := t
	for range n {
		open := make([]move, 0, len(everyMove))
		for _, m := range everyMove {
			before := t[m.color]
			current := now[m.color]
			sourceHasGained := current[m.from] > before[m.from]
			targetHasLost := current[m.to] < before[m.to]
			if current[m.from] > 0 && !sourceHasGained && !targetHasLost {
				open = append(open, m)
			}
		}
		if len(open) == 0 {
			break
		}
		now = now.after(open[r.IntN(len(open))])
	}
	return now
}
