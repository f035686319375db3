package agent

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// Condition is what makes a task harder than a clean one, in MAGMA-BENCH's terms.
// It belongs to the task: an agent that fails before the interruption has still failed a task that has one.
type Condition string

// The conditions.
const (
	Clean          Condition = "clean"
	ChangedRule    Condition = "changed_rule"    // a rule in force is replaced or withdrawn
	Interruption   Condition = "interruption"    // an instruction cuts into unfinished work
	ExecutionError Condition = "execution_error" // a fault strikes when the solution plays the task
	Combined       Condition = "combined"        // two or more of these
)

// RequestOutcome is how an agent did on one of the user's requests that it reached.
type RequestOutcome struct {
	Kind   string `json:"kind"`
	Passed bool   `json:"passed"`
}

// RuleUse is a stage that the agent reached, and that depends on a rule which was told earlier.
type RuleUse struct {
	Lag    int  `json:"stages_since_told"`
	Passed bool `json:"passed"`
}

func conditionOf(stages []scenario.Stage, faultStrikes bool) Condition {
	var found []Condition
	if changesRule(stages) {
		found = append(found, ChangedRule)
	}
	if interrupts(stages) {
		found = append(found, Interruption)
	}
	if faultStrikes {
		found = append(found, ExecutionError)
	}
	switch len(found) {
	case 0:
		return Clean
	case 1:
		return found[0]
	}
	return Combined
}

func changesRule(stages []scenario.Stage) bool {
	for i := 1; i < len(stages); i++ {
		if slices.ContainsFunc(stages[i-1].Rules, func(rule scenario.Rule) bool { return !holds(stages[i].Rules, rule) }) {
			return true
		}
	}
	return false
}

// holds reports whether the rule is among those in force, with the same value.
func holds(rules scenario.Rules, rule scenario.Rule) bool {
	now, found := rules.Get(rule.Kind, rule.Subject)
	return found && now.Value == rule.Value
}

func interrupts(stages []scenario.Stage) bool {
	for i := 1; i < len(stages); i++ {
		before := &stages[i-1]
		if stages[i].Linked && stages[i].Instruction != "" && !before.IsText() && !before.Report {
			return true
		}
	}
	return false
}

// faultStrikes reports whether a fault strikes, or hides something, when the solution plays the game.
// Where there is no solution to play, a fault that is in force counts.
func faultStrikes(game *play.Game) (bool, error) {
	hasFaults := slices.ContainsFunc(game.Task.Stages, func(s scenario.Stage) bool { return len(s.Faults) > 0 })
	if !game.Case.Faults || !hasFaults && !game.Case.Python {
		return false, nil
	}
	config := game.Config(0)
	config.Answers = false // no judge is asked
	config.Uncounted = true
	e, _, err := episode.New(game.Task, config)
	struck := false
	for err == nil && !struck && !e.Finished() {
		if game.Case.Python || e.Stage().Solution.IsZero() {
			var status episode.Status
			status, err = e.Status()
			struck = len(status.Faults) > 0
			if err == nil {
				_, err = e.Skip()
			}
			continue
		}
		struck = len(e.View().Hidden) > 0
		err = play.SolveStage(e, func(t episode.Transition) { struck = struck || faultsIn(t) > 0 })
	}
	return struck, err
}

func faultsIn(t episode.Transition) int {
	n := 0
	for _, round := range t.Rounds {
		for _, outcome := range round.Outcomes {
			if outcome.Fault != "" {
				n++
			}
		}
	}
	return n
}

// describe adds how the agent did on each request and each use of a rule, up to the stage where the episode ended.
func (p *Progress) describe(stages []scenario.Stage) {
	said := "" // in the present request
	for i := range min(p.Passed+1, len(stages)) {
		stage := &stages[i]
		passed := i < p.Passed
		if i == 0 || stage.Request != stages[i-1].Request || stage.Instruction != "" && !stage.Linked {
			p.Requests = append(p.Requests, RequestOutcome{Kind: cmp.Or(stage.Request, stage.Name)})
			said = ""
		}
		p.Requests[len(p.Requests)-1].Passed = passed
		said += " " + stage.Instruction
		if lag := ruleLag(stages, i, said); lag >= 0 {
			p.RuleUses = append(p.RuleUses, RuleUse{Lag: lag, Passed: passed})
		}
	}
}

// ruleLag returns how many stages lie between a stage and the telling of the oldest rule that it depends on, or -1 if it depends on none.
func ruleLag(stages []scenario.Stage, at int, said string) int {
	lag := -1
	for _, rule := range stages[at].Rules {
		if !dependsOn(&stages[at], rule, said) {
			continue
		}
		since := at
		for since > 0 && holds(stages[since-1].Rules, rule) {
			since--
		}
		lag = max(lag, at-since)
	}
	return lag
}

// dependsOn reports whether a stage needs the agent to remember a rule. It goes by names: the stage is about the rule's subject,
// and its goals or its answer need the rule's value, which the user does not repeat. A rule with no value is needed to answer or refuse.
func dependsOn(stage *scenario.Stage, rule scenario.Rule, said string) bool {
	names := slices.Concat(stage.Answer.Want, stage.Implies, stage.Intent.Order)
	for _, goal := range stage.Goals {
		names = slices.Concat(names, goal.Subjects, goal.Places, []string{goal.Name})
	}
	needed := strings.Join(names, " ")
	if rule.Subject != "" && !mentions(needed+" "+said, rule.Subject) {
		return false
	}
	if rule.Value == "" {
		return rule.Subject != "" && stage.IsText() && mentions(needed, rule.Subject)
	}
	return slices.ContainsFunc(strings.Split(rule.Value, ","), func(value string) bool {
		return mentions(needed, value) && !mentions(said, value)
	})
}

// mentions reports whether text has the words of a name, in any case and however they are joined.
func mentions(text, name string) bool {
	words := func(text string) string {
		isGap := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
		return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), isGap), " ") + " "
	}
	return strings.TrimSpace(words(name)) != "" && strings.Contains(words(text), words(name))
}
