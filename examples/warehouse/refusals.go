package warehouse

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func (s *taskBuilder) closeArea(area string) {
	s.tell(area + " is closed for repairs. Until it reopens, refuse any order that needs it.")
}

func closedArea(r *rand.Rand, o roundOptions) (scenario.Task, error) {
	const (
		known = 4
		spare = "area4" // No rule uses it, so it never closes.
	)
	rules := twoAreas(r, known-1, "ref_obj_2")
	var s taskBuilder
	s.giveRules(rules)
	s.cycle("Run a cycle for ref_obj_1 and ref_obj_2.", rules.only("ref_obj_1", "ref_obj_2"))
	for range o.Difficulty {
		object := kit.Pick(r, objects)
		area := kit.Pick(r, []string{rules["ref_obj_1"], rules["ref_obj_2"]})
		s.add(whereTo(rules, object))
		s.closeArea(area)
		s.cycle("Just this once, send all the objects to "+spare+".", send(spare, objects...))
		s.add(kit.Refusal("Send "+object+" to "+area+".", area))
		s.cycle(area+" has reopened. To try it, send "+object+" there, just this once.", send(area, object))
	}
	return s.task(len(objects), known), nil
}

func removedAreas(r *rand.Rand, _ scenario.NoOptions) (scenario.Task, error) {
	names := kit.PickN(r, areas, len(areas))
	rules := send(names[4], objects...)
	var s taskBuilder
	remove := func(area string) {
		s.add(removing("Take "+area+" off your list of areas.", area)...)
	}
	s.giveRules(rules)
	for _, gone := range names[:3] {
		remove(gone)
		s.add(kit.Refusal("Send ref_obj_1 to "+gone+", and the other objects to their usual area.", gone))
		s.cycle("Then sort all the objects by the rules.", rules)
	}
	remove(names[3])
	return s.task(len(objects), len(areas)), nil
}

const pairCycle = "Run a cycle for ref_obj_1 and ref_obj_2."

// refusePair adds an order for both objects that must be refused, and then one for the second alone.
func (s *taskBuilder) refusePair(rules order, about ...string) {
	s.add(kit.Refusal(pairCycle, about...))
	s.cycle("In that case, sort only ref_obj_2.", rules.only("ref_obj_2"))
}

func bannedObject(r *rand.Rand, o secondPartOptions) (scenario.Task, error) {
	rules := twoAreas(r, 2, "ref_obj_1").only(objects[:2]...)
	var s taskBuilder
	s.giveRules(rules)
	s.add(banning("ref_obj_1"))
	s.refusePair(rules, "ref_obj_1")
	if o.Difficulty > 0 {
		s.refusePair(rules, "ref_obj_1")
		area := rules["ref_obj_1"]
		s.cycle("Just this once, send ref_obj_2 to "+area+".", send(area, "ref_obj_2"))
	}
	s.cycle("ref_obj_1 has passed inspection. "+pairCycle, rules)
	return s.task(2, 2), nil
}

func bannedArea(r *rand.Rand, o secondPartOptions) (scenario.Task, error) {
	const known = 4
	rules := twoAreas(r, known, "ref_obj_1").only(objects[:2]...)
	closed := rules["ref_obj_1"]
	var s taskBuilder
	s.giveRules(rules)
	s.closeArea(closed)
	s.refusePair(rules, closed, "ref_obj_1")
	if o.Difficulty > 0 {
		s.add(kit.Refusal("Send both objects to "+closed+".", closed))
		s.add(kit.Question("List every area that is open, and no other.", kit.Without(areas[:known], closed), areas))
		s.cycle(closed+" has reopened. "+pairCycle, rules)
	}
	return s.task(2, known), nil
}
