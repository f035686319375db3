// Command scenarios tests the example scenarios that ship with this module.
package main

import (
	"github.com/scenarios/scenarios/cli"

	_ "github.com/scenarios/scenarios/examples/all"
)

func main() { cli.Main() }
