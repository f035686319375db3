package requests

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/base/suggest"
)

// find returns the request that a set-up selector means.
func (s *Sampler) find(selector string) (int, error) {
	var names, exact, partial []string
	var exactAt, partialAt int
	for i, r := range s.def.Requests {
		names = append(names, r.Name)
		if strings.EqualFold(r.Name, selector) {
			exact = append(exact, s.Label(i))
			exactAt = i
		}
		if strings.Contains(strings.ToLower(r.Name), strings.ToLower(selector)) {
			partial = append(partial, s.Label(i))
			partialAt = i
		}
	}
	if i, err := strconv.Atoi(selector); err == nil {
		if i < 0 || i >= len(names) {
			return 0, fmt.Errorf("set-up %d: the requests are numbered 0 to %d", i, len(names)-1)
		}
		return i, nil
	}
	switch {
	case len(exact) == 1:
		return exactAt, nil
	case len(partial) == 1:
		return partialAt, nil
	case len(partial) > 1:
		return 0, fmt.Errorf("set-up %q is ambiguous: give the index of one of %s", selector, strings.Join(partial, ", "))
	}
	return 0, errors.New("set-up: " + suggest.Unknown("request", selector, names))
}

// Setup returns the indexes of the set-up requests, in order.
func (s *Sampler) Setup() []int { return slices.Clone(s.setup) }
