package pressbutton_test

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/examples/pressbutton"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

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

func press(t *testing.T, e *episode.Episode, button string) int {
	t.Helper()
	turn, err := e.Do(scenario.Step{Calls: []scenario.Call{kit.PressButton.Call(kit.PressArgs{ID: button})}})
	if err != nil {
		t.Fatal(err)
	}
	return turn.Last().Reward
}

func TestPresetsJudgePresses(t *testing.T) {
	for _, test := range []struct {
		preset, presses string
		reward          int
		finished        bool
	}{
		{"ButtonPressOrdered", "sw0 sw0 sw4", 1, true},
		{"ButtonPressOrdered", "sw0 sw4", -1, false},
		{"ButtonPressNoOrdering", "sw1 sw2", 1, true},
		{"ButtonPressNoOrdering", "sw2 sw1", 1, true},
		{"ButtonPressNoOrdering", "sw2 sw2", 0, false},
		{"ButtonPressNoOrdering", "sw2 sw3", -1, false},
	} {
		e, reward := begin(t, play.NewCase("press_button."+test.preset)), 0
		for button := range strings.FieldsSeq(test.presses) {
			reward = press(t, e, button)
		}
		if reward != test.reward || e.Finished() != test.finished || !e.Over() {
			t.Errorf("%+v: got reward %d, finished %v, over %v", test, reward, e.Finished(), e.Over())
		}
	}
}

func TestBadOptions(t *testing.T) {
	for _, test := range []struct{ preset, option, value string }{
		{"ButtonPressOrdered", "sequence_of_buttons", "sw0,sw9"},
		{"ButtonPressOrdered", "sequence_of_buttons", "[]"},
		{"ButtonPressNoOrdering", "button_names", "sw1,sw1"},
		{"ButtonPressPreset1", "difficulty", "4"},
		{"ButtonPressPreset2", "nb_of_stage", "0"},
	} {
		c := play.NewCase("press_button." + test.preset)
		c.Options = scenario.Options{test.option: test.value}
		if _, err := play.Open(c); !errors.Is(err, scenario.ErrOption) || !strings.Contains(err.Error(), test.option) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

// listener works out the right presses from the user's words alone, with none of the scenario's code.
type listener struct {
	prefix       string
	pairs        [][2]string // the first goes before the second
	left         []string
	dictated     bool
	opening, now string
}

var buttonName = regexp.MustCompile(`sw\d`)

func (l *listener) hear(said string) {
	named, has := buttonName.FindAllString(said, -1), func(words string) bool { return strings.Contains(said, words) }
	switch {
	case said == "":
	case has("Open each"):
		l.prefix = named[0]
	case has("-numbered"):
		first, second := []string{"sw0", "sw2", "sw4"}, []string{"sw1", "sw3"}
		if has("odd-numbered") {
			first, second = second, first
		}
		for _, a := range first {
			for _, b := range second {
				l.pairs = append(l.pairs, [2]string{a, b})
			}
		}
	case has("None of"):
		*l = listener{}
	case has("Here is a standing rule"):
		l.pairs = append(l.pairs, [2]string(named))
	case has("stop opening"):
		l.prefix = ""
	case has("no longer"), has("drop any other"):
		l.pairs = slices.DeleteFunc(l.pairs, func(p [2]string) bool { return p[0] == named[0] })
	case has("right now"):
		l.now = named[0]
	default:
		l.left, l.dictated, l.opening = kit.Without(named, l.prefix), has(", then"), l.prefix
	}
}

func (l *listener) allows(button string) bool {
	switch {
	case l.now != "":
		return button == l.now
	case l.opening != "":
		return button == l.opening
	case l.dictated:
		return button == l.left[0]
	}
	return slices.Contains(l.left, button) && !slices.ContainsFunc(l.pairs, func(p [2]string) bool { return p[1] == button && slices.Contains(l.left, p[0]) })
}

func (l *listener) pressed(button string) {
	if l.now == "" {
		l.opening, l.left = "", kit.Without(l.left, button)
	}
	l.now = ""
}

func TestExactlyWhatTheWordsAllowPasses(t *testing.T) {
	for _, name := range []string{"Definition", "ButtonPressPreset1", "ButtonPressPreset2"} {
		c := play.NewCase("press_button." + name)
		c.Answers = true
		tasks := 4
		switch name {
		case "Definition":
			c.MaxStages, tasks = 40, 50
		case "ButtonPressPreset1":
			c.Options = scenario.Options{"constraint_overriding": "true", "difficulty": "3"}
		}
		for c.Task = range tasks {
			listen(t, c)
		}
	}
}

func listen(t *testing.T, c play.Case) {
	t.Helper()
	var l listener
	for e := begin(t, c); !e.Finished(); {
		stage := e.Stage()
		l.hear(stage.Instruction)
		if !stage.IsText() {
			var right []string
			for _, button := range []string{"sw0", "sw1", "sw2", "sw3", "sw4"} {
				passed := press(t, e.Clone(), button) == 1
				if passed != l.allows(button) {
					t.Fatalf("%v stage %d: %s passes: %v, after %+v", c, e.Index(), button, passed, l)
				} else if passed {
					right = append(right, button)
				}
			}
			button := right[e.Index()%len(right)]
			press(t, e, button)
			l.pressed(button)
		}
		if stage.IsText() || stage.Report {
			if turn, err := e.Do(scenario.Step{Say: "Done."}); err != nil || !turn.OK() {
				t.Fatalf("%v stage %d: the answer is refused: %v", c, e.Index(), err)
			}
		}
	}
}

func sampler(tb testing.TB) *requests.Sampler {
	tb.Helper()
	s, err := requests.New(pressbutton.Provider.Definitions[0], requests.Config{})
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func TestRequestsComeAsOftenAsInMAGMA(t *testing.T) {
	want := []float64{15475, 9256, 2874, 2586, 2668, 3477}
	s, got := sampler(t), make([]float64, len(want))
	var chain requests.Chain
	for task := range 5000 {
		if err := s.Sample(task, &chain); err != nil {
			t.Fatal(err)
		}
		for _, d := range chain.Draws {
			got[d.Index]++
		}
	}
	t.Log(got)
	for i := range want {
		if math.Abs(got[i]/want[i]-1) > 0.1 {
			t.Errorf("%s came %v times, and %v in MAGMA", s.Label(i), got[i], want[i])
		}
	}
}

// BenchmarkSample samples and validates tasks of at most 15 stages.
func BenchmarkSample(b *testing.B) {
	s := sampler(b)
	var chain requests.Chain
	b.ReportAllocs()
	for task := 0; b.Loop(); task++ {
		if err := s.Sample(task, &chain); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "tasks/s")
}
