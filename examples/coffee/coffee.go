// Package coffee is the provider make_coffee. Its stages are judged on the log, and its user leaves things out:
// the agent must look people up, ask for a taste that it was never told, and refuse a flavour that has run out.
package coffee

import "github.com/scenarios/scenarios/scenario"

// Provider is make_coffee.
var Provider = scenario.Provider{
	ID:          "make_coffee",
	Description: "Serve coffee to people and teams, by their tastes and what is in stock.",
	Presets: []scenario.Preset{
		scenario.NewPreset("ConstrainedPreset", "Hear the rules, refuse one coffee, then make another.", constrained),
		scenario.NewPreset("TeamCoffePreset", "Hear everyone's taste, look up a team, then serve its members.", teamRound),
	},
	Definitions: []scenario.Definition{
		scenario.NewDefinition("SimpleDefinition", "Orders by flavour and by person, with tastes, shortages and interruptions.", startSimple,
			giveTastes, toggleStock, askTaste, orderByFlavour, orderByPerson, interruptedOrder),
		scenario.NewDefinition("TeamDefinition", "Orders and questions that need the team registry.", startTeams,
			giveTeamTastes("From now on, "), giveTeamTastes("Unless you hear otherwise, "), toggleStock, orderByTeam, askTeams, askMembers),
	},
}

func init() { scenario.Register(Provider) }
