package corpus

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

type carryArgs struct {
	Item  string `from:"items" doc:"what to carry"`
	Place string `from:"places" doc:"where to put it"`
}

var cells = kit.Grid{Rows: 2, Columns: 2, Pitch: 0.11}

var carry = scenario.NewTool("carry", "Carry one item to a place.", func(v scenario.View, a carryArgs) (scenario.Plan, error) {
	if !v.Attributes.Has("items", a.Item) {
		return scenario.Plan{}, fmt.Errorf("there is no item %s", a.Item)
	}
	if !v.Attributes.Has("places", a.Place) {
		return scenario.Plan{}, fmt.Errorf("there is no place %s", a.Place)
	}
	return kit.Carry(v, a.Item, a.Place, cells)
})

func move(item, place string) scenario.Call { return carry.Call(carryArgs{Item: item, Place: place}) }

func press(button string) scenario.Call { return kit.PressButton.Call(kit.PressArgs{ID: button}) }

// survey is the sensor that says where each item lies.
var survey = scenario.NewSensor("survey", "Say where each item is.", func(v scenario.View, _ scenario.NoArgs) (scenario.Result, error) {
	var lines []string
	for _, item := range v.Attributes["items"] {
		where := "on the table"
		for _, place := range v.Attributes["places"] {
			if v.World.At(item, place) {
				where = "in " + place
			}
		}
		lines = append(lines, item+" is "+where)
	}
	return scenario.Success(strings.Join(lines, "; ")), nil
})

// readout is the sensor that gives the state of every device.
var readout = scenario.NewSensor("readout", "Give the state of every device.", func(v scenario.View, _ scenario.NoArgs) (scenario.Result, error) {
	var lines []string
	for _, name := range v.Attributes["devices"] {
		lines = append(lines, name+": "+state(v, name))
	}
	return scenario.Success(strings.Join(lines, "; ")), nil
})

func look(sensor scenario.ToolOf[scenario.NoArgs]) scenario.Call {
	return sensor.Call(scenario.NoArgs{})
}

func state(v scenario.View, name string) string { return v.World.Prop(name, "state") }

// setState is the plan that changes a device's state at once, and logs the device.
func setState(name, to string) scenario.Plan {
	return scenario.Instantly(scenario.Success(name + " is now " + to).Logging(name).Editing(scenario.SetProp(name, "state", to)))
}

type deviceArgs struct {
	Name string `from:"devices" doc:"which one"`
}

// A control is a tool that acts on one device.
type control struct{ scenario.ToolOf[deviceArgs] }

func (c control) of(name string) scenario.Call { return c.Call(deviceArgs{Name: name}) }

func newControl(name, description string, act func(v scenario.View, device string) scenario.Plan) control {
	return control{scenario.NewTool(name, description, func(v scenario.View, a deviceArgs) (scenario.Plan, error) {
		if !v.Attributes.Has("devices", a.Name) {
			return scenario.Plan{}, fmt.Errorf("there is no %s", a.Name)
		}
		return act(v, a.Name), nil
	})}
}

// setter is the control that brings a device to one state.
func setter(name, description, to string) control {
	return newControl(name, description, func(_ scenario.View, device string) scenario.Plan { return setState(device, to) })
}

var (
	switchOn  = setter("switch_on", "Switch a device on.", "on")
	switchOff = setter("switch_off", "Switch a device off.", "off")
	openUp    = setter("open", "Open something.", "open")
	shut      = setter("shut", "Shut something.", "shut")
)

// number reads a device's state as a whole number. The tools that set such a state write nothing else.
func number(v scenario.View, name string) int {
	n, _ := strconv.Atoi(state(v, name))
	return n
}

// stepper is the control that adds a fixed amount to a device's number.
func stepper(name, description string, by int) control {
	return newControl(name, description, func(v scenario.View, device string) scenario.Plan {
		return setState(device, strconv.Itoa(number(v, device)+by))
	})
}

type levelArgs struct {
	Value int `min:"0" max:"250" doc:"the new setting"`
}

// dial is the tool that sets the number of one device.
func dial(name, description, device string) scenario.ToolOf[levelArgs] {
	return scenario.NewTool(name, description, func(_ scenario.View, a levelArgs) (scenario.Plan, error) {
		return setState(device, strconv.Itoa(a.Value)), nil
	})
}

type peopleArgs struct {
	People []string `from:"staff" doc:"whom to page"`
}

var page = scenario.NewTool("page", "Page several people at once.", func(v scenario.View, a peopleArgs) (scenario.Plan, error) {
	for _, person := range a.People {
		if !v.Attributes.Has("staff", person) {
			return scenario.Plan{}, fmt.Errorf("nobody is called %s", person)
		}
	}
	return scenario.Instantly(scenario.Success("the page went out").Logging("page", a.People...)), nil
})

type guestArgs struct {
	Guest string `from:"visitors" doc:"whom to add"`
}

var admit = scenario.NewTool("admit", "Add a visitor to the guest list.", func(v scenario.View, a guestArgs) (scenario.Plan, error) {
	if !v.Attributes.Has("visitors", a.Guest) || v.Attributes.Has("guest_list", a.Guest) {
		return scenario.Plan{}, fmt.Errorf("%s is not waiting to be admitted", a.Guest)
	}
	return scenario.Instantly(scenario.Success(a.Guest + " is on the list").Editing(scenario.AddValue("guest_list", a.Guest))), nil
})

// office is a scene with nothing to handle, only lists of names.
func office(attributes scenario.Attributes, tools ...scenario.Tool) scenario.Env {
	env := plant(names("terminal"), "on", tools...)
	env.Attributes = attributes
	return env
}
