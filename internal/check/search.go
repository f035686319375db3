package check

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

const (
	// searchSteps is how many calls one search may try; with --thorough, ten times as many.
	searchSteps = 2000
	// searchGrain is how near two placements must be to count as one state, in metres.
	searchGrain = 0.15
	mostCalls   = 500
)

func (t *trial) searchBudget() int {
	if t.settings.Thorough {
		return 10 * searchSteps
	}
	return searchSteps
}

// searched is the end of a search. With neither a way nor a reason for giving up, there is no way.
type searched struct {
	way     []scenario.Step
	partial bool // a shorter way may lie in what could not be tried
	gaveUp  string
	last    scenario.Step // the call being tried, if the author's code failed
}

// search looks, breadth first, for the fewest calls that meet the present stage's goals within its budget.
func search(from *episode.Episode, budget int) (result searched, err error) {
	type node struct {
		e   *episode.Episode
		way []scenario.Step
	}
	var guesses []any
	for _, g := range from.Stage().Goals {
		for _, name := range slices.Concat(g.Subjects, g.Places) {
			if !slices.Contains(guesses, any(name)) {
				guesses = append(guesses, name)
			}
		}
	}
	queue, seen := []node{{e: from.Alone()}}, map[uint64]bool{from.Key(searchGrain): true}
	for left := budget; len(queue) > 0; queue = queue[1:] {
		batch.Alive()
		calls, open := candidates(queue[0].e, func(tool *scenario.Tool) bool { return !tool.Senses }, guesses...)
		if open != "" {
			result.gaveUp = open
		}
		for _, c := range calls {
			if left--; left < 0 {
				return searched{gaveUp: fmt.Sprintf("its budget of %d calls is spent", budget)}, nil
			}
			e, step := queue[0].e.Clone(), scenario.Step{Calls: []scenario.Call{c}}
			way := append(slices.Clip(queue[0].way), step)
			turn, err := e.Do(step)
			// A call that met a passing fault is made again.
			for err == nil && !e.Over() && turn.Replies[0].Retry {
				way = append(way, step)
				turn, err = e.Do(step)
			}
			if err != nil {
				return searched{last: step}, err
			}
			if turn.Last().Reward == 1 {
				return searched{way: way, partial: result.gaveUp != ""}, nil
			}
			if key := e.Key(searchGrain); !e.Over() && !turn.Replies[0].Refused && !seen[key] {
				seen[key], queue = true, append(queue, node{e, way})
			}
		}
	}
	return result, nil
}

// candidates returns the calls of the chosen tools that their arguments' domains allow. open says what was left out, if anything was.
// A name with no domain takes the guesses.
func candidates(e *episode.Episode, chosen func(*scenario.Tool) bool, guesses ...any) (calls []scenario.Call, open string) {
	v, robots := e.View(), e.Robots()
	if len(robots) == 1 {
		robots = []string{""}
	}
	for i := range e.Task.Env.Tools {
		tool := &e.Task.Env.Tools[i]
		if !chosen(tool) {
			continue
		}
		lists := []scenario.Args{nil}
		for _, p := range tool.Params {
			values := domain(p, v)
			if len(values) == 0 && len(p.From) == 0 || p.Type == "list" || p.Type == "dict" {
				open = fmt.Sprintf("%s(%s) has an open domain", tool.Name, p.Name)
				if p.Type == "str" {
					values = guesses
				}
			}
			var longer []scenario.Args
			if p.Optional {
				longer = slices.Clone(lists)
			}
			for _, args := range lists {
				for _, value := range values {
					longer = append(longer, append(slices.Clip(args), scenario.Arg{Name: p.Name, Value: value}))
				}
			}
			if lists = longer; len(lists) > mostCalls {
				lists, open = lists[:mostCalls], tool.Name+" has too many choices of arguments"
			}
		}
		for _, robot := range robots {
			for _, args := range lists {
				calls = append(calls, scenario.Call{Robot: robot, Tool: tool.Name, Args: args})
			}
		}
	}
	return calls, open
}

// domain returns a parameter's likely values, as JSON values.
func domain(p scenario.Param, v scenario.View) (values []any) {
	for _, text := range p.Values(v) {
		switch p.Type {
		case "str":
			values = append(values, text)
		case "bool":
			values = append(values, text == "true")
		case "int", "float":
			values = append(values, json.Number(text))
		case "list":
			values = append(values, []any{text})
		}
	}
	return values
}
