package page

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

// GitHub takes comments of 65,536 characters, so Markdown has only the first rows and items, and the start of each text.
const (
	markdownRows  = 50
	markdownItems = 30
	markdownText  = 300
)

// WriteMarkdown writes the summary, the tables, and the first items in a line each.
func (p Page) WriteMarkdown(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintf(&b, "## %s\n", Escape(p.Title))
	for _, sentence := range p.Summary {
		fmt.Fprintf(&b, "\n%s\n", Escape(shown(sentence)))
	}
	for _, table := range p.Tables {
		table.writeMarkdown(&b, markdownRows)
	}
	items := Table{Title: p.ItemsTitle, Columns: []string{"Name", "Status", "Message"}}
	for _, item := range p.Items {
		items.Rows = append(items.Rows, []string{item.Title, item.Status, item.Message})
	}
	items.writeMarkdown(&b, markdownItems)
	_, err := io.WriteString(w, b.String())
	return err
}

func (t Table) writeMarkdown(b *strings.Builder, mostRows int) {
	if len(t.Rows) == 0 {
		return
	}
	fmt.Fprintf(b, "\n### %s\n\n", Escape(t.Title))
	if t.Note != "" {
		fmt.Fprintf(b, "%s\n\n", Escape(t.Note))
	}
	writeRow(b, t.Columns)
	b.WriteString(strings.Repeat("|---", len(t.Columns)) + "|\n")
	for _, row := range t.Rows[:min(len(t.Rows), mostRows)] {
		writeRow(b, row)
	}
	if len(t.Rows) > mostRows {
		fmt.Fprintf(b, "\nAnd %d more.\n", len(t.Rows)-mostRows)
	}
}

func writeRow(b *strings.Builder, cells []string) {
	for _, cell := range cells {
		if len(cell) > markdownText {
			cell = strings.ToValidUTF8(cell[:markdownText], "") + "..."
		}
		fmt.Fprintf(b, "| %s ", Escape(cell))
	}
	b.WriteString("|\n")
}

// Escape keeps text as text inside a line of Markdown or a table's cell.
func Escape(text string) string {
	var b strings.Builder
	previous := ' '
	for _, c := range text {
		switch {
		case unicode.IsControl(c):
			c = ' '
		case strings.ContainsRune("\\`*_[]<>|&~!#$", c), c == ':' && previous == ':':
			b.WriteByte('\\')
		}
		b.WriteRune(c)
		if c == '@' && !unicode.IsLetter(previous) && !unicode.IsDigit(previous) {
			b.WriteRune('\u2060') // this invisible joiner keeps GitHub from notifying whoever has that name
		}
		previous = c
	}
	return b.String()
}
