package call_test

import (
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/play/call"
)

func params(tool string) []string { return map[string][]string{"put": {"body", "place"}}[tool] }

var parsed = map[string]string{
	` arm.put( body = 'a' , place=tray, ) # why`: `arm.put(body="a", place="tray")`,
	`a.f(); b.g();`:                                   `a.f(); b.g()`,
	`f(a=True, b=false, c=None, d=null)`:              `f(a=true, b=false, c=null, d=null)`,
	`f(a=-1, b=+.5, c=1.50, d=0x10, e=2e3)`:           `f(a=-1, b=0.5, c=1.50, d=16, e=2e3)`,
	`f(a=[x, (1,)], b={k: [], 2: "é\n"}, c=("text"))`: `f(a=["x", [1]], b={"2": "é\n", "k": []}, c="text")`,
	"f(a=“x”,\u00a0b=‘y’)":                            `f(a="x", b="y")`,
	`say("a “quoted” word; # kept")`:                  `say("a “quoted” word; # kept")`,
	`say(text='hi')`:                                  `say("hi")`,
}

var refused = map[string]string{
	`put("a", place=b)`:         `positional arguments are not accepted: write put(body="a", place="b")`,
	`put(a, b, c)`:              `positional arguments are not accepted: write each as name=value`,
	`put(**{"body": 1})`:        `* and ** arguments are not accepted: write put(body=1)`,
	`put(**kwargs)`:             `* and ** arguments are not accepted: write each as name=value`,
	`put(body=sw-0, place=007)`: `a value needs quotes: write put(body="sw-0", place="007")`,
	`put(place=left zone)`:      `a value needs quotes: write put(place="left zone")`,
	`f(a=1, a=2)`:               `the argument a is given twice`,
	`f(a={k: 1, "k": 2})`:       `the key "k" is given twice`,
	`f(a={[]: 1})`:              `a dict's key must be a string`,
	`f(a=g())`:                  `a value must be`,
	`f(a="x"`:                   `column 8: `,
	`a.b.c()`:                   `a call is written`,
	`x = f()`:                   `a call is written`,
	`f(); say("hi")`:            `on a line of their own`,
	`say(hello there)`:          `words go in quotes`,
}

func TestParse(t *testing.T) {
	for line, want := range parsed {
		if step, err := call.Parse(line, params); err != nil || step.String() != want {
			t.Errorf("%s: got %s, %v, want %s", line, step, err, want)
		}
	}
	for line, want := range refused {
		if _, err := call.Parse(line, params); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(n int) string { return "f(a=" + strings.Repeat("[", n) + "1" + strings.Repeat("]", n) + ")" }
	for _, tt := range []struct{ within, past string }{
		{nested(call.MaxDepth), nested(call.MaxDepth + 1)},
		{strings.Repeat("f();", call.MaxCalls), strings.Repeat("f();", call.MaxCalls+1)},
		{"f(a=" + strings.Repeat("9", call.MaxLength-5) + ")", "f(a=" + strings.Repeat("9", call.MaxLength) + ")"},
	} {
		_, within := call.Parse(tt.within, params)
		if _, past := call.Parse(tt.past, params); within != nil || past == nil || !strings.Contains(past.Error(), "limit") {
			t.Errorf("%.20s: got %v within the limit, and %v past it", tt.within, within, past)
		}
	}
	if _, err := call.Parse(nested(30000), params); err == nil {
		t.Error("a line that nests without end was taken")
	}
}

// FuzzParse holds that what parses prints as a line that means the same, since hints and findings are printed to be typed.
func FuzzParse(f *testing.F) {
	for _, lines := range []map[string]string{parsed, refused} {
		for line := range lines {
			f.Add(line)
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		step, err := call.Parse(line, params)
		if err != nil || len(step.String()) > call.MaxLength {
			return
		}
		if again, err := call.Parse(step.String(), params); err != nil || again.String() != step.String() {
			t.Errorf("%q prints as %q, which reads as %q, %v", line, step, again, err)
		}
	})
}
