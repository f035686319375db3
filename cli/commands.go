package cli

import "github.com/spf13/cobra"

func commands() []*cobra.Command {
	return []*cobra.Command{
		listCommand(),
		showCommand(),
		testToolsCommand(),
		testRequestsCommand(),
		mergeCommand(),
		workerCommand(),
		checkCommand(),
		testAgentCommand(),
		explainCommand(),
		compareCommand(),
		exportCommand(),
		serveCommand(),
		mcpCommand(),
		diffCommand(),
		skillsCommand(),
		newCommand(),
		goTestCommand(),
	}
}
