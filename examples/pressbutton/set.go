package pressbutton

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/scenarios/scenarios/scenario/kit"
)

const count = 5

// set has a bit for each button, so that sampling can weigh rules without allocating.
type set uint8

const (
	every set = 0b11111
	even  set = 0b10101
	odd   set = 0b01010
)

func only(button int) set { return 1 << button }

// named returns the buttons that a text names.
func named(text string) (s set) {
	for _, c := range []byte(text) {
		if c >= '0' && c < '0'+count {
			s |= only(int(c - '0'))
		}
	}
	return s
}

func (s set) has(button int) bool { return s&only(button) != 0 }
func (s set) size() int           { return bits.OnesCount8(uint8(s)) }

// first returns the lowest button of a set that is not empty.
func (s set) first() int { return bits.TrailingZeros8(uint8(s)) }

// pick returns any button of a set that is not empty.
func (s set) pick(r *rand.Rand) int {
	for range r.IntN(s.size()) {
		s &^= only(s.first())
	}
	return s.first()
}

// grow adds random buttons from pool until the set has this size.
func (s set) grow(r *rand.Rand, pool set, size int) set {
	for s.size() < size {
		s |= only((pool &^ s).pick(r))
	}
	return s
}

type listing struct {
	names []string
	prose string
}

var listings = sync.OnceValue(func() *[every + 1]listing {
	var all [every + 1]listing
	for s := range every + 1 {
		listed := slices.Clip(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return s&named(name) == 0 }))
		all[s] = listing{listed, kit.List(listed)}
	}
	return &all
})

// names returns a list that is shared, and must not be changed.
func (s set) names() []string { return listings()[s].names }
func (s set) String() string  { return listings()[s].prose }
