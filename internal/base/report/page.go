package report

import (
	"fmt"

	"github.com/scenarios/scenarios/internal/base/page"
)

// page returns the report's own page, or else one made from its items.
func (r Report) page() page.Page {
	if r.Page != nil {
		return r.Page()
	}
	p := page.Page{Title: r.Name, Tables: []page.Table{r.counts()}, ItemsTitle: "Failures and warnings"}
	for _, it := range r.Items {
		if it.Status != Passed && it.Status != Skipped {
			p.Items = append(p.Items, page.Item{Title: it.Group + " > " + it.Name, Status: string(it.Status), Message: it.Message, Detail: it.Detail})
		}
	}
	return p
}

// counts is how each group's items ended.
func (r Report) counts() page.Table {
	table := page.Table{Title: "Results", Columns: []string{"", "Passed", "Failed", "Warnings", "Skipped"}}
	for _, items := range r.groups() {
		row := []string{items[0].Group}
		for _, n := range []int{count(items, Passed), count(items, Failed) + count(items, Errored), count(items, Warning), count(items, Skipped)} {
			row = append(row, fmt.Sprint(n))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
