package rules

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/search"
	"github.com/scenarios/scenarios/scenario"
)

// recoveryShare divides the calls of a search for a way, for one that looks for a way round an injected error.
const recoveryShare = 6

var blockedByError = &analysis.Rule{Check: recovery, ID: "blocked", Severity: analysis.Warning, Needs: played | analysis.Python, Deep: true,
	Doc: "An injected error blocks every body that could bring a Python stage's goals nearer, or every guessed way.", Idle: "no stage has faults"}

// blockedAnalyzer makes each of a Python stage's injected errors the active one, and looks for a way round it.
var blockedAnalyzer = &analysis.Analyzer{Name: "python-recovery", Rules: []*analysis.Rule{blockedByError}, Run: runBlocked}

func runBlocked(p *analysis.Pass) {
	for _, s := range p.Passed() {
		for i := 0; s.Guessed != nil && s.Contested() && i < len(s.Faults); i++ {
			force := &episode.Force{Stage: s.Index, Fault: i}
			if err := checkBlocked(p, s, force); err != nil {
				script := analysis.At(s, "solve stage")
				script.Force = force
				p.Broke(blockedByError, s, err, script)
			}
		}
	}
}

func checkBlocked(p *analysis.Pass, s *playthrough.Stage, force *episode.Force) error {
	forced, err := s.Entry.Forcing(force.Fault)
	if err != nil || forced == nil {
		return err
	}
	made, struck, err := untilBlocked(forced, s.Guessed.Way)
	if err != nil || struck == nil {
		p.Tried(blockedByError, 1)
		return err
	}
	result, err := p.Ways.Find(forced, p.SearchCalls/recoveryShare, false)
	if err != nil {
		return err
	}
	name := s.Faults[force.Fault].Name
	d := analysis.Diagnostic{Rule: blockedByError, Stage: s, Script: analysis.Playing(s, made...)}
	d.Script.Force = force
	d.Message = fmt.Sprintf("with %s, %s fails however often it is made (%q), ", name, struck.Call, struck.Message)
	switch {
	case result.Stop == search.Won:
		p.Tried(blockedByError, 1)
		return nil
	case blocksAll(forced, result.Clues.Helps):
		d.Message += "and every body that could bring the goals nearer is blocked"
	case result.Stop == search.OutOfGuesses:
		d.Message += "and no other way was found, though that is no proof"
	default:
		p.Gap(blockedByError, name+" on "+s.Name+", where the search for another way ran out of budget")
		return nil
	}
	p.Tried(blockedByError, 1)
	p.Report(d)
	return nil
}

// untilBlocked plays a way, and makes each call again that an injected error strikes. It returns the steps that it took,
// and the outcome of the call that kept failing. That is nil if none did.
func untilBlocked(from *episode.Episode, way []scenario.Call) ([]scenario.Step, *scenario.Outcome, error) {
	e := from.Rehearsal().Alone()
	var made []scenario.Step
	for _, step := range playthrough.StepsOf(way) {
		for tries := 1; !e.Over(); tries++ {
			made = append(made, step)
			turn, err := e.Do(step)
			if err != nil {
				return nil, nil, err
			}
			reply := turn.Replies[0]
			if reply.Fault == "" {
				break
			}
			if tries == episode.MaxForgiven {
				return made, &reply, nil
			}
		}
	}
	return made, nil, nil
}

// blocksAll reports whether the injected errors in force name the body of each move that would help.
func blocksAll(e *episode.Episode, helps []episode.Move) bool {
	var targets []string
	for _, fault := range e.Surveyor().Rehearse().Faults() {
		targets = append(targets, fault.Targets...)
	}
	return len(helps) > 0 && !slices.ContainsFunc(helps, func(m episode.Move) bool { return !slices.Contains(targets, m.Body) })
}
