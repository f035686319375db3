package script

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/scenarios/scenarios/internal/base/blame"
)

// recheckForm matches the expectation that a rule of check finds nothing, in the script's case or in its first seeds.
var recheckForm = regexp.MustCompile(`^(?i:no)\s+([a-z-]+/[a-z-]+)(?:\s+in\s+([1-9][0-9]{0,7})\s+seeds?)?$`)

// recheck runs an expectation that recheckForm has matched.
func (s *Session) recheck(match []string) error {
	if s.Recheck == nil {
		return errors.New("the checks cannot be run from here")
	}
	seeds, _ := strconv.Atoi(match[2]) // it is 0 if the count is left out
	found, err := s.Recheck(s.game.Case, match[1], seeds)
	if err != nil || found == "" {
		return err
	}
	return blame.Failed(fmt.Errorf("expect %s: %s", match[0], found))
}
