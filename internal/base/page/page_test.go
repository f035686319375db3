package page_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/base/page"
)

func pageOf(text string, items int) page.Page {
	bars := []page.Bar{{Label: text, Text: text, Value: 0.5, Low: 0.2, High: 0.8}}
	p := page.Page{Title: text, Summary: []string{text}, ItemsTitle: text,
		Chart:  page.Chart{Title: text, Note: text, Bars: bars},
		Tables: []page.Table{{Title: text, Note: text, Columns: []string{text}, Rows: [][]string{{text}}, Bars: bars}}}
	for i := range items {
		p.Items = append(p.Items, page.Item{Title: fmt.Sprint("item-", i), Status: text, Message: text, Detail: text,
			Commands:   []page.Command{{Label: text, Line: text}},
			Transcript: func() []page.Line { return []page.Line{{Who: text, Text: strings.Repeat(text, 50)}} },
			Picture:    func() image.Image { return image.NewRGBA(image.Rect(0, 0, 8, 8)) }})
	}
	return p
}

func TestTextStaysText(t *testing.T) {
	p := pageOf("\"><script>alert(1)</script>|\n# [a](b) \x1b[2J @all", 1)
	var html, markdown strings.Builder
	if err := p.WriteHTML(&html); err != nil {
		t.Fatal(err)
	}
	if err := p.WriteMarkdown(&markdown); err != nil {
		t.Fatal(err)
	}
	for _, wanted := range []string{"&lt;script&gt;", `<rect width="50.0%"`, `src="data:image/jpeg;base64,`, "<dd>"} {
		if !strings.Contains(html.String(), wanted) {
			t.Errorf("the page lacks %s", wanted)
		}
	}
	if strings.Contains(html.String(), "<script") {
		t.Error("the page has a script")
	}
	for _, live := range []string{"<script>", "\n# ", "[a](b)", "\x1b", ">|", "@all"} {
		if strings.Contains(markdown.String(), live) {
			t.Errorf("the Markdown has %q:\n%s", live, markdown.String())
		}
	}
}

func TestEveryItemHasItsPictureWhileThereIsRoom(t *testing.T) {
	// Noise makes a file about as large as that of a scene.
	noise := image.NewGray(image.Rect(0, 0, 300, 250))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	p := pageOf("a", 250)
	for i := range p.Items {
		p.Items[i].Picture = func() image.Image { return noise }
	}
	var html strings.Builder
	if err := p.WriteHTML(&html); err != nil {
		t.Fatal(err)
	}
	if pictures := strings.Count(html.String(), "<img "); pictures != 250 || html.Len() >= 10_000_000 {
		t.Errorf("the page has %d pictures in %d bytes", pictures, html.Len())
	}
}

func TestALargePageSaysWhatItLeavesOut(t *testing.T) {
	var html strings.Builder
	if err := pageOf(strings.Repeat("words ", 10), 10_000).WriteHTML(&html); err != nil {
		t.Fatal(err)
	}
	if html.Len() >= 10_000_000 {
		t.Errorf("the page has %d bytes", html.Len())
	}
	for _, wanted := range []string{"item-9999", "have their pictures", "have their transcripts"} {
		if !strings.Contains(html.String(), wanted) {
			t.Errorf("the page lacks %q", wanted)
		}
	}
}
