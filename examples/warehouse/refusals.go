package warehouse

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func (s *shift) closeArea(area string) {
	s.tell(area + " is closed for repairs. Until it reopens, refuse any order that needs it.")
}

func closedArea(r *rand.Rand, o rounds) (scenario.Task, error) {
	const known, spare = 4, "area4"
	rules := twoAreas(r, known-1, "ref_obj_2")
	var s shift
	s.rules(rules)
	s.cycle("Run a cycle for ref_obj_1 and ref_obj_2.", rules.only("ref_obj_1", "ref_obj_2"))
	for range o.Difficulty {
		object, area := kit.Pick(r, objects), kit.Pick(r, rules[:2])
		s.add(whereTo(rules, object))
		s.closeArea(area)
		s.cycle("Just this once, send all the objects to "+spare+".", send(spare, objects...))
		s.add(kit.Refusal("Send "+object+" to "+area+".", area))
		s.cycle(area+" has reopened. To try it, send "+object+" there, just this once.", send(area, object))
	}
	return s.task(objectCount, known)
}

func removedAreas(r *rand.Rand, _ scenario.NoOptions) (scenario.Task, error) {
	names := kit.PickN(r, areas, len(areas))
	rules := send(names[4], objects...)
	var s shift
	remove := func(area string) {
		s.add(editing(nil, "Take "+area+" off your list of areas.", []string{area}, true)...)
	}
	s.rules(rules)
	for _, gone := range names[:3] {
		remove(gone)
		s.add(kit.Refusal("Send ref_obj_1 to "+gone+", and the other objects to their usual area.", gone))
		s.cycle("Then sort all the objects by the rules.", rules)
	}
	remove(names[3])
	return s.task(objectCount, len(areas))
}

const pairCycle = "Run a cycle for ref_obj_1 and ref_obj_2."

// refusePair is an order for both objects that must be refused, and then one for the second alone.
func (s *shift) refusePair(rules order, about ...string) {
	s.add(kit.Refusal(pairCycle, about...))
	s.cycle("In that case, sort only ref_obj_2.", rules.only("ref_obj_2"))
}

func bannedObject(r *rand.Rand, o longer) (scenario.Task, error) {
	rules := twoAreas(r, 2, "ref_obj_1").only(objects[:2]...)
	var s shift
	s.rules(rules)
	s.add(banning("ref_obj_1"))
	s.refusePair(rules, "ref_obj_1")
	if o.Difficulty > 0 {
		s.refusePair(rules, "ref_obj_1")
		s.cycle("Just this once, send ref_obj_2 to "+rules[0]+".", send(rules[0], "ref_obj_2"))
	}
	s.cycle("ref_obj_1 has passed inspection. "+pairCycle, rules)
	return s.task(2, 2)
}

func bannedArea(r *rand.Rand, o longer) (scenario.Task, error) {
	const known = 4
	rules := twoAreas(r, known, "ref_obj_1").only(objects[:2]...)
	closed := rules[0]
	var s shift
	s.rules(rules)
	s.closeArea(closed)
	s.refusePair(rules, closed, "ref_obj_1")
	if o.Difficulty > 0 {
		s.add(kit.Refusal("Send both objects to "+closed+".", closed))
		s.add(kit.Question("List every area that is open, and no other.", kit.Without(areas[:known], closed), areas))
		s.cycle(closed+" has reopened. "+pairCycle, rules)
	}
	return s.task(2, known)
}
