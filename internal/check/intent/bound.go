package intent

import (
	"math"
	"slices"
)

// Bound is a number in the words, as the range of values that would satisfy the user.
type Bound struct {
	Least, Most float64 // either may be infinite
	// Rough says that values near the range would do as well: "about 5".
	Rough bool
	// Strict says that the end of a one-sided range is itself outside it: "more than 5".
	Strict bool
	Clause *Clause
}

// Exact reports whether the bound is one number.
func (b Bound) Exact() bool { return b.Least == b.Most }

// findBounds reads the numbers that are values, and neither parts of names nor counts of things.
func (r *Reading) findBounds() {
	tolerance := 0.0
	for _, c := range r.Clauses {
		for i := 0; i < len(c.words); i++ {
			n, ok := numberOf(c.words[i])
			before := c.words[:i]
			after := c.words[i+1:]
			switch {
			case !ok || c.inMention(i) || c.counts(i) || c.Mood == Conditions:
			case toleranceCues.ends(before), slices.Contains(after[:min(len(after), 3)], "either"):
				tolerance = n
			case c.words[i] == "one", exampleCues.ends(before):
			case rangeEnd(c.words, i) > 0:
				end := rangeEnd(c.words, i)
				most, _ := numberOf(c.words[end])
				// "From 3 to 7" may as well be a change, which ends at 7.
				if i > 0 && c.words[i-1] == "from" {
					r.Bounds = append(r.Bounds, Bound{Least: min(n, most), Most: max(n, most), Rough: true, Clause: c})
				} else {
					r.Bounds = append(r.Bounds, Bound{Least: min(n, most), Most: max(n, most), Clause: c})
				}
				i = end
			case c.Mood != States || modals.in(c.words):
				r.addBound(c.boundAt(i, n))
			}
		}
	}
	for i := range r.Bounds {
		if b := &r.Bounds[i]; b.Exact() {
			b.Least -= tolerance
			b.Most += tolerance
		}
	}
}

// counts reports whether the number at words[i] is how many there are of a thing.
func (c *Clause) counts(i int) bool {
	const mostWordsBetween = 3
	return slices.ContainsFunc(c.Mentions, func(m Mention) bool { return m.Count > 0 && m.start > i && m.start <= i+mostWordsBetween })
}

// rangeEnd returns the index of the number that closes a range which opens at words[i], or 0.
func rangeEnd(words []string, i int) int {
	// A unit may follow the first number.
	for joint := i + 1; joint <= i+2 && joint+1 < len(words); joint++ {
		between := i > 0 && words[i-1] == "between" && words[joint] == "and"
		if (between || words[joint] == "to" || words[joint] == "or") && isCount(words[joint+1]) {
			return joint + 1
		}
	}
	return 0
}

func (c *Clause) boundAt(i int, n float64) Bound {
	b := Bound{Least: n, Most: n, Clause: c}
	before := c.words[:i]
	after := c.words[i+1:]
	follows := func(cues *list) bool {
		const mostUnitWords = 2
		at := cues.index(after)
		return at >= 0 && at <= mostUnitWords && !slices.ContainsFunc(after[at:min(len(after), at+3)], isDigits)
	}
	negated := c.Mood == Forbids || slices.Contains(before[max(0, i-4):], "not") || slices.Contains(before[max(0, i-4):], "no")
	above := aboveCues.ends(before)
	below := belowCues.ends(before)
	switch {
	case leastCues.ends(before), follows(orMoreCues), below && negated:
		b.Most = math.Inf(1)
	case mostCues.ends(before), follows(orLessCues), above && negated:
		b.Least = math.Inf(-1)
	case above:
		b.Most = math.Inf(1)
		b.Strict = true
	case below:
		b.Least = math.Inf(-1)
		b.Strict = true
	case roughCues.ends(before):
		b.Rough = true
	case negated, len(before) > 0 && before[len(before)-1] == "than", i > 1 && before[i-2] == "up" && before[i-1] == "to" && i == c.verbIndex()+3:
		b.Least = math.Inf(-1)
		b.Most = math.Inf(1) // it is a bound of a kind that cannot be told
	}
	return b
}

// addBound joins "at least 3" and "at most 7" into one range.
func (r *Reading) addBound(b Bound) {
	if n := len(r.Bounds); n > 0 {
		last := &r.Bounds[n-1]
		joined := Bound{Least: max(last.Least, b.Least), Most: min(last.Most, b.Most), Strict: last.Strict || b.Strict, Clause: last.Clause}
		oneSided := func(b Bound) bool { return math.IsInf(b.Least, 0) != math.IsInf(b.Most, 0) }
		if oneSided(*last) && oneSided(b) && !oneSided(joined) && joined.Least <= joined.Most {
			*last = joined
			return
		}
	}
	r.Bounds = append(r.Bounds, b)
}

// Mentioned returns a number of the text as an exact bound, whatever its clause does: "the target is 6.5".
// It reports false if the text does not have the number, or has a word that may make a limit of it.
func (r *Reading) Mentioned(n float64) (Bound, bool) {
	for _, cues := range []*list{leastCues, aboveCues, mostCues, belowCues, orMoreCues, orLessCues, toleranceCues, roughCues, limitCues} {
		if cues.in(r.words) {
			return Bound{}, false
		}
	}
	i := slices.IndexFunc(r.Clauses, func(c *Clause) bool { return c.Mood == States && c.HasNumber(n) && !c.Conditional })
	if i < 0 || len(r.Bounds) > 0 {
		return Bound{}, false
	}
	return Bound{Least: n, Most: n, Clause: r.Clauses[i]}, true
}
