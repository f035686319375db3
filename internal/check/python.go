package check

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
)

// A call of a Python tool costs a thousand times what a Go one does, so most seeds are only built.
const (
	// PythonCount is the default number of seeds for a Python component.
	PythonCount = 100
	// pythonFirstSeeds is how many of the first seeds are played.
	pythonFirstSeeds = 1
	// pythonKindSeeds is the most seeds that are played for the kinds of stage that those lack.
	pythonKindSeeds = 5
	// More seeds are then played while the component has had fewer calls than pythonCalls, up to pythonSeeds in all.
	pythonCalls = 2500
	pythonSeeds = 8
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

// playMoreSeeds is lookAtRareStages for a Python component: it plays a seed for each kind of stage that has not had one, and then
// as many more as are cheap.
func (r *runner) playMoreSeeds(tally *Tally) map[int]bool {
	r.ways = r.newWays()
	more := map[int]bool{}
	if r.settings.Thorough {
		return more
	}
	reached := maps.Clone(tally.Reached)
	isPlayed := func(task int) bool { return more[task] || task < pythonFirstSeeds }
	for _, kind := range slices.Sorted(maps.Keys(reached)) {
		if tasks := reached[kind]; len(more) < pythonKindSeeds && !slices.ContainsFunc(tasks, isPlayed) && !r.ways.Met[kind] {
			more[tasks[0]] = true
			r.lookCloser(tasks[0], tally)
		}
	}
	for task := 0; task < tally.Seeds && len(more)+pythonFirstSeeds < pythonSeeds && r.callsSoFar(tally) < pythonCalls; task++ {
		if !isPlayed(task) {
			more[task] = true
			r.lookCloser(task, tally)
		}
	}
	return more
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

// goWords are the parts of a message that speak of Go's API.
var goWords = regexp.MustCompile(`; if the words mean something else, state that in the stage's Intent\..*$`)

// inPythonTerms returns a message without advice that a Python author cannot follow, and with exceptions called by their name.
func inPythonTerms(message string) string {
	if rest, ok := strings.CutPrefix(message, "panic"); ok {
		message = "exception" + rest
	}
	return goWords.ReplaceAllString(message, "")
}
