package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

type junitSuite struct {
	XMLName  xml.Name
	Name     string       `xml:"name,attr"`
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Errors   int          `xml:"errors,attr"`
	Skipped  int          `xml:"skipped,attr"`
	Time     string       `xml:"time,attr,omitempty"`
	Suites   []junitSuite `xml:"testsuite"`
	Cases    []junitCase  `xml:"testcase"`
	Output   string       `xml:"system-out,omitempty"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Time    string        `xml:"time,attr,omitempty"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func suiteOf(element, name string, items []Item) junitSuite {
	return junitSuite{XMLName: xml.Name{Local: element}, Name: name, Time: timeOf(items...),
		Tests: len(items), Failures: count(items, Failed), Errors: count(items, Errored), Skipped: count(items, Skipped)}
}

func (r Report) writeJUnit(w io.Writer) error {
	root := suiteOf("testsuites", r.Name, r.Items)
	for _, items := range r.groups() {
		suite := suiteOf("testsuite", items[0].Group, items)
		suite.Output = strings.Join(r.Remarks[suite.Name], "\n")
		for _, it := range items {
			c := junitCase{Class: it.Group, Name: it.Name, File: fromWorkspace(it.File), Line: it.Line, Time: timeOf(it)}
			switch it.Status {
			case Failed:
				c.Failure = &junitMessage{it.Message, it.body()}
			case Errored:
				c.Error = &junitMessage{it.Message, it.body()}
			case Skipped:
				c.Skipped = &junitMessage{it.Message, it.Detail}
			case Warning: // JUnit has no warnings
				c.Output = "warning: " + it.body()
			default:
				c.Output = it.body()
			}
			suite.Cases = append(suite.Cases, c)
		}
		root.Suites = append(root.Suites, suite)
	}
	data, err := xml.MarshalIndent(root, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	}
	return err
}

// timeOf returns the seconds that the items took in all, or "" if they were not timed.
func timeOf(items ...Item) string {
	seconds := 0.0
	for _, it := range items {
		seconds += it.Seconds
	}
	if seconds == 0 {
		return ""
	}
	return fmt.Sprintf("%.3f", seconds)
}
