package mass

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/base/shellword"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/requests"
)

// command returns the command line that traces a Case again.
func (s Settings) command(program string, c play.Case) string {
	words := []string{"test-requests", c.Component, "trace", "--seed", strconv.FormatInt(c.Seed, 10), "--task", strconv.Itoa(c.Task), "--count", "1"}
	if c.MaxStages != requests.DefaultMaxStages {
		words = append(words, "--max-stages", strconv.Itoa(c.MaxStages))
	}
	for _, selector := range c.Setup {
		words = append(words, "--setup", selector)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Options)) {
		words = append(words, "--opt", name+"="+c.Options[name])
	}
	if s.Execute {
		words = append(words, "--execute")
		if !c.Faults {
			words = append(words, "--no-faults")
		}
	}
	if len(c.Draws) > 0 {
		words = append(words, "--draws", strings.ReplaceAll(join(c.Draws, func(d requests.Draw) string { return fmt.Sprintf("%d:%d", d.Index, d.Seed) }), " ", ""))
	}
	return program + " " + shellword.Join(words...)
}

// SetDraws makes the Case replay a chain given as INDEX:SEED pairs, as a repeating command has it.
func (s *Settings) SetDraws(pairs []string) error {
	r, err := open(*s)
	if err != nil {
		return err
	}
	all := r.component.Definition.Requests
	for _, pair := range pairs {
		index, seed, _ := strings.Cut(pair, ":")
		i, indexErr := strconv.Atoi(index)
		n, seedErr := strconv.ParseUint(seed, 10, 32)
		if indexErr != nil || seedErr != nil || i < 0 || i >= len(all) {
			return fmt.Errorf("the draw %.40q is not INDEX:SEED with an index from 0 to %d", pair, len(all)-1)
		}
		s.Case.Draws = append(s.Case.Draws, requests.Draw{Request: all[i].Name, Index: i, Seed: uint32(n)})
	}
	return nil
}
