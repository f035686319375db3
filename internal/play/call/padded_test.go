package call_test

import (
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/play/call"
)

func TestUnpadGoesByTheParameter(t *testing.T) {
	types := map[string]string{"dial.n": "int", "dial.id": "str", "tag.n": "str"}
	line := `a.dial(n=-010, id=007, note="n=08", other=09, x01=1.05); b.tag(n = 08)`
	want := `a.dial(n=-10, id="007", note="n=08", other=09, x01=1.05); b.tag(n = "08")`
	if got := call.Unpad(line, func(tool, param string) string { return types[tool+"."+param] }); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestEmptyListsAndDictsCountTowardsTheDepth(t *testing.T) {
	for _, innermost := range []string{"[]", "{}", "()"} {
		nested := func(depth int) string {
			return "f(a=" + strings.Repeat("[", depth-1) + innermost + strings.Repeat("]", depth-1) + ")"
		}
		if _, err := call.Parse(nested(call.MaxDepth), nil); err != nil {
			t.Errorf("%s at the limit: %v", innermost, err)
		}
		if _, err := call.Parse(nested(call.MaxDepth+1), nil); err == nil || !strings.Contains(err.Error(), "limit of 32") {
			t.Errorf("%s past the limit: got %v", innermost, err)
		}
	}
}
