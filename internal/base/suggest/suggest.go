// Package suggest answers an unknown name with the nearest known ones.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	longestName = 200
	mostListed  = 16
	mostNearest = 3
)

// Nearest returns up to three known names that name could be a mistyping of.
func Nearest(name string, known []string) []string {
	if len(name) > longestName {
		return nil
	}
	name = strings.ToLower(name)
	best := max(2, len(name)/3) // the edit distance to beat or equal
	var nearest []string
	for _, k := range known {
		lower := strings.ToLower(k)
		d := levenshtein.ComputeDistance(name, lower)
		if len(name) >= 4 && strings.Contains(lower, name) {
			d = min(d, 2) // A part of a long name is near to it.
		}
		switch {
		case d >= max(len(name), len(k)): // Short names that share nothing are not near.
		case d < best:
			best = d
			nearest = []string{k}
		case d == best:
			nearest = append(nearest, k)
		}
	}
	return nearest[:min(len(nearest), mostNearest)]
}

// Unknown returns the message for an unknown name, such as `unknown tool "pres": did you mean press? Known: press, take`.
func Unknown(kind, name string, known []string) string {
	text := fmt.Sprintf("unknown %s %.80q", kind, name)
	if len(known) == 0 {
		return text + " (there are none)"
	}
	list := strings.Join(known[:min(len(known), mostListed)], ", ")
	if more := len(known) - mostListed; more > 0 {
		list += fmt.Sprintf(" and %d more", more)
	}
	if near := Nearest(name, known); len(near) > 0 && len(near) < min(len(known), mostNearest) {
		return fmt.Sprintf("%s: did you mean %s? Known: %s", text, strings.Join(near, " or "), list)
	}
	return fmt.Sprintf("%s (known: %s)", text, list)
}
