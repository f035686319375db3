package check

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/python"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

// A call of a Python tool costs a thousand times what a Go one does, so most seeds are only built.
const (
	// PythonCount is the default number of seeds for a Python component.
	PythonCount = 100
	// pythonFirstSeeds is how many of the first seeds are played whole.
	pythonFirstSeeds = 1
	// pythonKinds is the most tasks that are played for the kinds of action stage that those lack.
	pythonKinds = 12
	// Once a component has had pythonKindCalls calls, the searches of those tasks get only pythonShortSearch each.
	pythonKindCalls   = 4000
	pythonShortSearch = 150
	// More seeds are then played whole while the component has had fewer calls than pythonCalls, up to pythonSeeds in all.
	pythonCalls = 1500
	pythonSeeds = 6
	// pythonPresetSeeds takes the place of pythonSeeds for a preset, whose tasks differ less.
	pythonPresetSeeds = 3
	// While a finding is shrunk each search gets pythonShrinkSearch calls, and all of them pythonShrinkCalls.
	pythonShrinkSearch = 300
	pythonShrinkCalls  = 900
	// pythonSearchCalls is how many calls one search for a way may make.
	pythonSearchCalls = 2500
)

func (r *runner) isPython() bool { return r.offers&analysis.Python != 0 }

// pythonDepth is depthOf for a Python component.
func (r *runner) pythonDepth(task int) depth {
	if r.settings.Thorough || task < pythonFirstSeeds {
		return deep
	}
	return unplayed
}

// playOptions says how a seed is played. Until Finish each has searches of its own, so that no result depends on which worker had which seed.
func (r *runner) playOptions(skip []int) playthrough.Options {
	o := playthrough.Options{SearchCalls: r.settings.searchCalls(), Skip: skip, Ways: r.ways}
	if r.isPython() {
		o.SearchCalls = o.SearchCalls / searchCalls * pythonSearchCalls
	}
	if r.isPython() && o.Ways == nil {
		o.Ways = r.newWays()
	}
	return o
}

func (r *runner) newWays() *playthrough.Ways {
	provider, _, _ := strings.Cut(r.component.Name(), ".")
	return &playthrough.Ways{Given: r.settings.Solutions[provider]}
}

// playMoreSeeds is lookAtRareStages for a Python component: it plays a task for each kind of action stage that has not had one, and then
// as many more as are cheap.
func (r *runner) playMoreSeeds(tally *Tally) map[int]bool {
	r.ways = r.newWays()
	if tally.Moved == nil {
		tally.Moved = map[string]bool{}
	}
	r.replayed = tally.Moved
	more := map[int]bool{}
	if r.settings.Thorough || tally.Unbuilt == tally.Seeds {
		return more
	}
	reached := maps.Clone(tally.Reached)
	played := 0
	for _, kind := range slices.Sorted(maps.Keys(reached)) {
		task := reached[kind][0]
		if played == pythonKinds || tally.Entered[kind] {
			continue
		}
		c := r.cutTo(kind, task)
		if len(c.Draws) == 0 && (more[task] || task < pythonFirstSeeds) {
			continue // it would go as it did before
		}
		if r.callsSoFar(tally) > pythonKindCalls {
			r.ways.Most = pythonShortSearch
		}
		played++
		more[task] = more[task] || len(c.Draws) == 0
		r.lookCloser(c, tally)
	}
	r.ways.Most = 0
	most := pythonSeeds
	if r.component.Preset != nil {
		most = pythonPresetSeeds
	}
	for task := pythonFirstSeeds; task < tally.Seeds && tally.Deep < most && r.callsSoFar(tally) < pythonCalls; task++ {
		if !more[task] {
			more[task] = true
			r.lookCloser(r.caseOf(task), tally)
		}
	}
	return more
}

// buildMoreSeeds builds further tasks and does nothing else with them, since that is cheap and a builder may fail on one seed in fifty.
// It adds to the tally the failures that are new, and returns how many tasks it has built.
func (r *runner) buildMoreSeeds(tally *Tally) int {
	if !r.isPython() || tally.Unbuilt == tally.Seeds || tally.Seeds != PythonCount {
		return 0
	}
	var more Tally
	for task := tally.Seeds; task < DefaultCount; task++ {
		batch.Alive()
		if _, _, err := r.build(r.caseOf(task), nil); err != nil {
			more.merge(&Tally{Sightings: r.inspect(r.caseOf(task), unplayed, nil).tallied().Sightings})
		}
	}
	for _, s := range more.Sightings {
		if !slices.ContainsFunc(tally.Sightings, func(known Sighting) bool { return known.Cause == s.Cause }) {
			tally.Sightings = append(tally.Sightings, s)
		}
	}
	return DefaultCount - tally.Seeds
}

// cutTo returns a seed's Case with only the requests that it takes to have a kind of stage, so that no search for another stands in the way.
func (r *runner) cutTo(kind string, task int) play.Case {
	c := r.caseOf(task)
	game, _, err := r.build(c, nil)
	if err != nil || game.Chain == nil {
		return c
	}
	sampler, err := requests.New(*r.component.Definition, c.Sampling())
	if err != nil {
		return c
	}
	draws := sampler.Shrink(task, game.Chain.Draws, func(chain *requests.Chain, err error) bool {
		batch.Alive()
		return err == nil && slices.ContainsFunc(chain.Task.Stages, func(s scenario.Stage) bool { return playthrough.PythonKind(&s) == kind })
	})
	if len(draws) < len(game.Chain.Draws) {
		c.Draws = draws
	}
	return c
}

// notePythonKinds records the kinds of action stage that a seed has, and those that its playthrough has entered.
func (s *seed) notePythonKinds() {
	s.tally.Reached = map[string][]int{}
	s.tally.Entered = map[string]bool{}
	s.tally.Moved = map[string]bool{}
	for _, stage := range s.run.Stages {
		kind := playthrough.PythonKind(stage.Stage)
		if !stage.IsText() {
			s.tally.Reached[kind] = []int{s.c.Task}
		}
		if stage.Entry != nil {
			s.tally.Entered[kind] = true
		}
		for _, step := range stage.Steps {
			if stage.Passed && step.Last().Moved {
				s.tally.Moved[step.Action.Calls[0].Tool] = true
			}
		}
	}
}

// needsPlay reports whether a selected rule has any use for a playthrough. Shrinking selects one rule, and a Python search is costly.
func (r *runner) needsPlay() bool {
	return !r.isPython() || slices.ContainsFunc(allRules, func(rule *analysis.Rule) bool {
		return r.selected[rule] && (rule.Needs&analysis.World != 0 || rule.Needs == 0 && !rule.Check.Robust || analysis.MetByAny(rule))
	})
}

// narrowFor returns the runner that shrinks a sighting, and its first look at the Case.
// Most exceptions in Python tools are met by the lint check alone, which spares the others' plays.
func (r *runner) narrowFor(s Sighting, c play.Case, d depth) (*runner, *seed) {
	if r.isPython() && analysis.MetByAny(s.rule()) {
		lint := r.selecting(analysis.Lint.Name)
		if first := lint.inspect(c, d, nil); first.find(s.Cause) != nil {
			return lint, first
		}
	}
	narrow := r.only(s.rule())
	return narrow, narrow.inspect(c, d, nil)
}

// limitShrinking keeps the searches of smaller Python cases short. It returns whether another may be tried, and what lifts the limit.
func (r *runner) limitShrinking() (mayRetry func() bool, done func()) {
	if !r.isPython() || r.ways == nil {
		return func() bool { return true }, func() {}
	}
	before := r.ways.Tried
	r.ways.Most = pythonShrinkSearch
	return func() bool { return r.ways.Tried-before < pythonShrinkCalls }, func() { r.ways.Most = 0 }
}

// callsSoFar estimates the calls that a component has had, from its searches and the plays of its costly rules.
func (r *runner) callsSoFar(tally *Tally) int {
	calls := r.ways.Tried
	for name, plays := range tally.Plays {
		if ruleNamed(name).Deep {
			calls += plays
		}
	}
	return calls
}

// Related is a line that has a part in a finding.
type Related struct {
	Role string `json:"role"` // "stage" for the line that makes it, and "words" for its instruction
	File string `json:"file"`
	Line int    `json:"line"`
}

// madeAt returns the line that makes a finding's Python stage, if that is not the finding's own.
func (f *Finding) madeAt() Related {
	if len(f.Related) > 0 && f.Related[0].Role == "stage" {
		return f.Related[0]
	}
	return Related{}
}

// relatedLines returns where a Python stage is made and where its words are written, apart from the finding's own line.
func relatedLines(s *playthrough.Stage, file string, line int) []Related {
	made := Related{Role: "stage"}
	made.File, made.Line = s.Source()
	words := Related{Role: "words"}
	words.File, words.Line = python.WordsAt(s.Speaker().Stage)
	return slices.DeleteFunc([]Related{made, words}, func(r Related) bool { return r.File == "" || r.File == file && r.Line == line })
}

// goWords are the parts of a message that speak of Go's API.
var goWords = regexp.MustCompile(`; if the words mean something else, state that in the stage's Intent\..*$`)

// inPythonTerms returns a message without advice that a Python author cannot follow, and with exceptions called by their name.
func inPythonTerms(message string) string {
	if rest, ok := strings.CutPrefix(message, "panic"); ok {
		message = "exception" + rest
	}
	return goWords.ReplaceAllString(message, "")
}
