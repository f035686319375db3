package skill_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/skill"
)

func TestMisreadingsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"---\rname: a\rdescription: b\r---\rBody.\r":                       "bare carriage return",
		"---\nname: a\ndescription: b\nmetadata:\n\tk: v\n---\nBody.\n":    "indented with a tab",
		"---\nname: a\ndescription: b\n--- \t# x\nlicense: c\n---\nBody.":  "a second YAML document",
		"---\nname: a\ndescription: Post to the #robots room.\n---\nBody.": `cut short at "#robots room."`,
		"---\nname: a\ndescription: Count the # of runs.\n---\nBody.":      `cut short at "# of runs."`,
		"---\nname: a\ndescription: Post to\n  the #robots room.\n---\nB.": `cut short at "#robots room."`,
	} {
		if got := fmt.Sprint(skill.Validate([]byte(text), "a")); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestPaddedNumbersAreDecimalAndPaddedTextIsKept(t *testing.T) {
	s, err := skill.Parse([]byte("---\nname: 007\ndescription: b\nturns: 010\nmetadata:\n  id: 010\n---\nBody.\n"))
	if got := fmt.Sprintf("%s %v %s", s.Name, s.Extra["turns"], s.Metadata["id"]); err != nil || got != "007 10 010" {
		t.Errorf("got %q, %v", got, err)
	}
}
