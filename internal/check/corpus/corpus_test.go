package corpus_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/check/corpus"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

func start(t *testing.T, provider scenario.Provider, seed int64) *episode.Episode {
	t.Helper()
	if err := provider.Validate(); err != nil {
		t.Fatal(err)
	}
	component := play.Components(provider)[0]
	c := play.NewCase(component.Name())
	c.Seed = seed
	c.Answers = true
	game, err := component.Open(c)
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	e, _, err := game.Start(0)
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	return e
}

func TestEveryKindHasTwoCases(t *testing.T) {
	kinds := map[string]int{}
	seen := map[string]bool{}
	for _, c := range corpus.All() {
		if seen[c.Name] {
			t.Errorf("two cases are called %s", c.Name)
		}
		seen[c.Name] = true
		kinds[c.Kind]++
	}
	if len(seen) != 70 || kinds[""] != 30 {
		t.Errorf("there are %d cases, %d of them odd; want 70 and 30", len(seen), kinds[""])
	}
	for _, kind := range strings.Fields(`stated-order unstated-order loose-bound unread-request hidden-demand never-varies undone-progress unguarded
		shortcut punished-choice false-words hidden-reset bad-answer rule-drift wrong-referent corrupt-instruction`) {
		if kinds[kind] < 2 {
			t.Errorf("%s has %d cases", kind, kinds[kind])
		}
	}
}

func TestSoundOnesAreSolved(t *testing.T) {
	for _, c := range slices.Concat(corpus.All(), corpus.Bare(), corpus.Varied(), corpus.Built()) {
		t.Run(c.Name, func(t *testing.T) {
			for seed := range int64(12) {
				e := start(t, c.Provider(false), seed)
				if !e.Stage().IsText() {
					reward, _, err := e.Judge()
					if err != nil || reward != 0 {
						t.Fatalf("seed %d starts with the reward %d: %v", seed, reward, err)
					}
				}
				err := play.Solve(e, nil)
				var unsolved *play.Unsolved
				if errors.As(err, &unsolved) && unsolved.NoSolution {
					if !winnable(t, e, 4) {
						t.Fatalf("seed %d cannot be won in four calls", seed)
					}
				} else if err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
		})
	}
}

func TestBrokenOnesDifferFromTheirTwins(t *testing.T) {
	for _, c := range corpus.All() {
		if c.Kind == "" {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			for seed := range int64(60) {
				broken := start(t, c.Provider(true), seed)
				sound := start(t, c.Provider(false), seed)
				if script(broken) != script(sound) || flawedStart(broken) != flawedStart(sound) || diverge(t, broken, sound, 3) {
					return
				}
			}
			t.Error("the twins say the same and play alike")
		})
	}
}

// script is all that the user says in a task, with the kind of answer that each stage wants.
func script(e *episode.Episode) string {
	var text strings.Builder
	for _, stage := range e.Task.Stages {
		fmt.Fprintln(&text, stage.Instruction, stage.Answer.Kind, stage.Answer.Want)
	}
	return text.String()
}

// flawedStart reports whether two bodies overlap, or the first stage is won already.
func flawedStart(e *episode.Episode) bool {
	for range e.View().World.Overlaps(0.005) {
		return true
	}
	reward, _, _ := e.Judge()
	return reward == 1
}

// diverge reports whether some play of so many steps goes differently in the two episodes.
func diverge(t *testing.T, a, b *episode.Episode, depth int) bool {
	if a.Index() != b.Index() || a.End() != b.End() || contents(a) != contents(b) {
		return true
	}
	if depth == 0 || a.Over() {
		return false
	}
	for _, step := range steps(a) {
		nextA := after(t, a, step)
		nextB := after(t, b, step)
		if replies(nextA.turn) != replies(nextB.turn) || diverge(t, nextA.Episode, nextB.Episode, depth-1) {
			return true
		}
	}
	return false
}

// contents says what lies in each place.
func contents(e *episode.Episode) string {
	var text strings.Builder
	for _, place := range e.Attributes()["places"] {
		fmt.Fprintln(&text, e.View().World.Contents(place))
	}
	return text.String()
}

func winnable(t *testing.T, e *episode.Episode, depth int) bool {
	if depth == 0 || e.Over() {
		return e.Finished()
	}
	return slices.ContainsFunc(steps(e), func(step scenario.Step) bool { return winnable(t, after(t, e, step).Episode, depth-1) })
}

// played is an episode with the step that led to it.
type played struct {
	*episode.Episode
	turn episode.Transition
}

func after(t *testing.T, e *episode.Episode, step scenario.Step) played {
	t.Helper()
	next := e.Clone()
	turn, err := next.Do(step)
	if err != nil {
		t.Fatal(err)
	}
	return played{Episode: next, turn: turn}
}

// replies says which calls of a step succeeded, and what the sensors reported.
func replies(turn episode.Transition) string {
	var text strings.Builder
	for _, reply := range turn.Replies {
		fmt.Fprintln(&text, reply.OK)
		if reply.Call.Tool == "survey" || reply.Call.Tool == "readout" {
			fmt.Fprintln(&text, reply.Message)
		}
	}
	return text.String()
}

// steps lists what an agent might try next: the hint, reading out the staff list, and every likely call.
func steps(e *episode.Episode) []scenario.Step {
	var list []scenario.Step
	hint, ok, _ := e.Hint()
	if ok {
		list = append(list, hint)
	}
	if e.Stage().IsText() {
		return append(list, scenario.Step{Say: "It is " + strings.Join(e.Attributes()["staff"], " and ")})
	}
	for _, tool := range e.Task.Env.Tools {
		for _, args := range arguments(e, tool.Params) {
			for _, robot := range e.Robots() {
				list = append(list, scenario.Step{Calls: []scenario.Call{{Robot: robot, Tool: tool.Name, Args: args}}})
			}
		}
	}
	return list
}

// arguments returns every combination of the parameters' likely values.
func arguments(e *episode.Episode, params scenario.Params) []scenario.Args {
	if len(params) == 0 {
		return []scenario.Args{nil}
	}
	var list []scenario.Args
	for _, value := range values(e, params[0]) {
		for _, rest := range arguments(e, params[1:]) {
			list = append(list, append(scenario.Args{{Name: params[0].Name, Value: value}}, rest...))
		}
	}
	return list
}

// values returns JSON values for a parameter: a spread of numbers, pairs of names for a list, or else single names.
func values(e *episode.Episode, param scenario.Param) []any {
	var list []any
	if param.Type == "int" {
		for n := 0; n <= 250; n += 25 {
			list = append(list, json.Number(strconv.Itoa(n)))
		}
		return list
	}
	for _, name := range e.Values(param) {
		if param.Type != "list" {
			list = append(list, name)
			continue
		}
		for _, other := range e.Values(param) {
			list = append(list, []any{name, other})
		}
	}
	return list
}
