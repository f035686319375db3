package coffee

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

const staffKey = scenario.Key[registry]("registry")

func startTeams(r *rand.Rand, _ scenario.NoOptions) (scenario.Env, scenario.State, error) {
	staff := drawRegistry(r, kit.Between(r, 2, 4), kit.Between(r, 2, 5))
	var state scenario.State
	staffKey.Set(&state, staff)
	return newEnv(staff, "People drink what their team drinks, so I look up the team first. If it has no flavour yet, I ask what the person wants.",
		oneOrderOnly, refuseShortage), state, nil
}

var orderByTeam = scenario.NewRequest("AskTeamCoffeePerUser", scenario.RequestFuncs[order]{
	Weight: ifPending(teamTaste, 6, 2),
	Sample: func(s *scenario.State, r *rand.Rand) order {
		t := kit.Pick(r, staffKey.Get(s))
		o := order{Opening: kit.Pick(r, openings), Cups: []cup{{s.Rules.Value(teamTaste, t.Name), kit.Pick(r, t.Members)}}}
		if o.Cups[0].Flavour == "" {
			o.Cups[0].Flavour = kit.Pick(r, flavours)
			o.Unknown = o.Cups
		}
		return o
	},
	// The first stage may be to brew, to ask or to refuse. In each case the agent must first look up the person's team.
	Stages: func(s *scenario.State, o order) []scenario.Stage {
		stages := o.stages(s)
		lookup := staffKey.Get(s).teamFromPeople().Call(personArgs{o.Cups[0].Person})
		if first := &stages[0]; first.IsText() {
			first.Lookups = []string{lookup.Tool}
			first.TargetCalls = 1
			first.Solution = scenario.Calls(lookup)
		} else {
			said := first.Instruction
			*first = brew(o.Cups[0].Flavour, lookup)
			first.Instruction = said
			first.Report = true
		}
		return stages
	},
	Apply: func(s *scenario.State, _ order) { s.Rules.Use(teamTaste) },
})

var askTeams = scenario.NewRequest("AskPeopleTeam", scenario.RequestFuncs[[]string]{
	Weight: ifPending(teamTaste, 0.75, 1),
	Sample: func(s *scenario.State, r *rand.Rand) []string {
		return kit.PickN(r, s.Attributes["people"], kit.Between(r, 1, 3))
	},
	Stages: func(s *scenario.State, names []string) []scenario.Stage {
		staff := staffKey.Get(s)
		var teams []string
		var lookups []scenario.Call
		for _, person := range names {
			teams = append(teams, staff.teamOf(person))
			lookups = append(lookups, staff.teamFromPeople().Call(personArgs{person}))
		}
		slices.Sort(teams)
		question := "Which team is %s in?"
		if len(names) > 1 {
			question = "List the teams that %s come from."
		}
		return []scenario.Stage{kit.Question(fmt.Sprintf(question, kit.List(names)), slices.Compact(teams), staff.teams(), lookups...)}
	},
})

var askMembers = scenario.NewRequest("AskPeopleInTeam", scenario.RequestFuncs[team]{
	Weight: ifPending(teamTaste, 1.5, 1),
	Sample: func(s *scenario.State, r *rand.Rand) team { return kit.Pick(r, staffKey.Get(s)) },
	Stages: func(s *scenario.State, t team) []scenario.Stage { return []scenario.Stage{whoIsIn(staffKey.Get(s), t)} },
})
