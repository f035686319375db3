package episode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/scenario"
)

type faultState struct {
	number  int // its index in the stage's Faults plus one, or 0 for none
	forced  bool
	targets []string
	struck  int
}

func (s *simulator) activeFault() *scenario.Fault {
	if s.fault.number == 0 {
		return nil
	}
	return &s.task.Stages[s.stage].Faults[s.fault.number-1]
}

func (s *simulator) Faults() []ActiveFault {
	f := s.activeFault()
	if f == nil {
		return nil
	}
	return []ActiveFault{{f.Name, s.fault.targets, s.fault.struck}}
}

// drawFault chooses one of the present stage's faults, or takes the one that force names.
func (s *simulator) drawFault(force *Force) {
	faults := s.task.Stages[s.stage].Faults
	forced := force != nil && force.Stage == s.stage && force.Fault >= 0 && force.Fault < len(faults)
	if len(faults) == 0 || !forced && !s.config.Faults {
		return
	}
	r := stream.New(stream.Faults, s.config.Seed, int64(s.config.Task), int64(s.config.Env), int64(s.stage))
	i := r.IntN(len(faults))
	if forced {
		i = force.Fault
	}
	var targets []string
	if choose := faults[i].Choose; choose != nil {
		targets = choose(s.View(), r)
		if len(targets) == 0 {
			return
		}
	}
	s.fault = faultState{number: i + 1, forced: forced, targets: targets}
}

func (s *simulator) Force(fault int) (bool, error) {
	s.fault = faultState{}
	s.drawFault(&Force{s.stage, fault})
	return s.fault.number != 0, nil
}

// strike fails a planned call if the stage's fault strikes it. spent counts the stage's calls before this one.
func (s *simulator) strike(p *planned, spent int) bool {
	f := s.activeFault()
	switch {
	case f == nil, f.Times > 0 && s.fault.struck >= f.Times:
		return false
	case len(f.Tools) == 0 && len(p.plan.Motion) == 0, len(f.Tools) > 0 && !slices.Contains(f.Tools, p.Call.Tool):
		return false
	case f.Choose != nil && !slices.Contains(s.fault.targets, p.plan.Target):
		return false
	case f.Chance > 0 && !s.fault.forced:
		r := stream.New(stream.Strike, s.config.Seed, int64(s.config.Task), int64(s.config.Env), int64(s.stage), int64(spent))
		if r.Float64() >= f.Chance {
			return false
		}
	}
	s.fault.struck++
	p.Refused = true
	p.Fault = f.Name
	p.Retry = f.Times > 0 || f.Chance > 0 && f.Chance < 1
	p.Message = strings.ReplaceAll(cmp.Or(f.Message, "the call failed"), "{target}", p.plan.Target)
	// A fault that strikes by chance without end is forced only as often as is forgiven.
	s.fault.forced = s.fault.forced && s.fault.struck < MaxForgiven
	return true
}
