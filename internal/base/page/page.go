// Package page writes a report to send to a colleague: one self-contained HTML page, or Markdown for a pull request.
// It takes plain data, and all of that stays text, whoever wrote it.
package page

import (
	"image"
	"strings"
	"unicode"
)

// Page is a whole report.
type Page struct {
	Title   string
	Summary []string // the outcome in a few sentences
	Chart   Chart    // left out if it has no bars
	Tables  []Table
	// ItemsTitle heads the items, such as "Failures".
	ItemsTitle string
	// Items come with the most telling first, since those at the end lose their picture and transcript on a page that would be too large.
	Items []Item
}

// Chart is horizontal bars on one scale.
type Chart struct {
	Title string
	Note  string
	Bars  []Bar
}

// Bar is a share from 0 to 1. Low and High are its interval, which is drawn unless they are equal.
type Bar struct {
	Label            string
	Value, Low, High float64
	Text             string // written beside the bar, such as "26 of 60"
}

// Table is rows of text under a header. One with no rows is left out.
type Table struct {
	Title   string
	Note    string
	Columns []string
	Rows    [][]string
	Bars    []Bar // optional: one for each row, drawn at its end
}

// Item is one failure or finding.
type Item struct {
	Title    string
	Status   string // one word, such as "failed" or "warning"
	Message  string
	Detail   string // any number of lines
	Commands []Command
	// Transcript and Picture may be nil, and may return nil. They are called only while the page has room.
	Transcript func() []Line
	Picture    func() image.Image
}

// Command is a command line that the reader can copy.
type Command struct {
	Label string // what it is for, such as "rerun"
	Line  string
}

// Line is one entry of a transcript.
type Line struct {
	Who  string // such as "user" or "call"
	Text string
}

// The most bytes that are shown of one text, and the most lines of one transcript.
const (
	longestText       = 4000
	longestTranscript = 400
)

// shown returns a text as a page shows it: without control characters, and with its middle cut out if it is very long.
func shown(text string) string {
	if len(text) > longestText {
		text = strings.ToValidUTF8(text[:longestText/2], "") + " [...] " + strings.ToValidUTF8(text[len(text)-longestText/2:], "")
	}
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) && c != '\n' && c != '\t' {
			return unicode.ReplacementChar
		}
		return c
	}, text)
}
