package episode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/source"
	"github.com/scenarios/scenarios/internal/stream"
	"github.com/scenarios/scenarios/scenario"
)

type faultState struct {
	number  int // its index in the stage's Faults plus one, or 0 for none
	forced  bool
	targets []string
	struck  int
}

func (e *Episode) activeFault() *scenario.Fault {
	if e.fault.number == 0 || e.Finished() {
		return nil
	}
	return &e.Stage().Faults[e.fault.number-1]
}

func (e *Episode) drawFault(stage *scenario.Stage) {
	force := e.config.Force
	forced := force != nil && force.Stage == e.stage && force.Fault >= 0 && force.Fault < len(stage.Faults)
	if len(stage.Faults) == 0 || !forced && !e.config.Faults {
		return
	}
	r := stream.New(stream.Faults, e.config.Seed, int64(e.config.Task), int64(e.config.Env), int64(e.stage))
	i := r.IntN(len(stage.Faults))
	if forced {
		i = force.Fault
	}
	var targets []string
	if choose := stage.Faults[i].Choose; choose != nil {
		if targets = choose(e.View(), r); len(targets) == 0 {
			return
		}
	}
	e.fault = faultState{number: i + 1, forced: forced, targets: targets}
}

// Forcing returns a clone, taken on entry to a stage, in which one of its faults is forced. It returns nil if the fault chooses no body.
func (e *Episode) Forcing(fault int) (c *Episode, err error) {
	defer source.Catch(&err)
	c = e.Clone()
	c.config.Uncounted, c.fault = false, faultState{}
	c.setBudget(c.Stage())
	c.config.Force = &Force{e.stage, fault}
	if c.drawFault(c.Stage()); c.fault.number == 0 {
		return nil, nil
	}
	return c, nil
}

// strike fails a planned call if the stage's fault strikes it.
func (e *Episode) strike(p *pending) bool {
	f := e.activeFault()
	switch {
	case f == nil, f.Times > 0 && e.fault.struck >= f.Times:
		return false
	case len(f.Tools) == 0 && len(p.plan.Motion) == 0, len(f.Tools) > 0 && !slices.Contains(f.Tools, p.Call.Tool):
		return false
	case f.Choose != nil && !slices.Contains(e.fault.targets, p.plan.Target):
		return false
	case f.Chance > 0 && !e.fault.forced:
		calls := int64(e.budget.Used + e.budget.Forgiven)
		if stream.New(stream.Strike, e.config.Seed, int64(e.config.Task), int64(e.config.Env), int64(e.stage), calls).Float64() >= f.Chance {
			return false
		}
	}
	e.fault.struck++
	p.Fault, p.Retry, p.Refused = f.Name, f.Times > 0 || f.Chance > 0 && f.Chance < 1, true
	p.Message = strings.ReplaceAll(cmp.Or(f.Message, "the call failed"), "{target}", p.plan.Target)
	// A fault that strikes by chance without end is forced only as often as is forgiven.
	e.fault.forced = e.fault.forced && e.fault.struck < MaxForgiven
	return true
}
