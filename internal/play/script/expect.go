package script

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/base/blame"
)

// expectation says whether it holds of an environment, and what was found.
type expectation func(e env) (holds bool, found string)

func parseExpectation(text string) (expectation, error) {
	if recheckForm.MatchString(text) {
		return nil, nil // it is about the task, and not about an environment
	}
	fields := strings.Fields(strings.ToLower(text))
	switch strings.Join(fields, " ") {
	case "finished":
		return func(e env) (bool, string) { return e.Finished(), e.position() }, nil
	case "stage failed":
		return func(e env) (bool, string) { return e.Failed(), e.position() }, nil
	case "goals pending":
		return goalsPending, nil
	case "ok":
		return func(e env) (bool, string) { return e.acted && e.ok, e.lastCall() }, nil
	case "failed":
		return func(e env) (bool, string) { return e.acted && !e.ok, e.lastCall() }, nil
	}
	if len(fields) == 3 && fields[0] == "stage" && fields[1] == "below" {
		if n, err := strconv.Atoi(fields[2]); err == nil {
			return func(e env) (bool, string) { return e.Index() < n, e.position() }, nil
		}
	}
	if len(fields) == 2 {
		switch n, err := strconv.Atoi(fields[1]); {
		case err == nil && fields[0] == "reward" && n >= -1 && n <= 1:
			return func(e env) (bool, string) { return e.reward == n, fmt.Sprint("the reward is ", e.reward) }, nil
		case err == nil && fields[0] == "stage" && n >= 0:
			return func(e env) (bool, string) { return e.Index() == n, e.position() }, nil
		}
	}
	return nil, errors.New("write expect reward 1 (or 0 or -1), expect stage N, expect stage below N, expect stage failed, expect goals pending, expect finished, expect ok, expect failed or expect no CHECK/RULE")
}

func goalsPending(e env) (bool, string) {
	switch status, err := e.Status(); {
	case err != nil:
		return false, err.Error()
	case e.Over():
		return false, e.position()
	default:
		return status.Reward == 0, fmt.Sprint("the goals give ", status.Reward)
	}
}

func (e env) position() string {
	switch {
	case e.Finished():
		return "the task is finished"
	case e.Failed():
		return fmt.Sprintf("stage %d has failed", e.Index())
	}
	return fmt.Sprintf("it is at stage %d", e.Index())
}

func (e env) lastCall() string {
	switch {
	case !e.acted:
		return "no call has been made"
	case e.ok:
		return "the last call succeeded"
	}
	return "the last call failed"
}

func (s *Session) expect(_ *Output, rest string) error {
	if match := recheckForm.FindStringSubmatch(rest); match != nil {
		return s.recheck(match)
	}
	holds, err := parseExpectation(rest)
	if err != nil {
		return err
	}
	for _, i := range s.selected {
		if ok, found := holds(s.envs[i]); !ok {
			return blame.Failed(fmt.Errorf("expect %s: in environment %d %s", rest, i, found))
		}
	}
	return nil
}
