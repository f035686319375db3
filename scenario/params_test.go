package scenario_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/scenarios/scenarios/internal/play/call"
	"github.com/scenarios/scenarios/scenario"
)

// outcome is an error's text, or else the value's.
func outcome[T any](value T, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(value)
}

type settings struct {
	Mode    string         `default:"a" enum:"a,b"`
	Count   int            `default:"2" min:"1" max:"4"`
	Speed   float64        `json:"v"`
	Loud    bool           `default:"true"`
	BodyIDs []string       `default:"x,y"`
	Stock   map[string]int `min:"1"`
}

func TestOptions(t *testing.T) {
	preset := scenario.NewPreset("P", "", func(_ *rand.Rand, o settings) (scenario.Task, error) {
		return scenario.Task{Env: scenario.Env{Name: fmt.Sprint(o)}}, nil
	})
	for given, want := range map[string]string{
		"mode=b":              "{b 2 0 true [x y] map[]}",
		"count= 4":            "{a 4 0 true [x y] map[]}",
		"v=-1.5":              "{a 2 -1.5 true [x y] map[]}",
		"loud=False":          "{a 2 0 false [x y] map[]}",
		"body_ids=sw0":        "{a 2 0 true [sw0] map[]}",
		"body_ids=":           "{a 2 0 true [] map[]}",
		"body_ids=007, True":  "{a 2 0 true [007 True] map[]}",
		"body_ids=['p', 'q']": "{a 2 0 true [p q] map[]}",
		`body_ids=[1, "p,q"]`: "{a 2 0 true [1 p,q] map[]}",
		"stock=p = 1,q=2":     "{a 2 0 true [x y] map[p:1 q:2]}",
		`stock={"p": 3}`:      "{a 2 0 true [x y] map[p:3]}",
		"mode=c":              `bad option mode: "c" is not one of a, b`,
		"count=0":             "bad option count: 0 is less than 1",
		"count=5":             "bad option count: 5 is more than 4",
		"count=1.5":           "bad option count: 1.5 is not a valid int",
		"v=NaN":               `bad option v: "NaN" is not a valid float`,
		"loud=yes":            `bad option loud: "yes" is not a valid bool`,
		"stock=p":             `bad option stock: "p" is not key=value`,
		"stock=p=0":           "bad option stock: 0 is less than 1",
		"cuont=1":             `bad option: unknown name "cuont": did you mean count? Known: mode, count, v, loud, body_ids, stock`,
	} {
		name, value, _ := strings.Cut(given, "=")
		task, err := preset.Build(nil, scenario.Options{name: value})
		if got := outcome(task.Env.Name, err); got != want || err != nil && !errors.Is(err, scenario.ErrOption) {
			t.Errorf("%s: got %s, want %s", given, got, want)
		}
	}
}

type order struct {
	Item  string `doc:"what to fetch" from:"objects"`
	Sizes []int  `enum:"1,2"`
	Count int    `default:"1" min:"1"`
	Spot  struct {
		X float64 `json:"x"`
	} `default:""`
}

var fetch = scenario.NewSensor("fetch", "", func(_ scenario.View, a order) (scenario.Result, error) { return scenario.Success(fmt.Sprint(a)), nil })

func fetched(args scenario.Args) string {
	plan, err := fetch.Plan(scenario.View{}, args)
	if err != nil {
		return err.Error()
	}
	return plan.Verify(scenario.View{}).Message
}

func TestArguments(t *testing.T) {
	for args, want := range map[string]string{
		"item=mug, sizes=(2, 1)":                       "{mug [2 1] 1 {0}}",
		`item=1.50, sizes=[], count=None, spot={x: 2}`: "{1.50 [] 1 {2}}",
		"sizes=[]":                                      "argument item is missing",
		"item=None, sizes=[]":                           "argument item: null is not a valid str",
		"item=True, sizes=[]":                           "argument item: true is not a valid str",
		"item=a, sizes=1":                               "argument sizes: 1 is not a valid list",
		"item=a, sizes=[3]":                             `argument sizes: "3" is not one of 1, 2`,
		"item=a, sizes=[None]":                          "argument sizes: [null] is not a valid list",
		"item=a, sizes=[], count=True":                  "argument count: true is not a valid int",
		"item=a, sizes=[], count=999999999999999999999": "argument count: 999999999999999999999 is not a valid int",
		"item=a, sizes=[], spot={y: 2}":                 `argument spot: {"y": 2} is not a valid dict`,
		"iten=a":                                        `unknown argument "iten": did you mean item? Known: item, sizes, count, spot`,
	} {
		step, err := call.Parse("fetch("+args+")", nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := fetched(step.Calls[0].Args); got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
}

func TestAToolTakesTheCallsThatItMakes(t *testing.T) {
	for text, args := range map[string]order{
		`fetch(item="a \"b\"", sizes=[2], count=3)`: {Item: `a "b"`, Sizes: []int{2}, Count: 3},
		`fetch(item="", sizes=[], count=1)`:         {Count: 1},
	} {
		if c := fetch.Call(args); c.String() != text || fetched(c.Args) != fmt.Sprint(args) {
			t.Errorf("%s gives %s, want %v", c, fetched(c.Args), args)
		}
	}
}

func TestSchema(t *testing.T) {
	want := `{"type":"object","properties":{"item":{"type":"string","description":"what to fetch"},"sizes":{"type":"array","items":{"type":"integer","enum":[1,2]}},` +
		`"count":{"type":"integer","minimum":1},"spot":{"type":"object","properties":{"x":{"type":"number"}},"required":["x"],"additionalProperties":false}},"required":["item","sizes"]}`
	if diff := cmp.Diff(want, string(fetch.Params.Schema())); diff != "" {
		t.Error(diff)
	}
	if got := fetch.Params[0].Values(scenario.View{Attributes: scenario.Attributes{"objects": {"mug"}}}); fmt.Sprint(got) != "[mug]" {
		t.Errorf("the likely values are %v", got)
	}
}

func presetOf[O any]() scenario.Preset {
	return scenario.NewPreset("P", "", func(*rand.Rand, O) (scenario.Task, error) { return scenario.Task{}, nil })
}

func TestAMistakeInAStructIsKept(t *testing.T) {
	for want, preset := range map[string]scenario.Preset{
		"int must be a struct":  presetOf[int](),
		"has no form in a call": presetOf[struct{ F func() }](),
		"a Python keyword":      presetOf[struct{ From string }](),
		`"size" is repeated`: presetOf[struct {
			Size  int
			Other int `json:"size"`
		}](),
		"bad default": presetOf[struct {
			N int `default:"9" max:"4"`
		}](),
		"bad enum": presetOf[struct {
			N int `enum:"one"`
		}](),
		"bad min or max": presetOf[struct {
			N int `min:"one"`
		}](),
	} {
		if err := (scenario.Provider{ID: "p", Presets: []scenario.Preset{preset}}).Validate(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
