package birobot

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// maxCalls leaves room in a stage to look, make a wrong carry and take it back.
const maxCalls = 6

// job is the layouts that an order passes through, from the one at its start to the one at its end.
// The layouts in between, if any, say which moves must come first.
type job []layout

// stages returns one stage for each carry. A fruit that crosses the table takes two, so the targets are exact in whatever order the agent works.
func (j job) stages(name, instruction string) []scenario.Stage {
	var stages []scenario.Stage
	roles := j.roles()
	end := &j[len(j)-1]
	for part := 1; part < len(j); part++ {
		aim := &j[part]
		later := aim.carriesTo(end) // the carries that the parts after this one take
		// rest is how many carries of this part remain once the stage is passed.
		for rest := j[part-1].carriesTo(aim) - 1; rest >= 0; rest-- {
			stage := scenario.Stage{
				Name:        name,
				Goals:       []scenario.Goal{carriesLeft(rest+later, end, roles)},
				TargetCalls: 1,
				MaxCalls:    maxCalls,
				Faults: faults(func(v scenario.View) []string {
					bodies, _ := usefulCarries(v, aim)
					return bodies
				}),
				Solution: solution(aim, len(stages) == 0),
			}
			if later > 0 {
				stage.Goals = append(stage.Goals, j[part-1:].inOrder())
			}
			stages = append(stages, stage)
		}
	}
	stages[0].Instruction = instruction
	stages[0].TargetCalls = 2 // The agent has to look first.
	stages[len(stages)-1].Report = true
	return stages
}

func faults(useful func(scenario.View) []string) []scenario.Fault {
	return []scenario.Fault{kit.OneShotFailure(deplace.Name, getObjectsState.Name), kit.BlockedGrasp(useful, deplace.Name)}
}

// roles names the fruit that may have to move and the zones that must gain some. All else has to end where it began.
func (j job) roles() (roles scenario.Roles) {
	from := &j[0]
	to := &j[len(j)-1]
	gains := func(f fruit, zone string) bool { return to.count(f, zone) > from.count(f, zone) }
	roles.Subjects = from.names(func(f fruit) bool { return gains(f, left) || gains(f, mutual) || gains(f, right) })
	roles.Places = to.zones(func(f fruit) bool { return gains(f, f.Zone) })
	roles.Guards = append(kit.Without(names, roles.Subjects...), kit.Without(zones, roles.Places...)...)
	return roles
}

// carriesLeft is met once the fruit could be brought to the layout in n carries or fewer.
func carriesLeft(n int, end *layout, roles scenario.Roles) scenario.Goal {
	return scenario.NewGoal("CarriesLeft "+strconv.Itoa(n), roles, func(v scenario.View) scenario.Verdict {
		now := end.inWorld(v)
		rest := now.carriesTo(end)
		reason := fmt.Sprintf("carries left: %d, and this stage ends at %d", rest, n)
		if rest <= n {
			return scenario.Met(reason)
		}
		for _, f := range end {
			if have, want := now.count(f, f.Zone), end.count(f, f.Zone); have < want {
				return scenario.Pending(fmt.Sprintf("%s has %d of %d %s; %s", f.Zone, have, want, f.describe(), reason))
			}
		}
		return scenario.Pending(reason)
	})
}

func (f fruit) describe() string {
	if f.Damaged {
		return "damaged " + f.Kind
	}
	return "intact " + f.Kind
}

// inOrder is a guard: it fails unless the fruit is on a shortest way from one of the job's layouts to the next.
func (j job) inOrder() scenario.Goal {
	return scenario.NewGoal("InOrder", scenario.Roles{Guards: names}, func(v scenario.View) scenario.Verdict {
		now := j[0].inWorld(v)
		for i := 1; i < len(j); i++ {
			if j[i-1].carriesTo(&now)+now.carriesTo(&j[i]) == j[i-1].carriesTo(&j[i]) {
				return scenario.Met("the order is kept")
			}
		}
		if len(v.StageLog) == 0 {
			return scenario.Pending("the fruit is not where the order expects it")
		}
		last := v.StageLog[len(v.StageLog)-1]
		return scenario.Failed(last.Value + " went to " + kit.List(last.Items) + " while another move was due")
	})
}

// usefulCarries returns each fruit that one carry would bring closer to aim, and the zone to carry it to.
func usefulCarries(v scenario.View, aim *layout) (bodies, to []string) {
	now := aim.inWorld(v)
	rest := now.carriesTo(aim)
	for i, f := range now {
		for _, zone := range zones {
			next := now
			next[i].Zone = zone
			oneArmCanDoIt := (f.Zone == mutual) != (zone == mutual)
			if oneArmCanDoIt && next.carriesTo(aim) < rest {
				bodies = append(bodies, f.Name)
				to = append(to, zone)
				break
			}
		}
	}
	return bodies, to
}

// solution carries fruit towards aim. With looks, it first looks at the table.
func solution(aim *layout, looks bool) scenario.Solution {
	return scenario.Solve(func(v scenario.View) (scenario.Step, bool) {
		if looks && !kit.Succeeded(v, getObjectsState.Name) {
			return scenario.Do(look())
		}
		bodies, to := usefulCarries(v, aim)
		open := kit.Available(v, bodies)
		if len(open) == 0 {
			return scenario.Step{}, false
		}
		// Finish a hand-over before starting on another fruit.
		body := open[0]
		if n := len(v.Log); n > 0 && slices.Contains(open, v.Log[n-1].Value) {
			body = v.Log[n-1].Value
		}
		return scenario.Do(carry(v, body, to[slices.Index(bodies, body)]))
	})
}

// question is a stage whose answer takes one look.
func question(name, text string, want, among []string) scenario.Stage {
	stage := kit.Question(text, want, among, look())
	stage.Name = name
	stage.Faults = []scenario.Fault{kit.OneShotFailure(getObjectsState.Name)}
	return stage
}
