package page

import (
	"strings"
	"text/tabwriter"
)

// Text returns the table for a terminal, with a blank line after it, or "" if it has no rows.
func (t Table) Text() string {
	if len(t.Rows) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString(t.Title + "\n")
	columns := tabwriter.NewWriter(&b, 0, 0, 3, ' ', 0)
	for _, row := range append([][]string{t.Columns}, t.Rows...) {
		line := ""
		for _, cell := range row {
			line += "\t" + strings.Join(strings.Fields(cell), " ")
		}
		_, _ = columns.Write([]byte(strings.ToValidUTF8(line, "?") + "\n")) // it writes to memory
	}
	_ = columns.Flush()
	return b.String() + "\n"
}
