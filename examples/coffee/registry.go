package coffee

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

var (
	teamNames = []string{"DISCO", "GEPETTO", "RAP", "RIS", "MAC"}
	people    = []string{
		"Abdelbasset", "Alexandra", "Alexis", "Anderson", "Angela", "Ariane", "Arthur", "Camille", "Clark", "Donald", "Emma", "Florent",
		"Harris", "Hector", "Hill", "Jackson", "Jade", "Johnson", "Jones", "Lee", "Leo", "Lewis", "Lopez", "Marta", "Matthieu", "Merlin",
		"Michael", "Michel", "Mitchell", "Olivier", "Perez", "Philippe", "Roberts", "Rodriguez", "Scott", "Smith", "Solene", "Theo",
		"Thomas", "Tim", "Turner", "Walker", "Williams", "Wright", "Yanis", "Zhiang",
	}
)

type team struct {
	Name    string
	Members []string
}

// registry says who is in which team. Each task draws its own, and the agent sees it only through the two lookups.
type registry []team

func drawRegistry(r *rand.Rand, teams, size int) registry {
	staff := make(registry, 0, teams)
	names := kit.PickN(r, teamNames, teams)
	for members := range slices.Chunk(kit.PickN(r, people, teams*size), size) {
		staff = append(staff, team{names[len(staff)], members})
	}
	return staff
}

func (g registry) teams() []string {
	names := make([]string, len(g))
	for i, t := range g {
		names[i] = t.Name
	}
	return names
}

// people is sorted, so that its order does not give the teams away.
func (g registry) people() []string {
	var names []string
	for _, t := range g {
		names = append(names, t.Members...)
	}
	slices.Sort(names)
	return names
}

func (g registry) teamOf(person string) string {
	for _, t := range g {
		if slices.Contains(t.Members, person) {
			return t.Name
		}
	}
	return ""
}

type teamArgs struct {
	Team string `from:"teams" doc:"the team's name"`
}

func (g registry) peopleFromTeam() scenario.ToolOf[teamArgs] {
	return scenario.NewSensor("people_from_team", "Look up who is in a team.", func(_ scenario.View, a teamArgs) (scenario.Result, error) {
		for _, t := range g {
			if t.Name == a.Team {
				return scenario.Result{OK: true, Message: "team " + t.Name + " is " + kit.List(t.Members), Data: t.Members}, nil
			}
		}
		return scenario.Result{}, fmt.Errorf("there is no team %.80q; the registry lists %s", a.Team, kit.List(g.teams()))
	})
}

type personArgs struct {
	Person string `from:"people" doc:"the person's name"`
}

func (g registry) teamFromPeople() scenario.ToolOf[personArgs] {
	return scenario.NewSensor("team_from_people", "Look up a person's team.", func(_ scenario.View, a personArgs) (scenario.Result, error) {
		name := g.teamOf(a.Person)
		if name == "" {
			return scenario.Result{}, fmt.Errorf("the registry has nobody named %.80q", a.Person)
		}
		return scenario.Result{OK: true, Message: a.Person + " is in team " + name, Data: name}, nil
	})
}
