package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// sensorProbes is how many calls of each sensor one seed tries.
const sensorProbes = 6

// sensorsAnalyzer calls each tool that only looks, since no solution may.
var sensorsAnalyzer = &analysis.Analyzer{Name: "sensors", Rules: []*analysis.Rule{analysis.Sensor}, Run: runSensors}

func runSensors(p *analysis.Pass) {
	i := slices.IndexFunc(p.Entered, func(s *playthrough.Stage) bool { return !s.IsText() || len(s.Lookups) > 0 })
	if i < 0 || !p.Deep {
		return
	}
	s := p.Entered[i]
	for _, tool := range p.Task.Env.Tools {
		if !tool.Senses || s.IsText() && !slices.Contains(s.Lookups, tool.Name) {
			continue
		}
		calls := explore.Candidates(s.Entry, explore.Choice{Tools: func(other *scenario.Tool) bool { return other.Name == tool.Name }})
		for _, call := range explore.Some(calls.List, sensorProbes, p.Case.Task) {
			p.Tried(analysis.Sensor, 1)
			e := s.Entry.Alone()
			turn, err := e.Do(stepOf(call))
			edited := !maps.EqualFunc(e.View().Attributes, s.Entry.View().Attributes, slices.Equal)
			if err == nil && (edited || strings.HasPrefix(turn.Replies[0].Message, "the call disturbed")) {
				err = &episode.SensorError{Tool: &tool}
			}
			if err != nil {
				p.Broke(analysis.Sensor, s, err, analysis.Playing(s, stepOf(call)))
			}
		}
	}
}
