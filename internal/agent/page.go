package agent

import (
	"cmp"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/page"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/play/script"
)

// page returns the run as the html and markdown reporters show it.
func (s *Summary) page() page.Page {
	p := page.Page{Title: "scenarios test-agent " + s.Target, ItemsTitle: "Failures",
		Chart: page.Chart{Title: "Pass rate", Note: "The lines are 95% intervals."}}
	var rows []Row
	for _, score := range s.Runners {
		p.Summary = append(p.Summary, score.String())
		for _, remark := range score.remarks() {
			p.Summary = append(p.Summary, score.Name+": "+remark)
		}
		rows = append(rows, Row{Label(score.Name, score.Model), score.Rate})
		p.Tables = append(p.Tables, score.tables()...)
	}
	p.Summary = append(p.Summary, s.notices()...)
	rates := rateTable("Runners", "Runner", "Passed", rows, nil)
	p.Chart.Bars = rates.Bars
	rates.Bars = nil
	p.Tables = slices.Insert(p.Tables, 0, rates)
	for i := range s.Results {
		res := &s.Results[i]
		if (res.Status == Failed || res.Status == Errored) && s.Score(res.Runner).Unreachable == "" {
			p.Items = append(p.Items, res.PageItem())
		}
	}
	// The failures of a runner that does not gate, such as idle, must not take the room of those that matter.
	slices.SortStableFunc(p.Items, func(a, b page.Item) int {
		return cmp.Compare(slices.Index(pageOrder, a.Status), slices.Index(pageOrder, b.Status))
	})
	return p
}

// Label names a runner for a reader who did not make the run. model may be "".
func Label(name, model string) string {
	if model == "" {
		return name
	}
	return name + " (" + model + ")"
}

var pageOrder = []string{string(Failed), string(Errored), "warning"}

// PageItem returns the result's last failed attempt, with its transcript, its picture and its commands.
func (res *Result) PageItem() page.Item {
	a := res.shown()
	for _, other := range res.Attempts {
		if other.Status == Failed && res.Status != Errored {
			a = other
		}
	}
	item := page.Item{Title: res.Case + " on " + res.Runner, Status: string(a.Status), Message: a.Error, Commands: res.commands(a)}
	if findings := a.findings(); len(findings) > 0 {
		item.Message = strings.TrimPrefix(findings[0], "1. ")
		item.Detail = strings.Join(findings[1:], "\n")
	}
	if !res.Gate {
		item.Status = "warning"
	}
	item.Transcript = func() []page.Line {
		var lines []page.Line
		for _, e := range a.Transcript() {
			if e.Failed {
				e.Text += " (failed)"
			}
			lines = append(lines, page.Line{Who: string(e.Kind), Text: e.Text})
		}
		return lines
	}
	if a.Episode != nil && a.Cause != causeScenario {
		item.Picture = func() image.Image { return script.Still(a.Replay()) }
	}
	return item
}

// commands returns the ways to look further into one of the result's attempts.
func (res *Result) commands(a Attempt) []page.Command {
	var commands []page.Command
	if a.Status == Failed && a.Dir != "" {
		commands = append(commands, page.Command{Label: "explain", Line: commandLine("explain", a.Dir)})
		if a.Episode != nil {
			commands = append(commands, page.Command{Label: "watch", Line: commandLine("test-tools", "--view", "--script", filepath.Join(a.Dir, replayFile))})
		}
	}
	if res.Rerun != "" {
		commands = append(commands, page.Command{Label: "rerun", Line: res.Rerun})
	}
	return commands
}

// Transcript returns the attempt's conversation, or nil if its file is gone.
func (a Attempt) Transcript() []runner.Event {
	if a.Dir == "" {
		return a.events
	}
	file, err := readAttempt(a.Dir)
	if err != nil {
		return nil
	}
	return file.Session.Events
}

// Replay returns the script that replays the attempt's episode, or "".
func (a Attempt) Replay() string {
	if a.Dir == "" {
		return a.script
	}
	text, _ := textfile.Read(filepath.Join(a.Dir, replayFile)) // a prompt has none
	return string(text)
}
