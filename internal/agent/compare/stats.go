package compare

import (
	"math"
)

const (
	// significance is the two-sided level below which a difference counts.
	significance = 0.05
	z95          = 1.959964
	// fewestCases is how many cases must all move one way to reach that level.
	fewestCases = 6
	// grain is how finely the exact test tells the differences of cases apart.
	grain = 1000
	// mostWork bounds the additions of the exact test. Past it there are so many cases that the normal distribution serves.
	mostWork = 200_000_000
)

// Difference is the mean over the paired cases of B's pass rate less A's.
type Difference struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"` // of the 95% interval
	High  float64 `json:"high"`
	P     float64 `json:"p_value"` // two-sided
}

// Significant reports whether chance is an unlikely cause of the difference.
func (d Difference) Significant() bool { return d.P < significance }

// differenceOf takes each case's difference. The case is the unit, since its repetitions are not independent of each other.
//
// The interval is Bonett and Price's for paired proportions, which adds one gained and one lost case.
// Where it would leave out zero although the exact test cannot, it is widened to zero.
func differenceOf(cases []float64) Difference {
	if len(cases) == 0 {
		return Difference{Low: -1, High: 1, P: 1}
	}
	var sum, squares, largest float64
	for _, d := range cases {
		sum += d
		squares += d * d
		largest = max(largest, math.Abs(d))
	}
	if largest == 0 {
		largest = 1
	}
	n := float64(len(cases) + 2)
	spread := z95 * math.Sqrt(squares+2*largest*largest-sum*sum/n)
	d := Difference{Value: sum / float64(len(cases)), P: signFlipTest(cases)}
	d.Low = max(-1, min(d.Value, (sum-spread)/n))
	d.High = min(1, max(d.Value, (sum+spread)/n))
	if !d.Significant() {
		d.Low = min(d.Low, 0)
		d.High = max(d.High, 0)
	}
	return d
}

// signFlipTest returns the chance of a sum at least this far from zero, were each difference as likely to have the other sign.
// With one repetition a case it is McNemar's exact test.
func signFlipTest(cases []float64) float64 {
	var sizes []int
	var total, gains, divisor int
	var squares float64
	for _, d := range cases {
		size := int(math.Round(math.Abs(d) * grain))
		if size == 0 {
			continue
		}
		sizes = append(sizes, size)
		total += size
		squares += float64(size * size)
		divisor = gcd(divisor, size)
		if d > 0 {
			gains += size
		}
	}
	if total == 0 {
		return 1
	}
	tail := min(gains, total-gains) / divisor
	if float64(tail)*float64(len(sizes)) > mostWork {
		return math.Erfc(math.Abs(float64(2*gains-total)) / math.Sqrt(2*squares))
	}
	// chance[k] is the chance that the differences which come out positive add up to k.
	chance := make([]float64, tail+1)
	chance[0] = 1
	for _, size := range sizes {
		size /= divisor
		for k := tail; k >= 0; k-- {
			if k >= size {
				chance[k] += chance[k-size]
			}
			chance[k] /= 2
		}
	}
	oneSide := 0.0
	for _, c := range chance {
		oneSide += c
	}
	return min(1, 2*oneSide)
}

func gcd(a, b int) int {
	if b == 0 {
		return a
	}
	return gcd(b, a%b)
}
