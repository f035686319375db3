package check

import (
	"cmp"
	"slices"
	"strings"
)

// Severity says whether a finding fails the run.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning" // fails only a strict run
)

// Cause is what makes two findings one. The message plays no part.
type Cause struct {
	Check   string `json:"check"`
	Rule    string `json:"rule"`
	Request string `json:"request,omitempty"`
	Stage   string `json:"stage,omitempty"`
	// Site is the line or the tool at fault, for a cause that is the same on whichever stage it strikes.
	Site string `json:"site,omitempty"`
}

func (c Cause) compare(o Cause) int {
	return cmp.Or(cmp.Compare(slices.Index(Names(), c.Check), slices.Index(Names(), o.Check)),
		strings.Compare(c.Rule, o.Rule), strings.Compare(c.Request, o.Request), strings.Compare(c.Stage, o.Stage), strings.Compare(c.Site, o.Site))
}

// Sighting is a cause as it was first seen, and how many seeds have shown it.
type Sighting struct {
	Cause
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	File     string   `json:"file,omitempty"`
	Line     int      `json:"line,omitempty"`
	Seeds    int      `json:"seeds"`
	Task     int      `json:"task"`           // the first that shows it
	Deep     bool     `json:"deep,omitempty"` // it is looked for only on the seeds that get mutants
}

// Waiver is a check that an author has turned off for a stage.
type Waiver struct {
	Cause
	Reason string `json:"reason"`
	Hid    int    `json:"hid"` // how many findings it kept out
}

// Gap is something that a check could not look at.
type Gap struct {
	Check  string `json:"check"`
	Reason string `json:"reason"`
	Seeds  int    `json:"seeds"`
}

// Tally is what the seeds of one component have shown so far. Its size does not grow with their number.
type Tally struct {
	Seeds     int            `json:"seeds"`
	Deep      int            `json:"deep,omitempty"`    // the seeds that got mutants
	Checked   map[string]int `json:"checked,omitempty"` // seeds, by check
	Sightings []Sighting     `json:"sightings,omitempty"`
	Waivers   []Waiver       `json:"waivers,omitempty"`
	Gaps      []Gap          `json:"gaps,omitempty"`

	// Reached has the first seeds that play each kind of stage.
	Reached map[string][]int `json:"reached,omitempty"`
	// Forms has the first seed that plays each form of stage.
	Forms map[uint16]int `json:"forms,omitempty"`
	// Eligible counts the seeds in which each request had weight, by index.
	Eligible map[int]int `json:"eligible,omitempty"`
	// Kinds holds up to two distinct hashes of tasks, and Drew counts the seeds whose builder used its stream.
	Kinds []uint64 `json:"kinds,omitempty"`
	Drew  int      `json:"drew,omitempty"`
	// Openings are the early stages of the first seeds, to find two that show the same.
	Openings []opening `json:"openings,omitempty"`
}

func addCounts[K comparable](into *map[K]int, from map[K]int) {
	for key, n := range from {
		if *into == nil {
			*into = map[K]int{}
		}
		(*into)[key] += n
	}
}

// fold adds each of from to into: to the item that is the same, or else at the end.
func fold[T any](into *[]T, from []T, same func(a, b *T) bool, add func(to, more *T)) {
next:
	for i := range from {
		for j := range *into {
			if same(&(*into)[j], &from[i]) {
				add(&(*into)[j], &from[i])
				continue next
			}
		}
		*into = append(*into, from[i])
	}
}

// merge adds the tally of later seeds.
func (t *Tally) merge(later *Tally) {
	t.Seeds, t.Deep, t.Drew = t.Seeds+later.Seeds, t.Deep+later.Deep, t.Drew+later.Drew
	addCounts(&t.Checked, later.Checked)
	addCounts(&t.Eligible, later.Eligible)
	fold(&t.Sightings, later.Sightings, func(a, b *Sighting) bool { return a.Cause == b.Cause }, func(to, more *Sighting) {
		to.Seeds, to.Deep = to.Seeds+more.Seeds, to.Deep && more.Deep
	})
	fold(&t.Waivers, later.Waivers, func(a, b *Waiver) bool { return a.Cause == b.Cause }, func(to, more *Waiver) { to.Hid += more.Hid })
	fold(&t.Gaps, later.Gaps, func(a, b *Gap) bool { return a.Check == b.Check && a.Reason == b.Reason }, func(to, more *Gap) { to.Seeds += more.Seeds })
	fold(&t.Kinds, later.Kinds, func(a, b *uint64) bool { return *a == *b }, func(_, _ *uint64) {})
	t.Kinds = t.Kinds[:min(len(t.Kinds), 2)]
	for kind, tasks := range later.Reached {
		if t.Reached == nil {
			t.Reached = map[string][]int{}
		}
		if have := t.Reached[kind]; len(have) < deepExtras {
			t.Reached[kind] = append(have, tasks[:min(len(tasks), deepExtras-len(have))]...)
		}
	}
	for form, task := range later.Forms {
		if t.Forms == nil {
			t.Forms = map[uint16]int{}
		}
		if _, have := t.Forms[form]; !have {
			t.Forms[form] = task
		}
	}
	t.Openings = append(t.Openings, later.Openings...)
}
