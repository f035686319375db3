// Command guide is the scenarios command, with the authoring guide's provider in place of the examples.
package main

import (
	"github.com/scenarios/scenarios/cli"
	"github.com/scenarios/scenarios/examples/guide"
	"github.com/scenarios/scenarios/scenario"
)

func main() {
	scenario.Register(guide.Provider)
	cli.Main()
}
