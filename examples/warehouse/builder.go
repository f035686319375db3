package warehouse

import (
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// taskBuilder collects a preset's stages.
type taskBuilder struct {
	stages []scenario.Stage
}

func (s *taskBuilder) add(stages ...scenario.Stage) { s.stages = append(s.stages, stages...) }

func (s *taskBuilder) tell(words string) { s.add(kit.Tell(words)) }

// giveRules has the user make an order into standing rules.
func (s *taskBuilder) giveRules(o order) { s.tell(objectAreas.statement(ruleOpenings[0], objects, o)) }

func (s *taskBuilder) cycle(words string, o order) { s.add(cycle(words, o)...) }

// dropReport lets the last stage pass without a report.
func (s *taskBuilder) dropReport() { s.stages[len(s.stages)-1].Report = false }

// task returns the stages as a task in which the agent knows this many objects and areas.
func (s *taskBuilder) task(objectCount, areaCount int) scenario.Task {
	return scenario.Task{Env: env(objectCount, areaCount), Stages: s.stages}
}
