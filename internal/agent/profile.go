package agent

import (
	"cmp"
	"slices"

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

func conditionOf(stages []scenario.Stage, rules rulebook, faultStrikes bool) Condition {
	var found []Condition
	if rules.changes() {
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
func (p *Progress) describe(stages []scenario.Stage, rules rulebook) {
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
		if lag := rules.lag(i, said); lag >= 0 {
			p.RuleUses = append(p.RuleUses, RuleUse{Lag: lag, Passed: passed})
		}
	}
}
