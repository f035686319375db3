package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

// Two seeds can only have shown the same early on, so the comparison keeps the first stages of the first seeds.
const (
	openingSeeds  = 300
	openingStages = 4
	// openingTries is how many pairs of seeds are played against each other, unless one has shown something.
	openingTries = 40
)

var sameWords = &analysis.Rule{Check: wording, ID: "same-words", Severity: analysis.ErrorUnlessGuessed, Needs: played, Family: analysis.Meaning,
	Doc: "Two seeds show the agent the same, and what wins one loses the other.", Idle: "no stage was passed"}

var sameWordsAnalyzer = &analysis.Analyzer{Name: "same-words", Rules: []*analysis.Rule{sameWords}, MostNotes: openingSeeds * openingStages,
	Run: noteOpenings, Finish: compareOpenings}

// opening is a stage as the agent meets it, and what the way does then.
type opening struct {
	Shown uint64 `json:"shown"`
	Steps uint64 `json:"steps"`
	Stage int    `json:"stage"`
	// Task is only there to keep the notes of two seeds apart, so that the seeds can be counted.
	Task int `json:"task"`
}

func noteOpenings(p *analysis.Pass) {
	if p.Case.Task >= openingSeeds {
		return
	}
	shown := stream.Hash(0).Text(fmt.Sprint(p.Task.Env.Memory))
	for _, s := range p.Entered[:min(len(p.Entered), openingStages)] {
		if !s.Passed {
			break
		}
		p.Tried(sameWords, 1)
		shown = hashSight(shown.Text(s.Instruction), s, false)
		o := opening{Shown: uint64(shown), Stage: s.Index, Task: p.Case.Task}
		for _, step := range s.Steps {
			o.Steps = uint64(hashStep(stream.Hash(o.Steps), step))
			shown = hashReplies(hashStep(shown, step), step.Transition)
		}
		p.Note(o)
	}
}

// hashSight mixes in the attributes, the tools, and what the sensors that the stage allows would say on entry.
// Those that take arguments cost more, and are asked only if all is set.
func hashSight(h stream.Hash, s *playthrough.Stage, all bool) stream.Hash {
	h = h.Text(strings.Join(listed(s.Entry.View()), ","))
	allowed := func(tool *scenario.Tool) bool {
		plain := !slices.ContainsFunc(tool.Params, func(p scenario.Param) bool { return !p.Optional })
		return tool.Senses && (all || plain) && (!s.IsText() || slices.Contains(s.Lookups, tool.Name))
	}
	for i := range s.Run.Task.Env.Tools {
		h = h.Text(s.Run.Task.Env.Tools[i].Description)
	}
	for _, call := range explore.Candidates(s.Entry, explore.Choice{Tools: allowed}).List {
		if turn, err := s.Entry.Unjudged().Do(stepOf(call)); err == nil {
			h = hashReplies(h, turn)
		}
	}
	return h
}

func compareOpenings(summary *analysis.Summary) {
	firsts := map[uint64]opening{}
	tries := openingTries
	for _, o := range analysis.Notes[opening](summary) {
		first, seen := firsts[o.Shown]
		if !seen {
			firsts[o.Shown] = o
		}
		if !seen || first.Steps == o.Steps || tries <= 0 && len(summary.Diagnostics) == 0 {
			continue
		}
		tries--
		a, b := summary.Replay(first.Task), summary.Replay(o.Task)
		if a != nil && b != nil && a.Stages[first.Stage].Passed && b.Stages[o.Stage].Passed {
			playAgainst(summary, a.Stages[first.Stage], b.Stages[o.Stage])
		}
	}
}

// playAgainst takes the steps that won stage a in stage b, which looks the same.
func playAgainst(summary *analysis.Summary, a, b *playthrough.Stage) {
	if hashSight(0, a, true) != hashSight(0, b, true) {
		return
	}
	e := b.Entry.Alone()
	for n, won := range a.Steps {
		turn, err := e.Do(won.Action)
		if err != nil || hashReplies(0, turn) != hashReplies(0, won.Transition) || turn.Last().Reward > 0 {
			return // it wins here too, or the agent has learnt that the seeds differ
		}
		if won.Last().Reward > 0 {
			// Where the two ways differ in length, the agent may be meant to try until it succeeds.
			summary.Report(analysis.Diagnostic{Rule: sameWords, Stage: b, Seeds: 1, Script: analysis.Playing(b, actions(a.Steps[:n+1])...),
				Guess: len(b.Steps) != len(a.Steps),
				Message: fmt.Sprintf("tasks %d and %d show the agent the same, yet %s passes only the first: nothing tells it which goal was drawn",
					a.Run.Game.Case.Task, b.Run.Game.Case.Task, won.Action)})
			return
		}
	}
}
