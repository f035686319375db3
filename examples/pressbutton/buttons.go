package pressbutton

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario/kit"
)

// The panel's buttons. A list that stands for a set of buttons is kept in this order.
var (
	allButtons  = []string{"sw0", "sw1", "sw2", "sw3", "sw4"}
	evenButtons = []string{"sw0", "sw2", "sw4"}
	oddButtons  = []string{"sw1", "sw3"}
)

// union returns the buttons that are in any of the lists, each once.
func union(lists ...[]string) []string {
	buttons := slices.Concat(lists...)
	slices.Sort(buttons)
	return slices.Compact(buttons)
}

// buttonsIn returns the buttons that a text names.
func buttonsIn(text string) []string {
	named := make([]string, 0, len(allButtons))
	for _, button := range allButtons {
		if strings.Contains(text, button) {
			named = append(named, button)
		}
	}
	return named
}

// fillUp adds random buttons from pool to the chosen ones until there are size of them.
func fillUp(r *rand.Rand, chosen, pool []string, size int) []string {
	for len(chosen) < size {
		chosen = append(chosen, kit.Pick(r, kit.Without(pool, chosen...)))
	}
	return union(chosen)
}
