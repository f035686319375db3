package cli_test

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestThePromptPlaysTheTaskThatTheSamplerNumbers(t *testing.T) {
	for _, flags := range []string{"--seed 3", "--seed -8 --max-stages 6 --setup 1"} {
		run := func(command, input string) string {
			cmd := exec.Command("scenarios", strings.Fields(command+" "+flags)...)
			cmd.Stdin = strings.NewReader(input)
			out, err := cmd.Output()
			if err != nil {
				t.Fatalf("%s: %v", cmd, err)
			}
			return string(out)
		}
		traces := strings.Split(run("test-requests press_button.Definition trace --count 6", ""), "=== Trace ")
		sampled := found(`(?mi)^ *instruction: "?(\w.*\.)"?$`, traces[len(traces)-1])
		played := found(`(?m)(?:^INSTRUCTION :  | with instruction )(.*\.)`, run("test-tools press_button.Definition --task 5 -n 1 --answers", "solve\nexpect finished"))
		if len(played) < 2 || !slices.Equal(played, sampled) {
			t.Errorf("%s: the prompt plays %q, and the sampler has %q", flags, played, sampled)
		}
	}
}

func found(pattern, text string) (groups []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}
