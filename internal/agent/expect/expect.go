// Package expect says what a case asks of an agent, and checks an attempt against it.
package expect

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/scenarios/scenarios/internal/agent/runner"
)

// Kind is what an expectation looks at.
type Kind string

// The kinds of expectation.
const (
	Finished     Kind = "finished"
	WithinTarget Kind = "within target"
	Tool         Kind = "tool"
	ToolOrder    Kind = "tools in order"
	OnlyTools    Kind = "only tools"
	Command      Kind = "command"
	CommandOrder Kind = "commands in order"
	Skill        Kind = "skill loaded"
	Reference    Kind = "reference read"
	Contains     Kind = "contains"
	Matches      Kind = "matches"
	Equals       Kind = "equals"
	Prose        Kind = "judge"
	Unsupported  Kind = "unsupported" // another tool's check, which is reported as not evaluated
)

// Expectation is one thing that must hold, or with Not must not.
type Expectation struct {
	Kind   Kind
	Not    bool
	Values []string // one, but for the orders and OnlyTools; none for Finished and WithinTarget
}

func (e Expectation) String() string {
	text := string(e.Kind)
	if e.Not {
		text = "not " + text
	}
	if len(e.Values) > 0 {
		text += " " + strings.Join(e.Values, ", ")
	}
	return text
}

// Evidence is what an attempt showed.
type Evidence struct {
	Session *runner.Session
	Output  string // all that the agent said
	// For an episode, why it did not finish and which stage took more calls than its target; "" if it did and none.
	Unfinished, OverTarget string
}

// Status is the verdict on one expectation.
type Status string

// The verdicts.
const (
	Passed       Status = "passed"
	Failed       Status = "failed"
	NotEvaluated Status = "not-evaluated"
)

// Outcome is the verdict on an expectation, with its reason.
type Outcome struct {
	Expectation string `json:"expectation"`
	Status      Status `json:"status"`
	Message     string `json:"message,omitempty"`
	Detail      string `json:"detail,omitempty"`
	Question    string `json:"question,omitempty"` // what to ask the agent about a failure
}

// Fail returns the outcome of a failed expectation.
func Fail(expectation, message string) Outcome {
	return Outcome{Expectation: expectation, Status: Failed, Message: message,
		Question: "A check of your work failed: " + strings.TrimRight(message, ".") + ". What led you to that, and which instruction would have helped?"}
}

// Check judges the evidence. The judge may be nil; the only errors are its own.
func (e Expectation) Check(ctx context.Context, ev Evidence, judge Judge) (Outcome, error) {
	if why := e.unseen(ev.Session, judge); why != "" {
		return Outcome{Expectation: e.String(), Status: NotEvaluated, Message: why}, nil
	}
	if e.Kind == Prose {
		return e.askJudge(ctx, ev, judge)
	}
	holds, yes, no := e.observe(ev)
	switch {
	case holds != e.Not:
		return Outcome{Expectation: e.String(), Status: Passed}, nil
	case holds:
		return Fail(e.String(), yes), nil
	}
	return Fail(e.String(), no), nil
}

// unseen says why the expectation cannot be evaluated, or returns "".
func (e Expectation) unseen(s *runner.Session, judge Judge) string {
	switch e.Kind {
	case Unsupported:
		return "this kind of check is not supported"
	case Prose:
		if judge == nil {
			return "prose needs a judge: name a backend as benchmark.backend_verifier in the config"
		}
	case Skill, Reference:
		if !s.Observed {
			return "this runner does not show what the agent reads"
		}
	case Tool, ToolOrder, OnlyTools:
		if !s.Observed && !s.Episode {
			return "this runner does not show the agent's calls"
		}
	}
	return ""
}

// observe reports whether the expectation holds, leaving Not aside, and words both cases.
func (e Expectation) observe(ev Evidence) (holds bool, yes, no string) {
	value := strings.Join(e.Values, ", ")
	switch e.Kind {
	case Finished:
		return ev.Unfinished == "", "the task was finished", "the task was not finished: " + ev.Unfinished
	case WithinTarget:
		return ev.Unfinished+ev.OverTarget == "", "every stage was within its target", cmp.Or(ev.OverTarget, "the task was not finished within its target")
	case Tool, ToolOrder, OnlyTools:
		return e.observeList(logged(ev.Session, runner.ToolCall), "calls", matchCall)
	case Command, CommandOrder:
		return e.observeList(commands(ev), "commands", matchPrefix)
	case Skill:
		same := func(name string) bool { return runner.SameSkill(name, value) }
		return slices.ContainsFunc(logged(ev.Session, runner.SkillLoaded), same), "the skill " + value + " was loaded", "the skill " + value + " was not loaded"
	case Reference:
		names := namesFile(value)
		reads := func(e runner.Event) bool {
			return (e.Kind == runner.FileRead || e.Kind == runner.Command) && !e.Failed && names(e.Text)
		}
		return slices.ContainsFunc(ev.Session.Events, reads), value + " was read", value + " was not read"
	case Matches:
		re := regexp.MustCompile(value) // the suite's reader has compiled it
		return re.MatchString(ev.Output), fmt.Sprintf("the output matches /%s/ at %.80q", value, re.FindString(ev.Output)), "the output does not match /" + value + "/"
	case Equals:
		return ev.Output == strings.TrimSpace(value), fmt.Sprintf("the output is %q", value), fmt.Sprintf("the output is not exactly %q", value)
	}
	return strings.Contains(fold(ev.Output), fold(value)), fmt.Sprintf("the output contains %q", value), fmt.Sprintf("the output does not contain %q", value)
}

func fold(text string) string { return norm.NFC.String(cases.Fold().String(text)) }

func (e Expectation) observeList(list []string, noun string, match func(pattern, item string) bool) (holds bool, yes, no string) {
	seen := " (there were none)"
	if len(list) > 0 {
		seen = fmt.Sprintf(" (they were: %.400s)", strings.Join(list, "; "))
	}
	if e.Kind == OnlyTools {
		for _, item := range list {
			if !slices.ContainsFunc(e.Values, func(pattern string) bool { return match(pattern, item) }) {
				return false, "", item + " is not among the tools allowed"
			}
		}
		return true, "", ""
	}
	rest := list
	after := ""
	for _, pattern := range e.Values {
		i := slices.IndexFunc(rest, func(item string) bool { return match(pattern, item) })
		if i < 0 {
			return false, "", "the " + noun + " lack " + pattern + after + seen
		}
		yes = "the " + noun + " include " + rest[i]
		after = " after " + pattern
		rest = rest[i+1:]
	}
	return true, yes, ""
}

func logged(s *runner.Session, kind runner.Kind) (texts []string) {
	for _, e := range s.Events {
		if e.Kind == kind {
			texts = append(texts, e.Text)
		}
	}
	return texts
}
