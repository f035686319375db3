package check_test

import (
	"slices"
	"testing"

	"github.com/scenarios/scenarios/internal/check/corpus"
)

// missed are the broken scenarios of the corpus that no rule catches. The manual's figure follows from this list and the next.
var missed = []string{
	"vaisselle", // its order is given in French
	"stockroom", // the sampler's belief about the world is not in any words
	"sorry",     // an author's own function is not known to stand for a refusal
	"password",  // no mutant cuts a word short
}

// warnedOf are the sound ones that get a warning.
var warnedOf = []string{}

// corpusSeeds has the scenarios whose fault strikes few seeds, or shows only across seeds.
var corpusSeeds = map[string]int{
	"hatch": 60, "far_walnut": 60, "buried_candle": 60, "fusebox": 20, "tank_gauge": 20, "umbrella": 10, "template": 10, "sponge": 10, "flasks": 10, "werkstatt": 10,
	"heaviest": 20, "keypad": 20, "leak": 20, "kiln": 20, "ripe": 20, "first_listed": 20,
	"thermometer": 20, "labelled": 20,
}

func TestCorpusOfUnseenScenarios(t *testing.T) {
	if testing.Short() {
		t.Skip("the fixtures cover the same rules")
	}
	for _, c := range slices.Concat(corpus.All(), corpus.Bare(), corpus.Varied(), corpus.Built()) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			seeds := max(corpusSeeds[c.Name], 5)
			sound := runFrom(t, 0, seeds, c.Provider(false))
			if sound.Errors > 0 || sound.Warnings > 0 != slices.Contains(warnedOf, c.Name) {
				t.Errorf("the sound one has %d errors and %d warnings:\n%s", sound.Errors, sound.Warnings, headlines(sound))
			}
			if c.Kind == "" {
				return
			}
			broken := runFrom(t, 0, seeds, c.Provider(true))
			want := 1
			if slices.Contains(missed, c.Name) {
				want = 0
			}
			if found := broken.Errors + broken.Warnings; found != want {
				t.Errorf("%s\nIt has %d findings:\n%s", c.About, found, headlines(broken))
			}
		})
	}
}

// misread are the phrasings whose fault no rule catches.
var misread = []string{
	"Open the inlet later; open the drain now.",
	"Open the drain, not the bypass.",
	"Open just the drain.",
	"Open the drain. Opening the bypass would flood the cellar.",
}

func TestCorpusOfPhrasings(t *testing.T) {
	for _, c := range corpus.Phrasings() {
		if sound := runFrom(t, 0, 1, c.Provider(false)); sound.Fails(true) {
			t.Errorf("a false alarm under %q:\n%s", c.About, headlines(sound))
		}
		if c.Kind != "" && runFrom(t, 0, 1, c.Provider(true)).Fails(true) == slices.Contains(misread, c.About) {
			t.Errorf("%s under %q: want it caught unless it is listed as misread", c.Kind, c.About)
		}
	}
}
