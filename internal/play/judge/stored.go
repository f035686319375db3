package judge

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Stored is a model's verdict as a script keeps it, so that a replay needs no model.
type Stored struct {
	Stage   int
	Outcome Outcome
	Said    string
	Reason  string
}

// String returns the script's line. Bad UTF-8 is replaced, as it is in the say line that follows.
func (s Stored) String() string {
	return fmt.Sprintf("verdict %d %s %q %q", s.Stage, s.Outcome, strings.ToValidUTF8(s.Said, "\uFFFD"), s.Reason)
}

var errStored = errors.New(`write verdict STAGE right|wrong|unsure "the words" "the reason"`)

// ParseStored reads what follows the word verdict on a script's line. The reason may be left out, and a comment may follow.
func ParseStored(text string) (Stored, error) {
	quote := strings.IndexByte(text, '"')
	if quote < 0 {
		return Stored{}, errStored
	}
	head := strings.Fields(strings.ToLower(text[:quote]))
	if len(head) != 2 {
		return Stored{}, errStored
	}
	stage, err := strconv.Atoi(head[0])
	outcome := Outcome(head[1])
	if err != nil || stage < 0 || outcome != Right && outcome != Wrong && outcome != Unsure {
		return Stored{}, errStored
	}
	stored := Stored{Stage: stage, Outcome: outcome, Reason: "the script says so"}
	rest := text[quote:]
	for _, field := range []*string{&stored.Said, &stored.Reason} {
		if !strings.HasPrefix(rest, `"`) {
			break
		}
		quoted, err := strconv.QuotedPrefix(rest)
		if err != nil {
			return Stored{}, errStored
		}
		*field, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it
		rest = strings.TrimSpace(rest[len(quoted):])
	}
	if rest != "" && rest[0] != '#' {
		return Stored{}, errStored
	}
	return stored, nil
}
