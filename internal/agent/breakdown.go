package agent

import (
	"cmp"
	"maps"
	"slices"
)

// Breakdown says where an agent fails. It counts the last try of each repetition, and no attempt that its server cut short.
// An episode is a success if its task was finished.
type Breakdown struct {
	Finished    Rate  `json:"finished"`
	ByCondition []Row `json:"by_condition"`
	ByLength    []Row `json:"by_length"`
	// ByRequest counts the requests that were reached.
	ByRequest []Row `json:"by_request"`
	// ByCause has, in the place of the passes, the episodes that failed for each cause.
	ByCause []Row `json:"by_cause"`
	// RulesKept counts the stages that were reached and depend on a rule, by the stages since it was told.
	RulesKept []Row  `json:"rules_kept"`
	Twins     *Twins `json:"twins,omitempty"`
}

// Twins compares episodes with the same tasks played without faults.
type Twins struct {
	Finished Rate `json:"finished"`
	// GivenTwin is the success among the episodes whose twin was finished.
	GivenTwin   Rate  `json:"given_twin_finished"`
	ByCondition []Row `json:"given_twin_finished_by_condition"`
}

// Row is the rate of one group.
type Row struct {
	Name string `json:"name"`
	Rate
}

// bucket is a range of whole numbers that ends at most.
type bucket struct {
	name string
	most int
}

const unbounded = 1 << 30

var (
	conditions    = []string{string(Clean), string(ChangedRule), string(Interruption), string(ExecutionError), string(Combined)}
	lengthBuckets = []bucket{{"1", 1}, {"2-3", 3}, {"4-6", 6}, {"7-9", 9}, {"10-14", 14}, {"15-19", 19}, {"20+", unbounded}}
	lagBuckets    = []bucket{{"0-3", 3}, {"4-9", 9}, {"10-19", 19}, {"20+", unbounded}} // MAGMA-BENCH's
)

func bucketOf(buckets []bucket, n int) string {
	return buckets[slices.IndexFunc(buckets, func(b bucket) bool { return n <= b.most })].name
}

func bucketNames(buckets []bucket) []string {
	var names []string
	for _, b := range buckets {
		names = append(names, b.name)
	}
	return names
}

// groups counts passes by name.
type groups map[string]Rate

func (g groups) count(name string, passed bool) {
	rate := g[name]
	rate.Total++
	if passed {
		rate.Passed++
	}
	g[name] = rate
}

// rows returns the groups that have members, in the order of names.
func (g groups) rows(names []string) []Row {
	rows := []Row{}
	for _, name := range names {
		if rate := g[name]; rate.Total > 0 {
			rows = append(rows, Row{name, RateOf(rate.Passed, rate.Total)})
		}
	}
	return rows
}

func (g groups) total() Rate {
	var sum Rate
	for _, rate := range g {
		sum.Passed += rate.Passed
		sum.Total += rate.Total
	}
	return RateOf(sum.Passed, sum.Total)
}

// breakdownOf returns nil if the results have no episode.
func breakdownOf(results []*Result) *Breakdown {
	byCondition := groups{}
	byLength := groups{}
	byRequest := groups{}
	byLag := groups{}
	causes := map[string]int{}
	for _, res := range results {
		for _, a := range res.finals() {
			p := a.Episode
			if p == nil || a.Status == Errored {
				continue
			}
			byCondition.count(string(p.Condition), p.Finished)
			byLength.count(bucketOf(lengthBuckets, p.Stages), p.Finished)
			for _, request := range p.Requests {
				byRequest.count(request.Kind, request.Passed)
			}
			for _, use := range p.RuleUses {
				byLag.count(bucketOf(lagBuckets, use.Lag), use.Passed)
			}
			if a.Cause != "" {
				causes[a.Cause]++
			}
		}
	}
	if len(byCondition) == 0 {
		return nil
	}
	b := &Breakdown{
		Finished:    byCondition.total(),
		ByCondition: byCondition.rows(conditions),
		ByLength:    byLength.rows(bucketNames(lengthBuckets)),
		ByRequest:   byRequest.rows(slices.Sorted(maps.Keys(byRequest))),
		ByCause:     []Row{},
		RulesKept:   byLag.rows(bucketNames(lagBuckets)),
		Twins:       twinsOf(results),
	}
	for _, cause := range slices.Sorted(maps.Keys(causes)) {
		b.ByCause = append(b.ByCause, Row{cause, RateOf(causes[cause], b.Finished.Total)})
	}
	slices.SortStableFunc(b.ByRequest, func(x, y Row) int { return cmp.Compare(x.Share(), y.Share()) })
	slices.SortStableFunc(b.ByCause, func(x, y Row) int { return y.Passed - x.Passed })
	return b
}

func twinsOf(results []*Result) *Twins {
	twins := groups{}
	given := groups{}
	for _, res := range results {
		finals := res.finals()
		for _, twin := range res.Twins {
			if twin.Episode == nil || twin.Status == Errored {
				continue
			}
			twins.count("", twin.Episode.Finished)
			a := finals[twin.Repetition-1]
			if twin.Episode.Finished && a.Episode != nil && a.Status != Errored {
				given.count(string(a.Episode.Condition), a.Episode.Finished)
			}
		}
	}
	if len(twins) == 0 {
		return nil
	}
	return &Twins{Finished: twins.total(), GivenTwin: given.total(), ByCondition: given.rows(conditions)}
}
