package check

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/requests"
)

// The severities of a finding.
const (
	Error   = analysis.Error
	Warning = analysis.Warning
)

// Cause is what makes two findings of one component the same. The message plays no part.
type Cause struct {
	Check   string `json:"check"`
	Rule    string `json:"rule"`
	Request string `json:"request,omitempty"`
	Stage   string `json:"stage,omitempty"`
	// Site is the line or the tool at fault, for a cause that is the same on whichever stage it strikes.
	Site string `json:"site,omitempty"`
}

func (c Cause) rule() *analysis.Rule { return ruleNamed(c.Check + "/" + c.Rule) }

func (c Cause) compare(o Cause) int {
	return cmp.Or(cmp.Compare(slices.Index(Names(), c.Check), slices.Index(Names(), o.Check)),
		strings.Compare(c.Rule, o.Rule), strings.Compare(c.Request, o.Request), strings.Compare(c.Stage, o.Stage), strings.Compare(c.Site, o.Site))
}

// Sighting is a cause as it was first seen, and how many seeds have shown it.
type Sighting struct {
	Cause
	Severity analysis.Severity `json:"severity"`
	Message  string            `json:"message"`
	File     string            `json:"file,omitempty"`
	Line     int               `json:"line,omitempty"`
	Seeds    int               `json:"seeds"`
	Task     int               `json:"task"`           // the first that shows it
	Deep     bool              `json:"deep,omitempty"` // it is looked for only on the seeds that get mutants
	// Root is what it has in common with the findings of other rules and components that one mend would cure.
	Root string `json:"root,omitempty"`
	// Stack has the callers of its line. The report leaves it out.
	Stack Stack `json:"stack,omitempty"`

	draws []requests.Draw // the requests that its task was cut to before it was played, if it was
}

// Waiver is a check, or one rule of it, that an author has turned off for a stage.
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
	Deep      int            `json:"deep,omitempty"`     // the seeds that got the costly rules
	Unbuilt   int            `json:"unbuilt,omitempty"`  // the seeds that could not be built, or met a failure of the author's code
	Stopped   int            `json:"stopped,omitempty"`  // the seeds whose playthrough ended before the task did
	Checked   map[string]int `json:"checked,omitempty"`  // seeds, by check
	Plays     map[string]int `json:"plays,omitempty"`    // by rule
	Searches  map[string]int `json:"searches,omitempty"` // by why they stopped
	Sightings []Sighting     `json:"sightings,omitempty"`
	Waivers   []Waiver       `json:"waivers,omitempty"`
	Gaps      []Gap          `json:"gaps,omitempty"`
	// Notes are the analyzers' own, by their names.
	Notes map[string][]analysis.Note `json:"notes,omitempty"`

	// Stacks are the ways in which the goals and solutions of the first seeds were made.
	Stacks []Stack `json:"stacks,omitempty"`
	// Reached has the first seeds that play each kind of stage.
	Reached map[string][]int `json:"reached,omitempty"`
	// Entered has the kinds of Python stage that a playthrough has entered.
	Entered map[string]bool `json:"entered,omitempty"`
	// Moved has the Python tools that have moved a robot in a winning way, and so have been replayed on PhysX.
	Moved map[string]bool `json:"moved,omitempty"`
	// Forms has the first seed that plays each form of stage.
	Forms map[uint16]int `json:"forms,omitempty"`
}

// seedsOf returns how many seeds a rule has run on.
func (t *Tally) seedsOf(rule *analysis.Rule) int {
	if rule.Deep {
		return t.Deep
	}
	return t.Seeds
}

// check counts this one seed as checked.
func (t *Tally) check(check string) {
	if t.Checked[check] == 0 {
		addCount(&t.Checked, check, 1)
	}
}

func (t *Tally) waive(waivers ...Waiver) {
	fold(&t.Waivers, waivers, func(a, b *Waiver) bool { return a.Cause == b.Cause }, func(to, more *Waiver) { to.Hid += more.Hid })
}

// note keeps an analyzer's note, unless it has the same already or enough of them.
func (t *Tally) note(a *analysis.Analyzer, note analysis.Note) {
	kept := t.Notes[a.Name]
	if len(kept) >= a.MostNotes || slices.ContainsFunc(kept, func(n analysis.Note) bool { return bytes.Equal(n.Data, note.Data) }) {
		return
	}
	if t.Notes == nil {
		t.Notes = map[string][]analysis.Note{}
	}
	t.Notes[a.Name] = append(kept, note)
}

func addCount(into *map[string]int, key string, n int) {
	if *into == nil {
		*into = map[string]int{}
	}
	(*into)[key] += n
}

func addCounts(into *map[string]int, from map[string]int) {
	for key, n := range from {
		addCount(into, key, n)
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
	t.Seeds += later.Seeds
	t.Deep += later.Deep
	t.Unbuilt += later.Unbuilt
	t.Stopped += later.Stopped
	addCounts(&t.Checked, later.Checked)
	addCounts(&t.Plays, later.Plays)
	addCounts(&t.Searches, later.Searches)
	fold(&t.Sightings, later.Sightings, func(a, b *Sighting) bool { return a.Cause == b.Cause }, (*Sighting).merge)
	t.waive(later.Waivers...)
	fold(&t.Gaps, later.Gaps, func(a, b *Gap) bool { return a.Check == b.Check && a.Reason == b.Reason }, func(to, more *Gap) { to.Seeds += more.Seeds })
	for _, a := range analyzers {
		for _, note := range later.Notes[a.Name] {
			t.note(a, note)
		}
	}
	for _, stack := range later.Stacks {
		t.noteStack(stack)
	}
	t.mergeStages(later)
}

// merge adds a later sighting of the same cause. The first seed that shows it as an error stands for all.
func (s *Sighting) merge(later *Sighting) {
	seeds := s.Seeds + later.Seeds
	onlyDeep := s.Deep && later.Deep
	if s.Severity == Warning && later.Severity == Error {
		*s = *later
	}
	s.Seeds = seeds
	s.Deep = onlyDeep
}

func (t *Tally) mergeStages(later *Tally) {
	if t.Reached == nil {
		t.Reached = map[string][]int{}
	}
	if t.Forms == nil {
		t.Forms = map[uint16]int{}
	}
	for kind, tasks := range later.Reached {
		all := slices.Concat(t.Reached[kind], tasks)
		t.Reached[kind] = all[:min(len(all), deepExtras)]
	}
	if t.Entered == nil {
		t.Entered = map[string]bool{}
	}
	maps.Copy(t.Entered, later.Entered)
	if t.Moved == nil {
		t.Moved = map[string]bool{}
	}
	maps.Copy(t.Moved, later.Moved)
	for form, task := range later.Forms {
		if _, have := t.Forms[form]; !have {
			t.Forms[form] = task
		}
	}
}
