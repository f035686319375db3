// Package report writes a command's results for people, programs and CI systems.
package report

import (
	"errors"
	"io"
	"slices"

	"github.com/scenarios/scenarios/internal/base/jsonout"
	"github.com/scenarios/scenarios/internal/base/page"
	"github.com/scenarios/scenarios/internal/base/suggest"
)

// Format names a reporter. A pointer to one is a flag's value; the zero Format is Text.
type Format string

// The reporters.
const (
	Text          Format = "text"
	JSON          Format = "json"
	JUnit         Format = "junit"
	GitHubActions Format = "github-actions"
	HTML          Format = "html"
	Markdown      Format = "markdown"
)

// Formats returns the names of the reporters.
func Formats() []string {
	return []string{string(Text), string(JSON), string(JUnit), string(GitHubActions), string(HTML), string(Markdown)}
}

// Set chooses the reporter with this name.
func (f *Format) Set(name string) error {
	if !slices.Contains(Formats(), name) {
		return errors.New(suggest.Unknown("reporter", name, Formats()))
	}
	*f = Format(name)
	return nil
}

func (f *Format) String() string { return string(*f) }

// Type is the flag's placeholder in help.
func (*Format) Type() string { return "name" }

// Status is how an item ended.
type Status string

// The statuses. Only Failed and Errored fail a CI job.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Errored Status = "error" // it could not be judged, for a cause outside what is tested
	Warning Status = "warning"
	Skipped Status = "skipped"
)

// Item is one result: a test case to JUnit, and an annotation to GitHub if it is a failure or a warning.
type Item struct {
	Group   string // such as a component or a runner
	Name    string
	Status  Status
	Message string  // one line
	Detail  string  // any number of lines
	File    string  // optional
	Line    int     // optional
	Seconds float64 // how long it took; optional
}

// Report is a command's results in every form.
type Report struct {
	Name  string // such as "scenarios check"
	Items []Item
	Text  func(io.Writer) error // the form for people
	JSON  any                   // the form for programs, which has a version
	Page  func() page.Page      // the form for HTML and Markdown; nil makes one from the items
	// Remarks are lines about a whole group, by its name, for JUnit and GitHub's job summary. They are optional.
	Remarks map[string][]string
}

// Write writes the report in the given format. GitHubActions writes the text form and then the annotations,
// and adds a table to the job's summary if GITHUB_STEP_SUMMARY is set.
func (r Report) Write(w io.Writer, format Format) error {
	switch format {
	case JSON:
		return jsonout.Indented(w, r.JSON)
	case JUnit:
		return r.writeJUnit(w)
	case GitHubActions:
		return r.writeGitHub(w)
	case HTML:
		return r.page().WriteHTML(w)
	case Markdown:
		return r.page().WriteMarkdown(w)
	}
	return r.Text(w)
}

// body is the message and the detail together.
func (it Item) body() string {
	if it.Message == "" || it.Detail == "" {
		return it.Message + it.Detail
	}
	return it.Message + "\n" + it.Detail
}

// groups splits the items by group, in order of first appearance.
func (r Report) groups() [][]Item {
	var groups [][]Item
	index := map[string]int{}
	for _, it := range r.Items {
		i, ok := index[it.Group]
		if !ok {
			i = len(groups)
			index[it.Group] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], it)
	}
	return groups
}

func count(items []Item, status Status) (n int) {
	for _, it := range items {
		if it.Status == status {
			n++
		}
	}
	return n
}
