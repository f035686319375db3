package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

const (
	// patience is how many more calls are spent on finding a way whose calls all succeed, once one is known that has a failed call.
	patience = 500
	// mostQuoted is how many refusals a result quotes.
	mostQuoted = 3
	// often is how many times a call must have run and failed for a result to say that it always does.
	often = 3
)

// run is one search of one stage from one state. It can go on after a win, to find another way.
type run struct {
	ctx      context.Context
	clues    episode.Clues
	root     *node
	guesses  *guesses
	learnt   *learnt
	frontier frontier
	likely   [][]scenario.Call // the ways of like stages that are still to be tried

	tried     int
	given     map[string]bool // the ways that it has returned
	crashes   []Crash
	refusals  []refusal
	failures  []*failure
	succeeded map[string]bool // by the text of the call
}

// refusal is a call that went wrong, and how far it was from what the stage names.
type refusal struct {
	outcome  scenario.Outcome
	distance float64
}

// failure is a call that has run and failed, and how often.
type failure struct {
	first   *node
	message string
	times   int
}

func (s *Searcher) newRun(ctx context.Context, e *episode.Episode) (*run, error) {
	clues, err := e.Surveyor().Clues()
	if err != nil {
		return nil, err
	}
	root, err := newNode(e.Alone(), nil, nil)
	if err != nil {
		return nil, err
	}
	r := &run{ctx: ctx, clues: clues, root: root, learnt: s.learnt, given: map[string]bool{}, succeeded: map[string]bool{}}
	r.learnt.begin(e.View().Attributes)
	r.guesses = newGuesses(e, clues, root.survey)
	r.likely = s.likelyWays(e.Stage().Name, clues)
	for _, l := range leadsOf(r) {
		r.push(&visit{node: root, lead: l})
	}
	return r, nil
}

// next returns a way that the run has not returned before. The budget counts all the calls of the run.
func (r *run) next(budget int) (Result, error) {
	var flawed *node
	stop := OutOfBudget
	for r.tried < budget {
		win, more, err := r.step()
		if err != nil {
			return Result{}, err
		}
		if !more {
			stop = OutOfGuesses
			break
		}
		if win == nil {
			continue
		}
		win, err = r.shorten(win)
		switch {
		case err != nil:
			return Result{}, err
		case r.given[textOf(win.path)]:
		case !win.failed:
			return r.result(Won, win), nil
		case flawed == nil:
			flawed = win
			budget = min(budget, r.tried+patience)
		}
	}
	if flawed != nil {
		return r.result(Won, flawed), nil
	}
	return r.result(stop, nil), nil
}

// step tries the way of a like stage, or else the most promising call. It returns the win that this leads to, if any.
func (r *run) step() (win *node, more bool, err error) {
	if len(r.likely) > 0 {
		win, err = r.walk(r.likely[0])
		r.likely = r.likely[1:]
		return win, true, err
	}
	from, g, cost := r.pop()
	if from == nil {
		return nil, false, nil
	}
	_, known := from.node.edges[g.text]
	made, err := r.try(from.node, g.call)
	if err == nil && !known {
		from.group.spent++
		err = r.learn(from.node, g, made)
	}
	if err != nil {
		return nil, false, err
	}
	if !made.outcome.OK && made.to == nil {
		r.noteRefusal(made.outcome, from.lead.distance(g)+float64(len(from.node.path))/100)
	}
	if made.to == nil {
		return nil, true, nil
	}
	if made.outcome.OK {
		r.succeeded[g.text] = true
	} else if !known && g.isDocumented() {
		r.noteFailure(from.node, made)
	}
	if made.to.won() {
		return made.to, true, nil
	}
	r.push(from.follow(g, made, cost, from.lead.progress(r.root.survey, made.to.survey)))
	return nil, true, nil
}

// noteRefusal keeps the most telling refusal of each tool. One by an injected error tells more than any other.
func (r *run) noteRefusal(o scenario.Outcome, distance float64) {
	if len(o.Call.Args) == 0 || !mentionsAny(o.Message, o.Call) {
		distance += unrelated
	}
	if o.Fault != "" {
		distance -= unrelated
	}
	// The very call that the user asks for tells most, even if the tool says that it does not know the name.
	if r.guesses.isAskedFor(o.Call) {
		distance -= unrelated
	} else if r.learnt.isUnknownName(o) {
		distance += unrelated / 2
	}
	i := slices.IndexFunc(r.refusals, func(known refusal) bool { return known.outcome.Call.Tool == o.Call.Tool })
	if i < 0 {
		r.refusals = append(r.refusals, refusal{o, distance})
	} else if distance < r.refusals[i].distance {
		r.refusals[i] = refusal{o, distance}
	}
}

func (r *run) noteFailure(from *node, made *edge) {
	if from.failed {
		return
	}
	text := made.to.path[len(from.path)].String()
	i := slices.IndexFunc(r.failures, func(f *failure) bool { return f.call().String() == text })
	if i < 0 {
		r.failures = append(r.failures, &failure{first: made.to, message: made.outcome.Message, times: 1})
	} else {
		r.failures[i].times++
	}
}

func (f *failure) call() scenario.Call { return f.first.path[len(f.first.path)-1] }

func (r *run) result(stop Stop, win *node) Result {
	result := Result{Stop: stop, Tried: r.tried, Crashes: slices.Clone(r.crashes), Clues: r.clues}
	if win != nil {
		result.Way = win.path
		r.given[textOf(win.path)] = true
		return result
	}
	for _, f := range r.failures {
		if f.times >= often && !r.succeeded[f.call().String()] && result.Failing == nil {
			result.Failing = f.first.path
			result.Failure = f.message
		}
	}
	slices.SortStableFunc(r.refusals, func(a, b refusal) int { return cmp.Compare(a.distance, b.distance) })
	for _, each := range r.refusals[:min(len(r.refusals), mostQuoted)] {
		if each.distance < r.refusals[0].distance+1 {
			result.Refusals = append(result.Refusals, each.outcome)
		}
	}
	return result
}

func textOf(calls []scenario.Call) string {
	var lines []string
	for _, call := range calls {
		lines = append(lines, call.String())
	}
	return strings.Join(lines, "\n")
}
