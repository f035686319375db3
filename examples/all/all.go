// Package all registers every example provider.
package all

// Each import registers its provider.
import (
	_ "github.com/scenarios/scenarios/examples/buttons" // my_buttons
)
