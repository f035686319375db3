package agent

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/page"
	"github.com/scenarios/scenarios/internal/play/episode"
)

// The causes of failure that are neither an episode's end nor a runner.Failure.
const (
	causeTimeout     = "timeout"
	causeScenario    = "scenario"
	causeAgentError  = "agent_error"
	causeExpectation = "expectation"
	causeUnsure      = "unsure_answer"
)

// inWords gives the names of conditions and causes as tables show them.
var inWords = map[string]string{
	string(ChangedRule):           "a changed rule",
	string(Interruption):          "an interruption",
	string(ExecutionError):        "an execution error",
	string(episode.GoalFailed):    "broke a goal",
	string(episode.WrongAnswer):   "gave a wrong answer",
	string(episode.SpokeEarly):    "spoke before the work was done",
	string(episode.SaidNothing):   "neither called nor spoke",
	string(episode.CalledInstead): "called when words were due",
	string(episode.BudgetSpent):   "spent its budget of calls",
	runner.ContextFull:            "filled its context",
	runner.MalformedCall:          "wrote a malformed call",
	runner.CallAsText:             "wrote a call as text",
	runner.OutOfTokens:            "ran out of tokens",
	runner.ContentFilter:          "met a content filter",
	causeUnsure:                   "gave an answer that the judge was unsure of",
	causeTimeout:                  "ran out of time",
	causeScenario:                 "the scenario's code was at fault",
	causeAgentError:               "reported an error",
	causeExpectation:              "finished, and missed an expectation",
}

// Bar returns the rate as a chart draws it.
func (r Rate) Bar(label string) page.Bar {
	return page.Bar{Label: label, Value: r.Share(), Low: r.Low, High: r.High, Text: fmt.Sprintf("%d of %d", r.Passed, r.Total)}
}

// rateTable returns a table of rates. group heads the names, counted heads the counts, and names words a row's name.
func rateTable(title, group, counted string, rows []Row, names map[string]string) page.Table {
	table := page.Table{Title: title, Columns: []string{group, counted, "Rate", "95% interval"}}
	for _, row := range rows {
		if row.Total == 0 {
			continue
		}
		name := cmp.Or(names[row.Name], row.Name)
		bar := row.Bar(name)
		table.Rows = append(table.Rows, []string{name, bar.Text, row.percent(row.Share()), row.interval()})
		table.Bars = append(table.Bars, bar)
	}
	return table
}

// tables returns the runner's breakdown. Some of the tables may have no rows.
func (s Score) tables() []page.Table {
	b := s.Breakdown
	if b == nil {
		return nil
	}
	requests := rateTable(s.Name+": success by kind of request", "Request", "Passed", b.ByRequest, nil)
	requests.Note = "Of the requests that the agent reached."
	causes := rateTable(s.Name+": failures by cause", "Cause", "Episodes", b.ByCause, inWords)
	rules := rateTable(s.Name+": how long rules are kept", "Stages since told", "Passed", b.RulesKept, nil)
	rules.Note = "Of the stages that the agent reached, and that depend on a rule."
	tables := []page.Table{
		rateTable(s.Name+": success by condition", "Condition", "Finished", b.ByCondition, inWords),
		rateTable(s.Name+": success by length", "Stages", "Finished", b.ByLength, nil),
		requests, causes, rules,
	}
	if t := b.Twins; t != nil {
		given := rateTable(s.Name+": success where the twin passed", "Condition", "Finished", append([]Row{{"all", t.GivenTwin}}, t.ByCondition...), inWords)
		given.Note = "A twin is the same task with no faults."
		tables = append(tables, given)
	}
	return tables
}

// remarks are the lines that follow a runner's score: its twins, what it cost, and what casts doubt on it.
func (s Score) remarks() []string {
	var lines []string
	if s.Breakdown != nil && s.Breakdown.Twins != nil {
		t := s.Breakdown.Twins
		line := fmt.Sprintf("twins without faults passed %v", t.Finished)
		if t.GivenTwin.Total > 0 {
			line += fmt.Sprintf("; where the twin passed, success was %v", t.GivenTwin)
		}
		lines = append(lines, line)
	}
	if remark := s.Answers.Remark(); remark != "" {
		lines = append(lines, remark)
	}
	if u := s.Usage; s.Outside() && u.Turns > 0 {
		cost := []string{fmt.Sprintf("latency %.2f s a turn, and %.2f s at the most", u.LatencySeconds/float64(u.Turns), u.SlowestSeconds)}
		if u.InputTokens+u.OutputTokens > 0 {
			cost = append(cost, fmt.Sprintf("%d tokens in, %d out", u.InputTokens, u.OutputTokens))
		}
		if u.Retries > 0 {
			cost = append(cost, fmt.Sprintf("retries: %d in %.0f s, the last after %s", u.Retries, u.WaitSeconds, u.Trouble))
		}
		lines = append(lines, strings.Join(cost, "; "))
	}
	for _, warning := range s.Warnings {
		lines = append(lines, "warning: "+warning)
	}
	return lines
}
