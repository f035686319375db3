package colorsorting_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	_ "github.com/scenarios/scenarios/examples/colorsorting"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

func newCase(name string, options scenario.Options) play.Case {
	c := play.NewCase("color_sorting." + name)
	c.Options = options
	return c
}

func begin(t *testing.T, c play.Case) *episode.Episode {
	t.Helper()
	g, err := play.Open(c)
	if err != nil {
		t.Fatal(err)
	}
	e, _, err := g.Start(0)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// do makes one call, whose arguments alternate names and values.
func do(t *testing.T, e *episode.Episode, tool string, args ...string) episode.Transition {
	t.Helper()
	call := scenario.Call{Tool: tool}
	for pair := range slices.Chunk(args, 2) {
		call.Args = append(call.Args, scenario.Arg{Name: pair[0], Value: pair[1]})
	}
	turn, err := e.Do(scenario.Step{Calls: []scenario.Call{call}})
	if err != nil {
		t.Fatal(err)
	}
	return turn
}

func TestEveryModeAndSizeIsSolved(t *testing.T) {
	for _, c := range []play.Case{
		newCase("CleanTablePreset", scenario.Options{"cubes_per_color": "6", "max_misplaced": "99"}),
		newCase("CleanTablePreset", scenario.Options{"cubes_per_color": "1", "tool_mode": "color"}),
		newCase("CrossColorPreset", scenario.Options{"cubes_per_color": "5", "max_misplaced": "12"}),
		newCase("SortingDefinition", scenario.Options{"tool_mode": "color"}),
		newCase("SortingDefinition", nil),
	} {
		for c.Task = range 20 {
			c.Faults, c.Answers, c.Randomized = true, true, c.Task%2 == 0
			if err := play.Solve(begin(t, c), nil); err != nil {
				t.Fatalf("%v: %v", c, err)
			}
		}
	}
}

func TestBadOptions(t *testing.T) {
	for name, value := range map[string]string{"cubes_per_color": "7", "max_misplaced": "0", "tool_mode": "shape"} {
		if _, err := play.Open(newCase("CleanTablePreset", scenario.Options{name: value})); !errors.Is(err, scenario.ErrOption) {
			t.Errorf("%s=%s: got %v", name, value, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	e := begin(t, newCase("CleanTablePreset", scenario.Options{"tool_mode": "color"}))
	color := e.View().Attributes["known_tray_color"][0]
	for want, call := range map[string][]string{
		"the gripper is empty": {"put", "target", "table"},
		"is not a location":    {"put", "target", color + "_cube_1"},
		"the locations are":    {"take", "obj_color", color, "source", "floor"},
		"no cube is tray":      {"take", "obj_color", "tray", "source", "table"},
		"has no " + color:      {"take", "obj_color", color, "source", color + "_tray"},
	} {
		if reply := do(t, e.Clone(), call[0], call[1:]...).Replies[0]; !reply.Refused || !strings.Contains(reply.Message, want) {
			t.Errorf("%v: got %+v, want a refusal with %q", call, reply, want)
		}
	}
}

func TestMaskedCubesAreNeitherSeenNorTaken(t *testing.T) {
	const masked = 2
	e, err := begin(t, newCase("CleanTablePreset", nil)).Forcing(masked)
	if err != nil || e == nil || len(e.View().Hidden) == 0 {
		t.Fatalf("nothing is masked: %v", err)
	}
	hidden, seen := e.View().Hidden, do(t, e, "get_object_state").Replies[0].Message
	for _, cube := range e.View().World.Labelled("cube") {
		if strings.Contains(seen, cube) == slices.Contains(hidden, cube) {
			t.Errorf("%s: with %v masked, detection says %q", cube, hidden, seen)
		}
	}
	if reply := do(t, e, "take", "name", hidden[0]).Replies[0]; reply.Fault != "MaskedObject" {
		t.Errorf("taking a masked cube: %+v", reply)
	}
}

var (
	spokenMove = regexp.MustCompile(`(\d) (\w+) cubes? from the (table|\w+ tray) to the (table|\w+ tray)`)
	spokenRule = regexp.MustCompile(`all the (\w+) ones first`)
)

type move struct{ color, from, to string }

func movesIn(instruction string) (moves []move) {
	for _, m := range spokenMove.FindAllStringSubmatch(instruction, -1) {
		for range m[1][0] - '0' {
			moves = append(moves, move{m[2], strings.ReplaceAll(m[3], " ", "_"), strings.ReplaceAll(m[4], " ", "_")})
		}
	}
	return moves
}

// carry returns the reward of a move, and false if there is no such cube.
func carry(t *testing.T, e *episode.Episode, m move) (int, bool) {
	t.Helper()
	if !do(t, e, "take", "obj_color", m.color, "source", m.from).OK() {
		return 0, false
	}
	return do(t, e, "put", "target", m.to).Last().Reward, true
}

// The right moves are worked out from the user's words alone. Every other move must lose.
func TestOnlyTheSpokenMovesPass(t *testing.T) {
	c, ruled := newCase("SortingDefinition", scenario.Options{"tool_mode": "color"}), 0
	for c.Task = range 20 {
		e, first := begin(t, c), ""
		for heard := 0; !e.Finished(); {
			for ; heard <= e.Index(); heard++ {
				said := e.Task.Stages[heard].Instruction
				if m := spokenRule.FindStringSubmatch(said); m != nil {
					first = m[1]
				} else if strings.Contains(said, "need not go first") {
					first = ""
				}
			}
			said := e.Stage().Instruction
			if len(movesIn(said)) == 0 {
				if err := play.SolveStage(e, nil); err != nil {
					t.Fatal(err)
				}
			}
			for left := movesIn(said); len(left) > 0; {
				due := left
				if ahead := slices.DeleteFunc(slices.Clone(left), func(m move) bool { return m.color != first }); len(ahead) > 0 {
					due, ruled = ahead, ruled+len(left)-len(ahead)
				} else if strings.Contains(said, "sequence") {
					due = left[:1]
				}
				tryEveryMove(t, e, due)
				i := slices.Index(left, due[len(due)-1])
				carry(t, e, left[i])
				left = slices.Delete(left, i, i+1)
			}
		}
	}
	if ruled == 0 {
		t.Error("the rule never held a move back")
	}
}

func tryEveryMove(t *testing.T, e *episode.Episode, due []move) {
	t.Helper()
	places := e.View().World.Labelled("location")
	for _, color := range e.View().Attributes["known_tray_color"] {
		for _, from := range places {
			for _, to := range places {
				m, want := move{color, from, to}, -1
				if slices.Contains(due, m) {
					want = 1
				} else if from == to {
					want = 0
				}
				if got, ok := carry(t, e.Clone(), m); ok && got != want || !ok && want == 1 {
					t.Fatalf("stage %d: %v gives %d, want %d, when %v are due", e.Index(), m, got, want, due)
				}
			}
		}
	}
}

func TestSortingTheOtherColourFirstLoses(t *testing.T) {
	c, tried := newCase("SortingDefinition", scenario.Options{"tool_mode": "color"}), 0
	c.Setup = []string{"GiveOrderConstraint"}
	for c.Task = range 30 {
		e := begin(t, c)
		first := spokenRule.FindStringSubmatch(e.Task.Env.Memory[0])[1]
		if e.Stage().Request != "SortAllColor" || !slices.Contains(e.Stage().Goals[0].Places, first+"_tray") {
			continue
		}
		colors := e.View().Attributes["known_tray_color"]
		other := colors[1-slices.Index(colors, first)]
		if reward, ok := carry(t, e, move{other, "table", other + "_tray"}); ok {
			if tried++; reward != -1 {
				t.Errorf("%v: the reward is %d", c, reward)
			}
		}
	}
	if tried == 0 {
		t.Error("no task sorted both colours under the rule")
	}
}
