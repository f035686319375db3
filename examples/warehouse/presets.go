package warehouse

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

const fullCycle = "Run a cycle for all the objects."

type interruptOptions struct {
	NbOfObject   int    `default:"3" min:"3" max:"3" doc:"how many objects are known"`
	NbOfArea     int    `default:"5" min:"1" max:"5" doc:"how many areas are known"`
	Interruption string `default:"priority" enum:"priority,question" doc:"what the user cuts in with: an urgent object, or a question"`
}

func interruptedCycle(r *rand.Rand, o interruptOptions) (scenario.Task, error) {
	all := order{}
	for _, object := range objects {
		all[object] = kit.Pick(r, areas[:o.NbOfArea])
	}
	urgent := kit.Pick(r, objects)
	others := kit.Without(objects, urgent)
	cut := urgentCycle{order: all, told: all, urgent: urgent}.urgentStage()
	if o.Interruption == "question" {
		cut = whereTo(all, others[1])
	}
	var s taskBuilder
	s.giveRules(all.only(others...))
	s.add(kit.Interrupt(cycle("Run a cycle for "+kit.List(others)+".", all.only(others...)), 1, cut)...)
	return s.task(o.NbOfObject, o.NbOfArea), nil
}

type secondPartOptions struct {
	Difficulty int `default:"0" min:"0" max:"1" doc:"1 adds a second part"`
}

type secondCycleOptions struct {
	Difficulty int `default:"0" min:"0" max:"100" doc:"1 or more adds a change of rule and a second cycle"`
}

// firstRule is judged exactly as MAGMA judges it: only an ordered object in a wrong known area loses, and nothing is reported.
func firstRule(_ *rand.Rand, o secondCycleOptions) (scenario.Task, error) {
	const known = 3
	var s taskBuilder
	sort := func(words string, o order) {
		var guards []scenario.Goal
		for _, object := range o.objects() {
			guards = append(guards, kit.NotAt([]string{object}, kit.Without(areas[:known], o[object])))
		}
		stages := sortingStages(o, guards...)
		stages[0].Instruction = words
		stages[len(stages)-1].ResetAtEnd = true
		s.add(stages...)
	}
	rules := send("area2", objects...)
	s.add(kit.Question("Has anyone told you where ref_obj_1 goes?", nil, areas))
	s.giveRules(rules)
	sort("As a trial, sort ref_obj_1 alone.", rules.only("ref_obj_1"))
	sort(fullCycle, rules)
	if o.Difficulty > 0 {
		s.giveRules(send("area1", "ref_obj_2"))
		sort(fullCycle, rules.and("area1", "ref_obj_2"))
	}
	return s.task(len(objects), known), nil
}

type repeatOptions struct {
	Difficulty int `default:"1" min:"0" max:"3" doc:"how often the first cycle is repeated"`
}

func newArea(r *rand.Rand, o repeatOptions) (scenario.Task, error) {
	odd := kit.Pick(r, objects)
	pair := kit.Without(objects, odd)
	rules := send("area1", pair...)
	var s taskBuilder
	s.giveRules(rules)
	for range 1 + o.Difficulty {
		s.cycle("Run a cycle for "+kit.List(pair)+".", rules)
	}
	s.add(kit.Question("Which object has no area yet?", []string{odd}, objects))
	s.add(adding("Add area4 to your list of areas: "+odd+" goes there in future.", "area4")...)
	s.cycle(fullCycle, rules.and("area4", odd))
	return s.task(len(objects), 2), nil
}

type roundOptions struct {
	Difficulty int `default:"3" min:"0" max:"100" doc:"how many rounds follow the first order"`
}

// twoAreas draws rules that send one object to an area of its own, and the others to a second.
func twoAreas(r *rand.Rand, known int, odd string) order {
	to := kit.PickN(r, areas[:known], 2)
	return send(to[0], objects...).and(to[1], odd)
}

func changingRules(r *rand.Rand, o roundOptions) (scenario.Task, error) {
	rules := twoAreas(r, len(areas), "ref_obj_1")
	var s taskBuilder
	s.giveRules(rules)
	s.cycle(fullCycle, rules)
	for range o.Difficulty {
		object := kit.Pick(r, objects)
		rules = rules.and(pickOther(r, areas, rules[object]), object)
		s.giveRules(rules.only(object))
		s.cycle(fullCycle, rules)
	}
	return s.task(len(objects), len(areas)), nil
}

type oneOffOptions struct {
	Difficulty int `default:"0" min:"0" max:"100" doc:"how many one-off orders come between the cycles"`
}

func narrowCycles(r *rand.Rand, o oneOffOptions) (scenario.Task, error) {
	rules := twoAreas(r, len(areas), "ref_obj_1")
	usual := rules.only("ref_obj_2", "ref_obj_3")
	var s taskBuilder
	s.tell("Unless I name objects, a cycle covers only those that go to " + usual["ref_obj_2"] + ".")
	s.giveRules(rules)
	s.cycle("Run a cycle.", usual)
	s.cycle("Another cycle, please.", usual)
	for range o.Difficulty {
		once := send(kit.Pick(r, areas), "ref_obj_1", "ref_obj_2")
		s.cycle("Just this once, send "+once.spell()+".", once)
		s.cycle("Run a cycle.", usual)
	}
	return s.task(len(objects), len(areas)), nil
}

type foodOptions struct {
	Difficulty   int  `default:"0" min:"0" max:"1" doc:"1 moves both categories after every two cycles"`
	CycleRequest int  `default:"4" min:"2" max:"100" doc:"how many cycles, rounded down to an even number"`
	MultiSteps   bool `default:"false" doc:"always ask for two cycles in one instruction"`
}

func foodAndDrinks(r *rand.Rand, o foodOptions) (scenario.Task, error) {
	food := kit.Pick(r, objects)
	drinks := kit.Without(objects, food)
	var s taskBuilder
	orders := map[string]order{}
	chooseAreas := func() {
		to := kit.PickN(r, areas, 2)
		orders["drinks"] = send(to[0], drinks...)
		orders["food"] = send(to[1], food)
		s.tell("Until further notice, drinks go to " + to[0] + ", and food goes to " + to[1] + ".")
	}
	chooseAreas()
	s.tell(kit.List(drinks) + " are drinks, and " + food + " is food.")
	for round := range o.CycleRequest / 2 {
		if round > 0 && o.Difficulty > 0 {
			chooseAreas()
		}
		if r.IntN(2) == 0 || o.MultiSteps {
			s.add(twoCycles("Sort the drinks, and after them the food.", orders["drinks"], orders["food"])...)
			continue
		}
		for _, i := range r.Perm(2) {
			kind := []string{"drinks", "food"}[i]
			s.cycle("Run a cycle for the "+kind+".", orders[kind])
		}
	}
	return s.task(len(objects), len(areas)), nil
}

func singleMoves(r *rand.Rand, o roundOptions) (scenario.Task, error) {
	const known = 4
	rules := twoAreas(r, known, "ref_obj_2")
	var s taskBuilder
	s.giveRules(rules)
	s.cycle("Put ref_obj_2 where it belongs.", rules.only("ref_obj_2"))
	s.dropReport()
	for range o.Difficulty {
		move := rules.only(kit.Pick(r, objects))
		s.cycle("One move only: carry "+move.spell()+".", move)
		s.dropReport()
		s.tell("Thank you. Stand by until I need you.")
	}
	return s.task(len(objects), known), nil
}

func replaceArea(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
	var s taskBuilder
	s.add(removing("We are done with area2: take it off your list of areas.", "area2")...)
	s.add(adding("Add area4 in its place. ref_obj_1 goes there in future.", "area4")...)
	s.cycle("Run a cycle for ref_obj_1 and ref_obj_2. Whatever has no rule goes to area1.", order{"ref_obj_1": "area4", "ref_obj_2": "area1"})
	return s.task(2, 2), nil
}

func addTwoAreas(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
	rules := order{"ref_obj_1": "area4", "ref_obj_2": "area5", "ref_obj_3": "area5"}
	var s taskBuilder
	s.add(adding("Add area4 and area5 to your list of areas.", "area4", "area5")...)
	s.giveRules(rules)
	s.cycle(fullCycle, rules)
	return s.task(len(objects), 2), nil
}
