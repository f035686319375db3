package report_test

import (
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/scenarios/scenarios/internal/base/report"
)

func write(t *testing.T, format report.Format) string {
	t.Helper()
	root := t.TempDir()
	t.Setenv("GITHUB_WORKSPACE", root)
	r := report.Report{
		Name: "run",
		Items: []report.Item{
			{Group: "a|b", Name: "x: 1,2", Status: report.Failed, Message: `100% <"wrong">`, Detail: "\x1b]]>\r\n::error::no", File: filepath.Join(root, "p", "t.go"), Line: 7},
			{Group: "c", Name: "fine", Status: report.Passed},
			{Group: "a|b", Name: "odd", Status: report.Warning, Message: "look"},
			{Group: "c", Name: "left", Status: report.Skipped, Message: "no file"},
		},
		Text: func(w io.Writer) error { _, err := io.WriteString(w, "::error::quoted\n"); return err },
		JSON: map[string]string{"text": "<a>"},
	}
	var out strings.Builder
	if err := r.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestOwnForms(t *testing.T) {
	if got := write(t, "") + write(t, report.JSON); got != "::error::quoted\n{\n  \"text\": \"<a>\"\n}\n" {
		t.Error(got)
	}
	var f report.Format
	if err := f.Set("junt"); err == nil || !strings.Contains(err.Error(), "did you mean junit") {
		t.Error(err)
	}
}

func TestJUnitReadsBack(t *testing.T) {
	type suite struct {
		Name     string   `xml:"name,attr"`
		Tests    int      `xml:"tests,attr"`
		Failures int      `xml:"failures,attr"`
		Skipped  int      `xml:"skipped,attr"`
		Suites   []suite  `xml:"testsuite"`
		Failed   []string `xml:"testcase>failure"`
		Output   []string `xml:"testcase>system-out"`
	}
	var got suite
	if err := xml.Unmarshal([]byte(write(t, report.JUnit)), &got); err != nil {
		t.Fatal(err)
	}
	want := suite{Name: "run", Tests: 4, Failures: 1, Skipped: 1, Suites: []suite{
		{Name: "a|b", Tests: 2, Failures: 1, Failed: []string{"100% <\"wrong\">\n\ufffd]]>\r\n::error::no"}, Output: []string{"warning: look"}},
		{Name: "c", Tests: 2, Skipped: 1},
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestGitHubKeepsTextAsText(t *testing.T) {
	summary := filepath.Join(t.TempDir(), "summary.md")
	t.Setenv("GITHUB_STEP_SUMMARY", summary)
	got := strings.Split(write(t, report.GitHubActions), "\n")
	token := strings.TrimPrefix(got[0], "::stop-commands::")
	want := []string{
		"::stop-commands::" + token, "::error::quoted", "::" + token + "::",
		"::error title=a|b > x%3A 1%2C2,file=p/t.go,line=7::100%25 <\"wrong\">%0A\x1b]]>%0D%0A::error::no",
		"::warning title=a|b > odd::look", "",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if table, err := os.ReadFile(summary); err != nil || !strings.Contains(string(table), "| a\\|b | 0 | 1 | 1 | 0 |\n| c | 1 | 0 | 0 | 1 |") {
		t.Errorf("%s, %v", table, err)
	}
}
