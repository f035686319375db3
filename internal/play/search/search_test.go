package search_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/search"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// pantry is a backend with no solutions. A robot takes things and puts them down, and cannot take them from the bin again.
type pantry struct {
	wants    [][]episode.Move // for each stage, the moves of which one wins it
	stuck    string           // a body that an injected error blocks
	notebook *sync.Map
	calls    *int

	stage  int
	places map[string]string
}

var places = []string{"shelf", "bin", "table"}

const hand = episode.InHand + "arm"

func (p *pantry) Clone() episode.Backend {
	c := *p
	c.places = maps.Clone(p.places)
	return &c
}

func (p *pantry) Enter(stage int, _ bool) error {
	p.stage = stage
	return nil
}

func (p *pantry) Round(batch episode.Batch) (episode.Ran, error) {
	*p.calls++
	attempt := batch.Calls[0]
	name, _ := attempt.Call.Args[0].Value.(string)
	held := ""
	for body, place := range p.places {
		if place == hand {
			held = body
		}
	}
	takes := attempt.Call.Tool == "take"
	switch {
	case takes && name == "bin":
		return episode.Ran{}, &source.Panic{Kind: "exception", Value: "KeyError: 'bin'", File: "tools.py", Line: 7}
	case takes && p.places[name] == "" || !takes && !slices.Contains(places, name):
		attempt.Refuse(fmt.Errorf("there is no %s", name))
	case takes == (held != ""):
		attempt.Refuse(errors.New("not with the hand as it is"))
	case takes && p.places[name] == "bin":
		attempt.Refuse(fmt.Errorf("%s is thrown away", name))
	case takes && name == p.stuck:
		attempt.Fault = "stuck"
		attempt.Message = name + " is stuck"
	case takes:
		p.places[name] = hand
		attempt.OK = true
	default:
		p.places[held] = name
		attempt.OK = true
	}
	if !attempt.OK {
		return episode.Ran{}, nil
	}
	return episode.Ran{Started: 1}, nil
}

func (p *pantry) ShortfallOf(stage int) (int, error) {
	if slices.ContainsFunc(p.wants[stage], func(m episode.Move) bool { return p.places[m.Body] == m.To }) {
		return 0, nil
	}
	return 1, nil
}

func (p *pantry) Judge() (int, []episode.GoalStatus, error) {
	short, err := p.ShortfallOf(p.stage)
	return 1 - short, nil, err
}

func (p *pantry) Survey() (episode.Survey, error) {
	short, err := p.ShortfallOf(p.stage)
	return episode.Survey{Places: p.places, Exact: p.Key(0), Shortfall: short}, err
}

func (p *pantry) Clues() (episode.Clues, error) {
	return episode.Clues{Things: append(slices.Sorted(maps.Keys(p.places)), places...), Helps: p.wants[p.stage]}, nil
}

func (p *pantry) Key(float64) uint64            { return uint64(stream.Hash(0).Text(fmt.Sprint(p.places))) }
func (p *pantry) View() scenario.View           { return scenario.View{} }
func (p *pantry) Faults() []episode.ActiveFault { return nil }
func (p *pantry) Settle() (bool, error)         { return false, nil }
func (p *pantry) Picture() (frame.Frame, error) { return frame.Frame{}, nil }
func (p *pantry) Rehearse() episode.Backend     { return p.Clone() }
func (p *pantry) Notebook() *sync.Map           { return p.notebook }

// start returns an episode with a stage for each list of moves, and the count of the calls that it and its clones have made.
func start(t *testing.T, stuck string, wants ...[]episode.Move) (*episode.Episode, *int) {
	t.Helper()
	task := &scenario.Task{}
	task.Env.Scene.Robots = []sim.Robot{{Name: "arm"}}
	for _, name := range []string{"take", "put"} {
		signature := scenario.Signature{Name: name, Params: []scenario.Param{{Name: "name", Type: "str"}}}
		task.Env.Tools = append(task.Env.Tools, scenario.Tool{Signature: signature})
	}
	for range wants {
		task.Stages = append(task.Stages, scenario.Stage{Name: "Tidy", Goals: []scenario.Goal{{}}, TargetCalls: 2, MaxCalls: 3})
	}
	p := &pantry{wants: wants, stuck: stuck, notebook: new(sync.Map), calls: new(int),
		places: map[string]string{"jam": "table", "oil": "table", "tea": "table"}}
	e, _, err := episode.New(task, episode.Config{NewBackend: func(episode.Config) (episode.Backend, error) { return p, nil }})
	if err != nil {
		t.Fatal(err)
	}
	return e, p.calls
}

func moves(pairs ...string) []episode.Move {
	var all []episode.Move
	for pair := range slices.Chunk(pairs, 2) {
		all = append(all, episode.Move{Body: pair[0], To: pair[1]})
	}
	return all
}

func solve(t *testing.T, e *episode.Episode) string {
	t.Helper()
	var names []string
	err := play.Solve(e, func(turn episode.Transition) { names = append(names, fmt.Sprint(turn.Action.Calls[0].Args[0].Value)) })
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(names, " ")
}

func TestItLooksPastAWayThatBlocksTheNextStage(t *testing.T) {
	e, _ := start(t, "", moves("jam", "bin", "oil", "bin"), moves("jam", "shelf"))
	if got := solve(t, e); got != "oil bin jam shelf" {
		t.Errorf("it plays %q", got)
	}
}

func TestItGoesRoundAnInjectedError(t *testing.T) {
	e, _ := start(t, "jam", moves("jam", "shelf", "tea", "shelf"))
	if got := solve(t, e); got != "tea shelf" {
		t.Errorf("it plays %q", got)
	}
}

func TestItSearchesOnceForAWay(t *testing.T) {
	e, calls := start(t, "", moves("tea", "shelf"))
	if _, err := play.Next(e); err != nil {
		t.Fatal(err)
	}
	before := *calls
	solve(t, e)
	if made := *calls - before; made != 2 {
		t.Errorf("a known way of 2 calls took %d", made)
	}
}

func TestAGivenWayIsTriedFirstWithThisStagesNames(t *testing.T) {
	e, _ := start(t, "", moves("tea", "shelf"))
	call := func(tool, name string) scenario.Call {
		return scenario.Call{Tool: tool, Args: scenario.Args{{Name: "name", Value: name}}}
	}
	search.For(e).Teach([]search.Precedent{{Stage: "Tidy", Clues: episode.Clues{Helps: moves("jam", "bin")},
		Way: []scenario.Call{call("take", "jam"), call("put", "bin")}}})
	result, err := search.For(e).Find(t.Context(), e, 3)
	if err != nil || fmt.Sprint(result.Way) != `[take(name="tea") put(name="shelf")]` {
		t.Errorf("it finds %v, %v", result.Way, err)
	}
}

func TestItSaysWhyItFoundNoWay(t *testing.T) {
	e, _ := start(t, "jam", moves("jam", "shelf"))
	short, err := search.For(e).Find(t.Context(), e, 4)
	if err != nil || short.Stop != search.OutOfBudget {
		t.Errorf("with 4 calls it ends on %v, %v", short.Stop, err)
	}
	_, err = play.Next(e)
	lost, ok := errors.AsType[*play.Unsolved](err)
	if !ok || lost.Search.Stop != search.OutOfGuesses || !strings.Contains(err.Error(), `take(name="jam") gives "jam is stuck"`) {
		t.Fatalf("it says %v", err)
	}
	if crashes := lost.Search.Crashes; len(crashes) != 1 || crashes[0].Err.Line != 7 {
		t.Fatalf("the exceptions are %v", crashes)
	}
	raised := lost.Search.Crashes[0].Err.Error()
	if strings.Count(err.Error(), raised) != 1 {
		t.Errorf("%q does not name %q once", err, raised)
	}
}

func TestItCanBeStopped(t *testing.T) {
	e, _ := start(t, "", moves("tea", "shelf"))
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if _, err := play.NextContext(ctx, e); !errors.Is(err, context.Canceled) {
		t.Errorf("it says %v", err)
	}
	if got := solve(t, e); got != "tea shelf" {
		t.Errorf("afterwards it plays %q", got)
	}
}
