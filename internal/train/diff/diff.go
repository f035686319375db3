// Package diff compares two exports, or two files of test-requests --out, task by task.
package diff

import (
	"context"
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/play"
)

// Version is the format of a Report.
const Version = 1

// Report is how two files differ. Each task that both have is counted once: as the same, as changed, or as played differently.
type Report struct {
	Version  int    `json:"version"`
	A        string `json:"a"`
	B        string `json:"b"`
	Kind     string `json:"kind"` // the command that wrote the files
	Compared int    `json:"compared"`
	Changed  int    `json:"changed"`
	// PlayedDifferently counts the tasks that ask the same, and differ only in what an author sees, such as the solution.
	PlayedDifferently int      `json:"played_differently"`
	OnlyInA           Missing  `json:"only_in_a"`
	OnlyInB           Missing  `json:"only_in_b"`
	Groups            []Group  `json:"groups"` // the largest first
	Notes             []string `json:"notes,omitempty"`
}

// Missing is the tasks that one file lacks.
type Missing struct {
	Count   int `json:"count"`
	Example *ID `json:"example,omitempty"`
}

// Group is the tasks whose first difference is of one kind.
type Group struct {
	What    string  `json:"what"`
	Count   int     `json:"count"`
	Changed bool    `json:"changed"` // false if the tasks are only played differently
	Example Example `json:"example"`
}

// Example is a group's first task, and the first line in which its two sides differ. A side that has no such line is empty.
type Example struct {
	ID
	LineA int    `json:"line_a"`
	LineB int    `json:"line_b"`
	A     string `json:"a"`
	B     string `json:"b"`

	aspect int
}

// Differs reports whether a task has changed, or is in one file alone.
func (r *Report) Differs() bool { return r.Changed+r.OnlyInA.Count+r.OnlyInB.Count > 0 }

// Files compares the files at two paths.
func Files(ctx context.Context, pathA, pathB string) (*Report, error) {
	var a, b file
	defer a.close()
	defer b.close()
	if err := a.open(ctx, pathA); err != nil {
		return nil, err
	}
	if err := b.open(ctx, pathB); err != nil {
		return nil, err
	}
	if a.kind != b.kind {
		return nil, fmt.Errorf("%s is from %s and %s is from %s: compare two files of one kind", pathA, a.kind, pathB, b.kind)
	}
	r := &Report{Version: Version, A: pathA, B: pathB, Kind: a.kind, Groups: []Group{}, Notes: notes(&a, &b)}
	r.match(&a, &b)
	slices.SortStableFunc(r.Groups, func(x, y Group) int { return y.Count - x.Count })
	return r, r.fillExamples(ctx, &a, &b)
}

// match pairs the tasks of the files, in whatever order they come.
func (r *Report) match(a, b *file) {
	key := func(t task) ID {
		if a.mixed || b.mixed {
			return t.ID
		}
		// Each file is of one run, so a renamed component or another seed can be compared too.
		return ID{Task: t.Task}
	}
	waiting := map[ID][]int{}
	for i, t := range a.tasks {
		waiting[key(t)] = append(waiting[key(t)], i)
	}
	paired := make([]bool, len(a.tasks))
	for _, t := range b.tasks {
		twins := waiting[key(t)]
		if len(twins) == 0 {
			r.OnlyInB.add(t.ID)
			continue
		}
		waiting[key(t)] = twins[1:]
		paired[twins[0]] = true
		r.compare(a.tasks[twins[0]], t, a.aspects)
	}
	for i, t := range a.tasks {
		if !paired[i] {
			r.OnlyInA.add(t.ID)
		}
	}
}

func (m *Missing) add(id ID) {
	m.Count++
	if m.Example == nil {
		m.Example = &id
	}
}

func (r *Report) compare(a, b task, aspects []aspect) {
	r.Compared++
	for i, aspect := range aspects {
		if a.hashes[i] == b.hashes[i] || a.hashes[i] == 0 || b.hashes[i] == 0 {
			continue
		}
		if aspect.play {
			r.PlayedDifferently++
		} else {
			r.Changed++
		}
		at := slices.IndexFunc(r.Groups, func(g Group) bool { return g.What == aspect.name })
		if at < 0 {
			at = len(r.Groups)
			example := Example{ID: a.ID, LineA: a.line, LineB: b.line, aspect: i}
			r.Groups = append(r.Groups, Group{What: aspect.name, Changed: !aspect.play, Example: example})
		}
		r.Groups[at].Count++
		return
	}
}

func (r *Report) fillExamples(ctx context.Context, a, b *file) error {
	rowsA := map[int]*row{}
	rowsB := map[int]*row{}
	for _, g := range r.Groups {
		rowsA[g.Example.LineA] = nil
		rowsB[g.Example.LineB] = nil
	}
	if err := a.fill(ctx, rowsA); err != nil {
		return err
	}
	if err := b.fill(ctx, rowsB); err != nil {
		return err
	}
	for i := range r.Groups {
		e := &r.Groups[i].Example
		e.A, e.B = firstDifference(rowsA[e.LineA].aspects()[e.aspect].lines, rowsB[e.LineB].aspects()[e.aspect].lines)
	}
	return nil
}

func firstDifference(a, b []string) (lineA, lineB string) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a = a[1:]
		b = b[1:]
	}
	if len(a) > 0 {
		lineA = a[0]
	}
	if len(b) > 0 {
		lineB = b[0]
	}
	return lineA, lineB
}

// notes says what was not compared, and which settings differ, since those explain a change that is no author's.
func notes(a, b *file) []string {
	var all []string
	for _, f := range []*file{a, b} {
		if f.unstamped {
			all = append(all, f.path+" has rows with no fingerprint, so only what the rows spell out is compared")
		}
	}
	if a.mixed || b.mixed {
		return all
	}
	settingsA := settings(a.first)
	for i, setting := range settings(b.first) {
		if setting != settingsA[i] {
			all = append(all, fmt.Sprintf("the files were made with different settings: %.200s, and then %.200s", settingsA[i], setting))
		}
	}
	return all
}

func settings(c play.Case) []string {
	return []string{
		"component " + c.Component,
		fmt.Sprint("seed ", c.Seed),
		fmt.Sprint("options ", c.Options),
		fmt.Sprint("max-stages ", c.MaxStages),
		fmt.Sprint("setup ", c.Setup),
		fmt.Sprint("randomized ", c.Randomized),
		fmt.Sprint("faults ", c.Faults),
		fmt.Sprint("skills ", c.Skills),
	}
}
