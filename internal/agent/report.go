package agent

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/agent/expect"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/report"
	"github.com/scenarios/scenarios/internal/base/shellword"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

// mostListed is the number of results past which the text report leaves out those that passed.
const mostListed = 40

// Report returns the run in every reporter's form.
func (s *Summary) Report() report.Report {
	r := report.Report{Name: "scenarios test-agent " + s.Target, Text: s.writeText, JSON: s, Page: s.page}
	r.Remarks = map[string][]string{}
	for _, score := range s.Runners {
		r.Remarks[score.Name] = append([]string{score.String()}, score.remarks()...)
	}
	statuses := map[Status]report.Status{Passed: report.Passed, Recorded: report.Passed, Failed: report.Failed,
		Errored: report.Errored, NotEvaluated: report.Skipped, Skipped: report.Skipped}
	fails := func(it report.Item) bool { return it.Status == report.Failed || it.Status == report.Errored }
	for _, res := range s.Results {
		item := report.Item{Group: res.Runner, Name: res.Case, Status: statuses[res.Status],
			Message: textfile.Lines(res.Message), Detail: res.Detail(), File: res.file, Line: res.line}
		for _, a := range res.Attempts {
			item.Seconds += a.Seconds
		}
		if fails(item) && !s.gates(&res) {
			item.Status = report.Warning
		}
		r.Items = append(r.Items, item)
	}
	for _, path := range s.Orphans {
		r.Items = append(r.Items, report.Item{Group: "baselines", Name: filepath.Base(path), Status: report.Warning,
			Message: "this baseline belongs to no case", File: path})
	}
	if err := s.Err(); err != nil && (s.Stopped != "" || !slices.ContainsFunc(r.Items, fails)) {
		item := report.Item{Group: "run", Name: s.Target, Status: report.Errored, Message: err.Error(), Detail: strings.Join(s.notices(), "\n")}
		if blame.IsFailure(err) {
			item.Status = report.Failed
		}
		r.Items = append(r.Items, item)
	}
	return r
}

func (s *Summary) writeText(w io.Writer) error {
	var b strings.Builder
	quiet := map[string]bool{} // runners whose cases all have one cause
	for _, score := range s.Runners {
		quiet[score.Name] = score.Unreachable != ""
	}
	ran := slices.ContainsFunc(s.Results, func(res Result) bool { return res.Status != Skipped })
	for _, res := range s.Results {
		plain := res.Status == Passed && res.Rate.Passed == len(res.Attempts) && !res.changed() || res.Status == Recorded || res.Status == Skipped
		if quiet[res.Runner] || res.declined && ran || plain && len(s.Results) > mostListed {
			continue
		}
		fmt.Fprintln(&b, res.Headline())
		if detail := res.Detail(); detail != "" {
			fmt.Fprintln(&b, indented(detail))
		}
	}
	for _, path := range s.Orphans {
		fmt.Fprintf(&b, "ORPHAN   %s belongs to no case\n", path)
	}
	if b.Len() > 0 {
		b.WriteByte('\n')
	}
	for _, score := range s.Runners {
		if score.Breakdown != nil && score.Breakdown.Finished.Total > 1 {
			for _, table := range score.tables() {
				b.WriteString(table.Text())
			}
		}
	}
	for _, score := range s.Runners {
		fmt.Fprintln(&b, score)
		for _, remark := range score.remarks() {
			fmt.Fprintln(&b, indented(remark))
		}
	}
	for _, notice := range s.notices() {
		fmt.Fprintln(&b, notice)
	}
	if s.Artifacts != "" {
		fmt.Fprintln(&b, "artifacts:", s.Artifacts)
	}
	_, err := io.WriteString(w, textfile.Lines(b.String()))
	return err
}

// notices are what a reader must know of the run as a whole.
func (s *Summary) notices() []string {
	var lines []string
	if s.Resumed > 0 {
		lines = append(lines, fmt.Sprintf("resumed: %d of the attempts had ended before", s.Resumed))
	}
	for i := range s.Runners {
		score := &s.Runners[i]
		if s.MinPassRate == nil || score.Ungated || score.Rate.Total == 0 {
			continue
		}
		verdict := "meets"
		if s.misses(score) {
			verdict = "is below"
		}
		lines = append(lines, fmt.Sprintf("%s's pass rate of %.4g%% %s --min-pass-rate %v", score.Name, 100*score.Rate.Share(), verdict, *s.MinPassRate))
	}
	if s.Stopped != "" {
		lines = append(lines, fmt.Sprintf("STOPPED (%s) with %d of the cases unfinished", s.Stopped, s.Unfinished))
	}
	errored := slices.ContainsFunc(s.Results, func(res Result) bool { return res.Status == Errored && res.shown().Dir != "" })
	if s.Artifacts != "" && (s.Stopped != "" || errored) {
		lines = append(lines, "to do what is left, give the same command with "+shellword.Join("--resume", "--artifacts", s.Artifacts))
	}
	return lines
}

func (s Score) String() string {
	text := s.Name
	if s.Ungated {
		text += " (not gating)"
	}
	if s.Unreachable != "" {
		return text + ": ERROR, " + s.Unreachable
	}
	counts := []string{fmt.Sprintf("%d passed", s.Cases[Passed])}
	for _, status := range []Status{Failed, Recorded, NotEvaluated, Skipped, Errored} {
		if n := s.Cases[status]; n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, strings.ReplaceAll(string(status), "-", " ")))
		}
	}
	text += ": " + strings.Join(counts, ", ")
	if s.Rate.Total > 1 && s.Cases[Recorded] == 0 {
		text += "; pass rate " + s.Rate.String()
	}
	if s.Unrecorded {
		text += "; no baseline was compared, since only other runners have any"
	}
	return text
}

// Headline is the result in one line.
func (res *Result) Headline() string {
	word := map[Status]string{Passed: "PASS", Failed: "FAIL", Recorded: "RECORDED", NotEvaluated: "NO CHECK", Skipped: "SKIP", Errored: "ERROR"}
	text := fmt.Sprintf("%-8s %s", word[res.Status], res.Case)
	if res.Name != "" {
		text += " (" + res.Name + ")"
	}
	text += " on " + res.Runner
	var notes []string
	shown := res.shown()
	if !res.Gate && res.Status == Failed {
		notes = append(notes, "not gating")
	}
	if res.Rate.Total > 1 {
		notes = append(notes, res.Rate.String())
	}
	if n := len(res.Attempts); n > 0 && n > res.Attempts[n-1].Repetition {
		notes = append(notes, fmt.Sprintf("%d tries in all", n))
	}
	if p := shown.Episode; p != nil {
		// Before the first turn has ended, no stage has given its target.
		progress := fmt.Sprintf("stages %d/%d, calls %d, target %d", p.Passed, p.Stages, p.Calls, p.Target)
		notes = append(notes, strings.TrimSuffix(progress, ", target 0"))
	}
	if res.Status == Passed && shown.Similarity != nil {
		notes = append(notes, fmt.Sprintf("similarity %.4f", *shown.Similarity))
	}
	if res.Status != Failed && res.Message != "" {
		notes = append(notes, res.Message)
	}
	if len(notes) > 0 {
		text += ": " + strings.Join(notes, "; ")
	}
	return textfile.OneLine(text)
}

// Detail lists every failure and everything not evaluated, and says how to look further.
func (res *Result) Detail() string {
	shown := res.shown()
	lines := shown.findings()
	if remark := AnswersOf(res).Remark(); remark != "" {
		lines = append(lines, remark)
	}
	if res.Baseline != "" {
		lines = append(lines, "wrote "+res.Baseline)
	}
	if res.Gate && (res.Status == Failed || res.Status == Errored) {
		for _, command := range res.commands(shown) {
			lines = append(lines, fmt.Sprintf("%-8s %s", command.Label+":", command.Line))
		}
	}
	return textfile.Lines(strings.Join(lines, "\n"))
}

func (a Attempt) findings() (lines []string) {
	for i, o := range a.with(expect.Failed) {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, o.Message))
		if o.Detail != "" {
			lines = append(lines, indented(o.Detail))
		}
	}
	var causes []string
	byCause := map[string][]string{}
	for _, o := range a.with(expect.NotEvaluated) {
		if byCause[o.Message] == nil {
			causes = append(causes, o.Message)
		}
		byCause[o.Message] = append(byCause[o.Message], o.Expectation)
	}
	for _, cause := range causes {
		lines = append(lines, "not evaluated, since "+cause+":", indented(strings.Join(byCause[cause], "\n")))
	}
	return lines
}

func indented(text string) string { return "    " + strings.ReplaceAll(text, "\n", "\n    ") }

func (r *Run) rerun(res Result) string {
	if r.Rerun == nil {
		return ""
	}
	return commandLine(r.Rerun(res.Case, res.Runner)...)
}

// commandLine is a command of this program, quoted for a POSIX shell.
func commandLine(args ...string) string {
	return shellword.Program() + " " + shellword.Join(args...)
}
