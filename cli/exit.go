package cli

import "github.com/scenarios/scenarios/internal/base/blame"

// exitCodes are the exit codes of every command.
var exitCodes = map[blame.Cause]int{
	blame.Nothing:      0,
	blame.Failure:      1,
	blame.Input:        2,
	blame.Connection:   3,
	blame.Interruption: 130,
}
