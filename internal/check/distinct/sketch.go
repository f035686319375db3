// Package distinct counts different tasks in constant memory, with the same answer however the work was split.
package distinct

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// Exact is the largest count that a Sketch gives exactly. Past it the standard error is 1.6%.
const Exact = 4096

const kept = Exact + 1

// Sketch keeps the smallest of the hashes that it has seen. Its zero value is empty, and it has a JSON form.
type Sketch struct{ least []uint64 }

// Add notes a hash.
func (s *Sketch) Add(hash uint64) {
	if len(s.least) == kept && hash >= s.least[kept-1] {
		return
	}
	if i, found := slices.BinarySearch(s.least, hash); !found {
		s.least = slices.Insert(s.least[:min(len(s.least), kept-1)], i, hash)
	}
}

// Merge adds all that other has seen.
func (s *Sketch) Merge(other Sketch) {
	for _, hash := range other.least {
		s.Add(hash)
	}
}

// Count returns how many different hashes there were, and whether that is exact.
func (s Sketch) Count() (n int, exact bool) {
	if len(s.least) < kept {
		return len(s.least), true
	}
	estimate := Exact * math.Exp2(64) / float64(s.least[kept-1])
	return int(min(max(estimate, kept), math.MaxInt32)), false
}

// MarshalText packs the hashes as base64.
func (s Sketch) MarshalText() ([]byte, error) {
	data := make([]byte, 0, 8*len(s.least))
	for _, hash := range s.least {
		data = binary.BigEndian.AppendUint64(data, hash)
	}
	return base64.StdEncoding.AppendEncode(nil, data), nil
}

// UnmarshalText reads what MarshalText wrote.
func (s *Sketch) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil || len(data)%8 != 0 || len(data) > 8*kept {
		return errors.New("the sketch of distinct tasks is damaged")
	}
	s.least = make([]uint64, 0, len(data)/8)
	for hash := range slices.Chunk(data, 8) {
		s.Add(binary.BigEndian.Uint64(hash))
	}
	return nil
}
