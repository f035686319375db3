package mass

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/distinct"
)

// WriteHeader writes what comes before the traces and the summary.
func (s Settings) WriteHeader(w io.Writer, count int) error {
	r, err := open(s)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	c := s.Case
	mode := "mass"
	first := ""
	if s.Trace {
		mode = "trace"
	}
	if c.Task > 0 {
		first = fmt.Sprintf("; first task: %d", c.Task)
	}
	printLine(out, "Definition: %s", c.Component)
	printLine(out, "Mode: %s; count: %d; max stages: %d; seed: %d%s", mode, count, c.MaxStages, c.Seed, first)
	for _, name := range slices.Sorted(maps.Keys(c.Options)) {
		printLine(out, "Option: %s=%s", name, c.Options[name])
	}
	for _, i := range r.sampler.Setup() {
		printLine(out, "Setup: %s", r.sampler.Label(i))
	}
	return out.Flush()
}

// page writes sections, and leaves out those with no lines.
type page struct {
	*bufio.Writer
	title string
}

func (p *page) line(format string, args ...any) {
	if p.title != "" {
		fmt.Fprintf(p, "\n%s\n", p.title)
		p.title = ""
	}
	printLine(p, format, args...)
}

// WriteText writes the summary for a person.
func (s *Summary) WriteText(w io.Writer) error {
	p := &page{Writer: bufio.NewWriter(w)}
	if !s.traced && len(s.Failures) > 0 {
		p.line("")
		for i := range s.Failures {
			p.line("%s", s.Failures[i].headline())
		}
		if s.Errors > len(s.Failures) {
			p.line("... and %d more", s.Errors-len(s.Failures))
		}
	}
	s.writeTotals(p)
	s.writeRequests(p)
	s.writeChains(p)
	s.writeErrors(p)
	p.title = "Warnings:"
	for _, warning := range s.Warnings {
		p.line("  %s", warning)
	}
	if s.Wordings != nil {
		p.title = ""
		p.line("")
		if err := s.Wordings.WriteText(p); err != nil {
			return err
		}
	}
	return p.Flush()
}

func (s *Summary) writeTotals(p *page) {
	p.title = "=== Summary ==="
	p.line("Tasks: %d/%d successful", s.Successful, s.Count)
	p.line("Errors: %d", s.Errors)
	if s.Interrupted {
		p.line("Not run: %d (interrupted)", s.NotRun)
	} else if s.NotRun > 0 {
		p.line("Not run: %d", s.NotRun)
	}
	p.line("Requests sampled: %d", s.RequestsSampled)
	p.line("Stages generated: %d", s.StagesGenerated)
	if s.DistinctExact {
		p.line("Distinct tasks: %d", s.DistinctTasks)
	} else {
		p.line("Distinct tasks: about %d (estimated past %d)", s.DistinctTasks, distinct.Exact)
	}
	if e := s.Execution; e != nil {
		p.line("Executed: %d/%d solved; %d calls; %d faults injected", e.Solved, s.Count, e.Calls, e.Faults)
		if a := e.Answers; a.Unsure+a.NotJudged > 0 {
			p.line("Answers: %d; %d unsure, of which %d passed; %d not judged", a.Answers, a.Unsure, a.UnsurePassed, a.NotJudged)
		}
	}
}

func (s *Summary) writeRequests(p *page) {
	p.title = "Requests sampled:"
	for _, r := range slices.SortedStableFunc(slices.Values(s.Requests), func(a, b requestSummary) int { return cmp.Compare(b.Sampled, a.Sampled) }) {
		if r.Sampled > 0 {
			p.line("  %s: %d", r.Request, r.Sampled)
		}
	}
	p.title = "Requests never sampled:"
	for _, label := range s.NeverSampled {
		p.line("  %s", label)
	}
	p.title = "Stage types encountered:"
	for _, name := range byCount(s.StageTypes) {
		p.line("  %s: %d", name, s.StageTypes[name])
	}
	p.title = "Stages produced by request:"
	for _, r := range s.Requests {
		if len(r.Stages) > 0 {
			p.line("  %s: %s", r.Request, join(byCount(r.Stages), func(name string) string { return fmt.Sprintf("%s (%d)", name, r.Stages[name]) }))
		}
	}
}

func (s *Summary) writeChains(p *page) {
	const longestBar = 40
	p.title = "Chain lengths (stages):"
	most := 1
	for _, n := range s.ChainLengths {
		most = max(most, n)
	}
	for _, length := range slices.Sorted(maps.Keys(s.ChainLengths)) {
		n := s.ChainLengths[length]
		bar := strings.Repeat("#", max(1, int(longestBar*float64(n)/float64(most))))
		p.line("  %3d: %*d %s", length, len(fmt.Sprint(most)), n, bar)
	}
	p.title = "Chains ended by:"
	for _, end := range byCount(s.ChainEnds) {
		p.line("  %s: %d", end, s.ChainEnds[end])
	}
}

func (s *Summary) writeErrors(p *page) {
	p.title = "Errors by cause:"
	for _, c := range s.Causes {
		p.line("  %dx %s | %s | %s", c.Count, c.Phase, c.Request, c.Message)
		if c.File != "" {
			p.line("    at: %s:%d", c.File, c.Line)
		}
		if len(c.Chain) > 0 {
			p.line("    smallest chain: %s", chainText(c.Chain))
		}
		p.line("    case: %s", c.Case)
		p.line("    repeat: %s", c.Command)
	}
	if len(s.Causes) == maxCauses {
		p.line("  (no more than %d causes are listed)", maxCauses)
	}
	p.title = "Hangs and crashes:"
	for _, in := range s.Incidents {
		if in.Case == nil {
			p.line("  while shrinking: %s", in.Incident)
			continue
		}
		p.line("  task %d: %s", in.Task, in.Incident)
		p.line("    case: %s", in.Case)
		p.line("    repeat: %s", in.Command)
	}
}

// chainText joins requests, and counts those that come several times running.
func chainText(chain []string) string {
	var parts []string
	for len(chain) > 0 {
		n := 1
		for n < len(chain) && chain[n] == chain[0] {
			n++
		}
		parts = append(parts, chain[0])
		if n > 1 {
			parts[len(parts)-1] += fmt.Sprintf(" (%d times)", n)
		}
		chain = chain[n:]
	}
	return strings.Join(parts, " -> ")
}
