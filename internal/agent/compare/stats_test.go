package compare

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func outcomes(gained, lost, same int) []float64 {
	return slices.Concat(slices.Repeat([]float64{1}, gained), slices.Repeat([]float64{-1}, lost), make([]float64, same))
}

func TestTheChanceIsThatOfTheBinomial(t *testing.T) {
	for _, c := range []struct {
		cases []float64
		want  float64
	}{
		{nil, 1},
		{outcomes(0, 0, 9), 1},
		{outcomes(4, 4, 9), 1},
		{outcomes(0, 6, 50), 2.0 / 64},
		{outcomes(2, 8, 0), 2 * (1 + 10 + 45) / 1024.0},
		{[]float64{-1, -0.5, 0.25}, 2 * 2 / 8.0}, // of the eight sums, -1.75 and -1.25 are as low
	} {
		if got := differenceOf(c.cases).P; math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%v: got %v, want %v", c.cases, got, c.want)
		}
	}
}

func TestTheIntervalCoversAndAgreesWithTheVerdict(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	const runs, cases, rateA = 2000, 40, 0.7
	for _, rateB := range []float64{0.7, 0.5} {
		covered := 0
		for range runs {
			differences := make([]float64, cases)
			for i := range differences {
				differences[i] = math.Floor(r.Float64()+rateB) - math.Floor(r.Float64()+rateA)
			}
			d := differenceOf(differences)
			if d.Low <= rateB-rateA && rateB-rateA <= d.High {
				covered++
			}
			if d.Significant() != (d.Low > 0 || d.High < 0) {
				t.Fatalf("the interval and the verdict disagree: %+v", d)
			}
		}
		if share := float64(covered) / runs; share < 0.94 || share > 0.99 {
			t.Errorf("at %v the interval covers the truth in %v of the runs", rateB, share)
		}
	}
}
