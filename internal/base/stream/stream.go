// Package stream derives every random stream from a purpose and counters, and hashes text the same way on every platform.
package stream

import "math/rand/v2"

// Purpose keeps streams with the same counters apart. The values are part of every stored Case: never change one.
type Purpose uint64

// The purposes.
const (
	Start      Purpose = 1 // a preset's or definition's own draws
	Chain      Purpose = 2 // which request comes next
	Request    Purpose = 3 // one request's draws
	Setup      Purpose = 4
	Placement  Purpose = 5
	Faults     Purpose = 6
	Strike     Purpose = 7 // whether a fault strikes one call
	Vocabulary Purpose = 8
	Wording    Purpose = 20 // how the oracle words an answer
)

// Hash is a running 64-bit hash.
type Hash uint64

// Add mixes in a number.
func (h Hash) Add(v uint64) Hash {
	h = (h ^ Hash(v) + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>30) * 0x94d049bb133111eb
	return h ^ h>>31
}

// Text mixes in a string.
func (h Hash) Text(s string) Hash {
	tail := uint64(len(s))
	for ; len(s) >= 8; s = s[8:] {
		h = (h ^ Hash(uint64(s[0])|uint64(s[1])<<8|uint64(s[2])<<16|uint64(s[3])<<24|uint64(s[4])<<32|uint64(s[5])<<40|uint64(s[6])<<48|uint64(s[7])<<56)) * 0xbf58476d1ce4e5b9
		h ^= h >> 32
	}
	for i := range len(s) {
		tail = tail<<8 | uint64(s[i])
	}
	return h.Add(tail)
}

// Seed restarts p as the stream for a purpose and counters.
func Seed(p *rand.PCG, purpose Purpose, counters ...int64) {
	h := Hash(0).Add(uint64(purpose))
	for _, c := range counters {
		h = h.Add(uint64(c))
	}
	p.Seed(uint64(h), uint64(h.Add(1)))
}

// New returns the stream for a purpose and counters.
func New(purpose Purpose, counters ...int64) *rand.Rand {
	p := new(rand.PCG)
	Seed(p, purpose, counters...)
	return rand.New(p)
}
