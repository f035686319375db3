// Command scenarios tests the example scenarios that ship with this module.
package main

import (
	"github.com/scenarios/scenarios/cli"
)

func main() { cli.Main() }
