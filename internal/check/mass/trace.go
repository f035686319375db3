package mass

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

// printLine writes one line. An author's text cannot break it in two, or speak to the terminal.
func printLine(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, textfile.OneLine(fmt.Sprintf(format, args...)))
}

// tracer tells how a chain came about.
type tracer struct {
	out      *bytes.Buffer
	sampler  *requests.Sampler
	state    []string // one fact a line, as the last request left it
	selected int
	stages   int
}

func (t *tracer) line(format string, args ...any) { printLine(t.out, format, args...) }

func (t *tracer) list(title, indent string, lines []string) {
	if len(lines) == 0 {
		t.line("%s%s: none", indent, title)
		return
	}
	t.line("%s%s:", indent, title)
	for _, line := range lines {
		t.line("%s  %s", indent, line)
	}
}

func (t *tracer) begin(task int, seed int64) {
	t.sampler.Watch = t.watch
	t.state = nil
	t.stages = 0
	t.line("")
	t.line("=== Trace %d (seed %d) ===", task, seed)
}

func facts(s *scenario.State) []string {
	return strings.FieldsFunc(s.String(), func(r rune) bool { return r == '\n' })
}

func (t *tracer) watch(e requests.Event) {
	switch e.Kind {
	case requests.Started:
		t.state = facts(e.State)
		t.list("Initial state", "  ", t.state)
	case requests.SetUp:
		t.line("  Setup %s", t.sampler.Label(e.Request))
		t.line("    Applied (%d stage(s) generated and discarded).", len(e.Stages))
		t.changes(e.State)
	case requests.Weighed:
		t.line("  Available request weights:")
		for i, w := range e.Weights {
			t.line("    %s: %.6g", t.sampler.Label(i), w)
		}
	case requests.Selected:
		t.selected = e.Request
		t.line("  Selected %s", t.sampler.Label(e.Request))
	case requests.Applied:
		if len(e.Stages) == 0 {
			t.line("    Stages: none")
		} else {
			t.line("    Stages (%d):", len(e.Stages))
		}
		for i := range e.Stages {
			t.stage(&e.Stages[i])
		}
		t.changes(e.State)
	}
}

func (t *tracer) changes(s *scenario.State) {
	var lines []string
	now := facts(s)
	for _, fact := range t.state {
		if !slices.Contains(now, fact) {
			lines = append(lines, "- "+fact)
		}
	}
	for _, fact := range now {
		if !slices.Contains(t.state, fact) {
			lines = append(lines, "+ "+fact)
		}
	}
	t.state = now
	t.list("State changes", "    ", lines)
}

func (t *tracer) stage(s *scenario.Stage) {
	t.line("      %d. %s", t.stages, s.Name)
	t.stages++
	field := func(name string, value any) { t.line("         %s: %v", name, value) }
	field("instruction", cmp.Or(s.Instruction, "<EMPTY>"))
	field("goals", cmp.Or(join(s.Goals, scenario.Goal.String), "none"))
	if s.IsText() {
		field("answer", s.Answer)
	}
	if len(s.Lookups) > 0 {
		field("lookups", strings.Join(s.Lookups, ", "))
	}
	if len(s.Faults) > 0 {
		field("faults", join(s.Faults, describeFault))
	}
	target := strconv.Itoa(s.TargetCalls)
	most := strconv.Itoa(s.Budget(s.TargetCalls))
	if s.TargetCalls == scenario.FromSolution {
		target = "from the solution"
		if s.MaxCalls == 0 {
			most = "twice the target"
		}
	}
	field("target_tool_calls", target)
	field("max_tool_calls", most)
	field("linked_to_previous", s.Continues())
	field("reset_at_end", s.ResetAtEnd)
	if s.Report {
		field("report", true)
	}
}

func join[T any](items []T, text func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = text(item)
	}
	return strings.Join(parts, ", ")
}

func describeFault(f scenario.Fault) string {
	text := f.Name + "(" + cmp.Or(strings.Join(f.Tools, ", "), "any motion")
	if f.Chance > 0 {
		text += fmt.Sprintf("; chance %g", f.Chance)
	}
	if f.Times == 0 {
		return text + "; lasts the stage)"
	}
	return text + fmt.Sprintf("; strikes %dx)", f.Times)
}

func (t *tracer) end(c *requests.Chain, p *played, f *Failure, maxStages int) {
	switch c.End {
	case requests.NoneEligible:
		t.line("  No eligible request remains; trace complete.")
	case requests.LimitReached:
		t.line("  Stage limit reached (%d); trace complete.", maxStages)
	case requests.WouldExceed:
		t.line("  Stop before %s: stage limit (%d) would be exceeded.", t.sampler.Label(t.selected), maxStages)
	case requests.Replayed:
		t.line("  The draws are replayed; trace complete.")
	}
	if p.ran {
		t.list("Execution", "  ", p.lines())
	}
	if f == nil {
		return
	}
	t.line("%s", f.headline())
	if len(f.Chain) > 0 {
		t.line("Requests so far: %s", strings.Join(f.Chain, " -> "))
	}
	if f.Phase != phaseExecute && f.Phase != requests.PhaseValidation {
		t.list("State before error", "", t.state)
	}
}

func (p *played) lines() (lines []string) {
	for _, s := range p.steps {
		for _, c := range s.Calls {
			status := "ok"
			if c.Fault != "" {
				status = "fault " + c.Fault
			} else if !c.OK {
				status = "failed"
			}
			lines = append(lines, fmt.Sprintf("stage %d: %s -> %s, reward %d: %s", s.Stage, c.text, status, s.Reward, c.Message))
		}
		if len(s.Calls) == 0 {
			lines = append(lines, fmt.Sprintf("stage %d: %s -> reward %d", s.Stage, scenario.Step{Say: s.Say}, s.Reward))
		}
	}
	if p.unsolvable != "" {
		lines = append(lines, fmt.Sprintf("stage %d (%s) has no solution, so the rest is not played", p.stage, p.unsolvable))
	}
	return lines
}

func (f *Failure) headline() string {
	return fmt.Sprintf("ERROR task=%d seed=%d phase=%s request=%s: %s", f.Case.Task, f.Case.Seed, f.Phase, f.Request, f.Message)
}
