package vocab_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/play/call"
	"github.com/scenarios/scenarios/internal/play/vocab"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

type takeArgs struct {
	Names []string          `from:"areas" default:""`
	Homes map[string]string `default:""`
	Color string            `enum:"red,blue" default:"red"`
	Count int               `default:"1"`
}

func tool(name string) scenario.Tool {
	return scenario.NewSensor(name, "", func(scenario.View, takeArgs) (scenario.Result, error) { return scenario.Result{}, nil }).Tool
}

var env = scenario.Env{
	Tools:      []scenario.Tool{tool("take"), tool("look_up")},
	Scene:      sim.Scene{Robots: []sim.Robot{{Name: "red_arm"}}, Bodies: []sim.Body{{Name: "red_cube_1"}}},
	Attributes: scenario.Attributes{"areas": {"left_zone"}},
	Names:      scenario.Attributes{"areas": {"left_zone", "left_zone_2"}, "colors": {"red", "blue"}},
}

const sound = `tools:
  take:
    name: [take, grab]
    description: [Take from left_zone.]
    parameters:
      color: {name: [hue], description: [Red or not.]}
  look_up: {name: [seek], description: [Seek.]}
attributes:
  areas:
    - [left_zone, left_zone_2]
    - [0, dock, spare]
semantic_attributes:
  colors: {variations: [[teal, plum]], forms: ["{value}", "{value}s"]}
`

func draw(text string) (*vocab.Draw, error) {
	file, err := vocab.Parse(text)
	if err != nil {
		return nil, err
	}
	return file.Draw(&env, nil, rand.New(rand.NewPCG(1, 2)))
}

func TestText(t *testing.T) {
	d, err := draw("\ufeff" + strings.ReplaceAll(sound, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"left_zone_2, then left_zone":      "dock, then 0",
		"Red goes in the left zone.":       "teal goes in the 0.",
		"red_cube_1, two reds, bored blue": "teal_cube_1, two teals, bored plum",
		"red_arm may take it: take()":      "red_arm may take it: grab()",
		"use look_up first":                "use seek first",
	} {
		if got := d.Text(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	shown := d.Signature(env.Tools[0].Signature)
	if p := shown.Params[2]; fmt.Sprint(shown.Description, p.Name, p.Default, p.Enum, d.Data(map[string][]string{"red": {"blue"}})) != "Take from 0.hueteal[teal plum] map[teal:[plum]]" {
		t.Errorf("the tool is shown as %+v", shown)
	}
}

func TestReal(t *testing.T) {
	d, _ := draw(sound)
	for line, want := range map[string]string{
		`grab(hue=plum, names=[0, dock], count=0)`: `take(color="blue", names=["left_zone", "left_zone_2"], count=0)`,
		`seek(homes={teal_cube_1: "elsewhere"})`:   `look_up(homes={"red_cube_1": "elsewhere"})`,
		`grab(hue=red)`:                            `nothing here is named "red"`,
		`grab(names=[red_cube_1])`:                 `nothing here is named "red_cube_1"`,
		`grab(color=teal)`:                         `unknown argument "color" (known: names, homes, hue, count)`,
	} {
		step, _ := call.Parse(line, nil)
		c, err := d.Real(step.Calls[0])
		got := c.String()
		if err != nil {
			got = err.Error()
		} else if back, _ := d.Real(d.Call(c)); back.String() != got {
			t.Errorf("%s comes back as %s", c, back)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

var spoilt = map[string][2]string{
	"it has no tools key":           {"tools:", "tool:"},
	"line 3":                        {"[take, grab]", "grab"},
	"tools.look_up: it needs":       {"[seek]", "[]"},
	`"pick-up" cannot be written`:   {"grab", "pick-up"},
	"the name grab is taken":        {"[seek]", "[grab]"},
	"the name say is taken":         {"[seek]", "[say]"},
	"two parameters are named":      {"[hue]", "[names]"},
	`row 2: the alias "dock"`:       {"spare", "dock"},
	`row 2: the alias "a\"b"`:       {"spare", `'a"b'`},
	"row 2 has 1 names":             {"0, dock, spare", "0"},
	"would both be shown as teal":   {"dock", "teal"},
	"red is the alias of blue, and": {"teal, plum", "teal, red"},
	"needs exactly one {value}":     {"{value}s", "bin"},
	"larger than the limit":         {"Seek.", strings.Repeat("e", vocab.MaxSize)},
}

func TestMistakes(t *testing.T) {
	for want, change := range spoilt {
		if _, err := draw(strings.Replace(sound, change[0], change[1], 1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// FuzzDraw holds that in any file that is accepted, each name that is shown leads back to the real one.
func FuzzDraw(f *testing.F) {
	f.Add(sound)
	f.Add("tools: {}\nattributes: {areas: [&row [a, b], *row]}")
	f.Fuzz(func(t *testing.T, text string) {
		d, err := draw(text)
		if err != nil {
			return
		}
		for _, tool := range env.Tools {
			c := scenario.Call{Tool: tool.Name, Args: scenario.Args{{Name: "color", Value: "blue"}, {Name: "names", Value: []any{"left_zone", "left_zone_2", "red_cube_1"}}}}
			step, err := call.Parse(d.Call(c).String(), nil)
			if err != nil {
				t.Fatal(err)
			}
			if back, err := d.Real(step.Calls[0]); err != nil || back.String() != c.String() {
				t.Errorf("%s comes back as %s, %v", step, back, err)
			}
		}
	})
}

func TestASecondDocumentIsRefused(t *testing.T) {
	if _, err := vocab.Parse("tools: {}\n---\nattributes: {}\n"); err == nil || !strings.Contains(err.Error(), "line 2: a second YAML document") {
		t.Errorf("got %v", err)
	}
}
