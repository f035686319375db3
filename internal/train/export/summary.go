package export

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/shellword"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/requests"
)

// Summary is the report of a run.
type Summary struct {
	Version  int         `json:"version"`
	Case     play.Case   `json:"case"` // that of the first task
	Format   string      `json:"format"`
	Count    int         `json:"count"`
	Exported int         `json:"exported"`
	LeftOut  int         `json:"left_out"`
	Reasons  []LeftOut   `json:"reasons"`
	Calls    int         `json:"calls"`
	Faults   int         `json:"faults"`
	Answers  judge.Tally `json:"answers"`
	// Pairs is nil unless pairs were asked for. PairCauses counts them by how the rejected turn loses.
	Pairs      *int                `json:"pairs,omitempty"`
	PairCauses map[episode.End]int `json:"pair_causes,omitempty"`
}

// Summarise sums up a run that was not interrupted. program is how commands name this binary.
func Summarise(report *Report, program string) *Summary {
	out := report.Outcomes[0]
	tally := out.Tally
	for _, incident := range out.Incidents {
		if incident.Task != batch.Finishing {
			tally.addLeftOut(LeftOut{Reason: Reason(incident.Kind), Count: 1, Task: incident.Task, Message: incident.String()})
		}
	}
	s := &Summary{Version: Version, Case: report.Settings.Case, Format: report.Settings.Format, Count: out.Count, Exported: tally.Rows,
		LeftOut: out.Count - tally.Rows, Reasons: []LeftOut{}, Calls: tally.Calls, Faults: tally.Faults, Answers: tally.Answers, PairCauses: tally.Pairs}
	untried := s.LeftOut
	for _, left := range tally.LeftOut {
		left.Command = command(program, s.Case, left.Task)
		s.Reasons = append(s.Reasons, left)
		untried -= left.Count
	}
	if untried > 0 {
		s.Reasons = append(s.Reasons, LeftOut{Reason: NotTried, Count: untried, Task: out.First + out.Count - untried,
			Message: fmt.Sprintf("a run stops after %d hangs or crashes", batch.MaxIncidents)})
	}
	if report.Settings.Pairs {
		s.Pairs = new(0)
		for _, n := range tally.Pairs {
			*s.Pairs += n
		}
	}
	return s
}

// command returns the command line that opens a task at the prompt, where solve plays it as the export did.
func command(program string, c play.Case, task int) string {
	words := []string{"test-tools", c.Component, "--seed", strconv.FormatInt(c.Seed, 10), "--task", strconv.Itoa(task), "--nb-env", "1", "--answers"}
	add := func(wanted bool, more ...string) {
		if wanted {
			words = append(words, more...)
		}
	}
	add(c.MaxStages != requests.DefaultMaxStages, "--max-stages", strconv.Itoa(c.MaxStages))
	for _, selector := range c.Setup {
		add(true, "--setup", selector)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Options)) {
		add(true, "--opt", name+"="+c.Options[name])
	}
	add(c.Randomized, "--randomized")
	add(c.Vocabulary != "", "--vocabulary", "FILE")
	add(c.Skills, "--skills")
	add(!c.Faults, "--no-faults")
	add(c.Judge != "", "--judge", c.Judge)
	add(c.Unsure != "", "--unsure", c.Unsure)
	return "echo solve | " + program + " " + shellword.Join(words...)
}

// Err returns the run's failure, or nil. A task that is merely unsolved is none, unless no task is left.
func (s *Summary) Err() error {
	has := func(reasons ...Reason) bool {
		return slices.ContainsFunc(s.Reasons, func(l LeftOut) bool { return slices.Contains(reasons, l.Reason) })
	}
	switch {
	case has(NoJudge):
		return blame.Unreachable(errors.New("the model judge did not answer for some tasks, which are left out"))
	case has(Broken, Hang, Crash) || s.Exported == 0:
		return blame.ErrReported
	}
	return nil
}

// WriteText writes the summary for people.
func (s *Summary) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	line := func(format string, args ...any) {
		fmt.Fprintln(out, textfile.OneLine(fmt.Sprintf(format, args...)))
	}
	line("Exported %d of %d tasks of %s; %d left out", s.Exported, s.Count, s.Case.Component, s.LeftOut)
	for _, left := range s.Reasons {
		line("  %s: %d, first at task %d: %s", left.Reason, left.Count, left.Task, left.Message)
		if left.Command != "" {
			line("    %s", left.Command)
		}
	}
	line("Calls: %d, of which a fault struck %d; answers: %d", s.Calls, s.Faults, s.Answers.Answers)
	if s.Answers.NotJudged > 0 {
		line("Answers that nothing judged, so that their words may be no model for an agent: %d (see answers.not_judged in each row)", s.Answers.NotJudged)
	}
	if s.Answers.Unsure > 0 {
		line("Answers that passed with the judge unsure: %d (see answers.unsure in each row)", s.Answers.Unsure)
	}
	if s.Pairs != nil {
		causes := []string{strconv.Itoa(*s.Pairs)}
		for _, cause := range slices.Sorted(maps.Keys(s.PairCauses)) {
			causes = append(causes, fmt.Sprintf("%s %d", cause, s.PairCauses[cause]))
		}
		line("Pairs: %s", strings.Join(causes, "; "))
	}
	return out.Flush()
}
