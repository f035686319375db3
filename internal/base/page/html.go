package page

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"image/jpeg"
	"io"
	"slices"
	"strings"
	"sync"

	"golang.org/x/image/draw"
)

// A page stays under 10 MB. Its items' names, messages and commands come first, then transcripts, and pictures take the rest.
const (
	pageBytes = 9_500_000
	headBytes = 7_000_000
	// keptForPictures is the room that transcripts may not take.
	keptForPictures = 1_000_000
	// usualPicture is about the size of one picture. If there is less room than this for each, all are drawn smaller.
	usualPicture = 55_000
	// mostPictures bounds the time that drawing takes.
	mostPictures = 500
	htmlRows     = 200
)

//go:embed page.html
var source string

// templates are parsed on first use, so that other commands do not pay for them at start-up.
var templates = sync.OnceValue(func() *template.Template {
	percent := func(share float64) string { return fmt.Sprintf("%.1f%%", 100*min(1, max(0, share))) }
	return template.Must(template.New("page").Funcs(template.FuncMap{"shown": shown, "percent": percent}).Parse(source))
})

// WriteHTML writes one page that loads nothing and runs no script.
func (p Page) WriteHTML(w io.Writer) error {
	p.Tables = slices.Clone(p.Tables)
	for i := range p.Tables {
		table := &p.Tables[i]
		if len(table.Rows) > htmlRows {
			table.Note += fmt.Sprintf(" The first %d rows of %d are shown.", htmlRows, len(table.Rows))
			table.Rows = table.Rows[:htmlRows]
		}
	}
	p.Chart.Bars = p.Chart.Bars[:min(len(p.Chart.Bars), htmlRows)]
	top, err := fill("top", p)
	if err != nil {
		return err
	}
	items := list{Title: p.ItemsTitle, Total: len(p.Items), room: pageBytes - len(top)}
	if err := items.fit(p.Items); err != nil {
		return err
	}
	if _, err := io.WriteString(w, string(top)); err != nil {
		return err
	}
	return templates().ExecuteTemplate(w, "items", items)
}

// fill returns what a template makes of the data, which it has escaped.
func fill(name string, data any) (template.HTML, error) {
	var text strings.Builder
	err := templates().ExecuteTemplate(&text, name, data)
	return template.HTML(text.String()), err
}

// list is as much of the items as a page has room for.
type list struct {
	Title   string
	Total   int
	Entries []entry
	LeftOut []string // says what had no room

	room int // in bytes
}

type entry struct{ Head, Picture, Transcript template.HTML }

func (l *list) fit(items []Item) error {
	const wrapping = len("<details></details>\n")
	headRoom := min(l.room, headBytes)
	for _, item := range items {
		head, err := fill("head", item)
		if err != nil {
			return err
		}
		headRoom -= len(head) + wrapping
		if headRoom < 0 {
			l.leaveOut("Only the first %d are listed.", len(l.Entries))
			break
		}
		l.room -= len(head) + wrapping
		l.Entries = append(l.Entries, entry{Head: head})
	}
	items = items[:len(l.Entries)]
	if err := l.addTranscripts(items); err != nil {
		return err
	}
	return l.addPictures(items)
}

func (l *list) leaveOut(format string, kept int) {
	l.LeftOut = append(l.LeftOut, fmt.Sprintf(format, kept))
}

func (l *list) addPictures(items []Item) error {
	wanted := 0
	for _, item := range items {
		if item.Picture != nil {
			wanted++
		}
	}
	small := wanted*usualPicture > l.room
	drawn := 0
	for i, item := range items {
		if item.Picture == nil {
			continue
		}
		if drawn == mostPictures || l.room <= 0 {
			l.leaveOut("Only the first %d have their pictures.", i)
			break
		}
		drawn++
		picture, err := pictureOf(item.Picture(), small)
		if err != nil {
			return err
		}
		l.room -= len(picture)
		l.Entries[i].Picture = picture
	}
	return nil
}

func pictureOf(picture image.Image, small bool) (template.HTML, error) {
	if picture == nil {
		return "", nil
	}
	if small {
		smaller := image.NewRGBA(image.Rectangle{Max: picture.Bounds().Size().Mul(3).Div(5)})
		draw.BiLinear.Scale(smaller, smaller.Bounds(), picture, picture.Bounds(), draw.Src, nil)
		picture = smaller
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: 70}); err != nil {
		return "", err
	}
	// The template would write each + of the data as an entity. Base64 needs no escaping.
	data := base64.StdEncoding.EncodeToString(file.Bytes())
	return template.HTML(`<img alt="The scene at the end" src="data:image/jpeg;base64,` + data + `">`), nil
}

func (l *list) addTranscripts(items []Item) error {
	for i, item := range items {
		if item.Transcript == nil {
			continue
		}
		lines := item.Transcript()
		if extra := len(lines) - longestTranscript; extra > 0 {
			gap := Line{Who: "...", Text: fmt.Sprintf("%d lines are left out", extra)}
			lines = slices.Concat(lines[:longestTranscript/2], []Line{gap}, lines[len(lines)-longestTranscript/2:])
		}
		transcript, err := fill("transcript", lines)
		if err != nil {
			return err
		}
		if len(transcript) > l.room-keptForPictures {
			l.leaveOut("Only the first %d have their transcripts.", i)
			break
		}
		l.room -= len(transcript)
		l.Entries[i].Transcript = transcript
	}
	return nil
}
