package analysis

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

func never(*playthrough.Run) bool { return false }

// The checks whose rules any analyzer may meet, since any call may run into a failure of the author's code.
var (
	Lint = &Check{Name: "lint", Robust: true, Misses: never,
		Doc: "invalid stages, unknown or unusable names, panics, empty chains, requests that are never eligible, sensors that change things"}
	Spawn = &Check{Name: "spawn", Doc: "bodies that overlap, float or move at reset or after a transition; a stage that starts failed"}
)

// The rules that [Output.Broke] reports.
var (
	Panic       = &Rule{Check: Lint, ID: "panic", Severity: Error, Doc: "A tool, goal, solution or transition panics."}
	BadEdit     = &Rule{Check: Lint, ID: "bad-edit", Severity: Error, Doc: "A tool makes an edit that cannot be made."}
	Sensor      = &Rule{Check: Lint, ID: "sensor", Severity: Error, Doc: "A tool that is marked as only looking moves or edits something.", Idle: "there is no sensor"}
	Unbuildable = &Rule{Check: Spawn, ID: "unbuildable", Severity: Error, Doc: "A body does not fit in the scene, or a transition cannot be made."}
)

// The rules that the driver reports, since no analyzer lives to see them.
var (
	Provider = &Rule{Check: Lint, ID: "provider", Severity: Error, Doc: "A provider cannot be registered."}
	Hang     = &Rule{Check: Lint, ID: "hang", Severity: Error, Doc: "An author's function does not return."}
	Crash    = &Rule{Check: Lint, ID: "crash", Severity: Error, Doc: "An author's function ends the process."}
)

// Broke reports an error from the executor. It is a fault in the author's code, whichever rule met it.
// An error that says only that this world cannot do something is a gap of that rule's.
func (o *Output) Broke(met *Rule, s *playthrough.Stage, err error, script Script) {
	if errors.Is(err, episode.ErrUnsupported) {
		o.Gap(met, "what this world cannot do")
		return
	}
	d := Diagnostic{Rule: BadEdit, Stage: s, Message: err.Error(), Script: script}
	d.Script.Until = 0
	var panicked *source.Panic
	var sensor *episode.SensorError
	switch {
	case errors.As(err, &panicked):
		d.Rule = Panic
		d.Culprit = Line{panicked.File, panicked.Line}
		d.Site = fmt.Sprintf("%s:%d", filepath.Base(panicked.File), panicked.Line)
		d.Message = "panic: " + panicked.Value
		if s != nil {
			d.Message = "panic in stage " + s.Name + ": " + panicked.Value
		}
	case errors.As(err, &sensor):
		d.Rule = Sensor
		d.Culprit = sensor.Tool
		d.Site = sensor.Tool.Name
	case errors.As(err, new(*episode.SpawnError)):
		d.Rule = Unbuildable
	}
	o.Report(d)
}

// BuildError is a task that could not be built, with as much of it as there is.
type BuildError struct {
	Err   error
	Task  *scenario.Task
	Draws []requests.Draw
}

func (e *BuildError) Error() string { return e.Err.Error() }
func (e *BuildError) Unwrap() error { return e.Err }

// MetByAny reports whether a rule is one that [Output.Broke] reports, and so may be met while any other is checked.
func MetByAny(rule *Rule) bool {
	return rule == Panic || rule == BadEdit || rule == Sensor || rule == Unbuildable
}
