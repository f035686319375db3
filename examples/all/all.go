// Package all registers every example provider.
package all

// Each import registers its provider.
import (
	_ "github.com/scenarios/scenarios/examples/birobot" // bi_robot_sorting
	_ "github.com/scenarios/scenarios/examples/buttons" // my_buttons
	_ "github.com/scenarios/scenarios/examples/coffee"  // make_coffee
	_ "github.com/scenarios/scenarios/examples/colorsorting"
	_ "github.com/scenarios/scenarios/examples/hall" // hall_sorting
	_ "github.com/scenarios/scenarios/examples/kitchen"
	_ "github.com/scenarios/scenarios/examples/laundry"
	_ "github.com/scenarios/scenarios/examples/perception"
	_ "github.com/scenarios/scenarios/examples/pressbutton"
	_ "github.com/scenarios/scenarios/examples/warehouse" // warehouse_sorting
)
