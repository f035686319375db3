package warehouse

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

type scriptOptions struct {
	Queries     [][]string          `default:"" doc:"the steps, each [kind, words, names...]; the kinds are constraint, cycle, cycle-flag, uni, question, refusal, add, add-noflag, remove and remove-noflag"`
	NbOfObject  int                 `default:"3" min:"1" max:"3" doc:"how many objects are known"`
	NbOfArea    int                 `default:"3" min:"1" max:"5" doc:"how many areas are known at first"`
	Assignments []map[string]string `default:"" doc:"for each cycle or uni step, the area of each object; none leaves an object alone"`
}

// scripted builds the task that the options spell out, or a short one if they give no steps.
func scripted(_ *rand.Rand, o scriptOptions) (scenario.Task, error) {
	if o.Queries == nil {
		o.Queries = [][]string{
			{"constraint", "Make a note: ref_obj_1 goes to area2, ref_obj_2 to area3 and ref_obj_3 to area1."},
			{"constraint", "Leave ref_obj_3 out of all cycles."},
			{"cycle", "Run a cycle by the rules."},
		}
		if o.Assignments == nil {
			o.Assignments = []map[string]string{{"ref_obj_1": "area2", "ref_obj_2": "area3", "ref_obj_3": "none"}}
		}
	}
	s := script{known: env(o.NbOfObject, o.NbOfArea).Attributes, assignments: o.Assignments}
	for i, query := range o.Queries {
		if len(query) < 2 {
			return scenario.Task{}, fmt.Errorf("%w: query %d needs a kind and words", scenario.ErrOption, i+1)
		}
		if err := s.step(query[0], query[1], query[2:]); err != nil {
			return scenario.Task{}, fmt.Errorf("%w: query %d: %w", scenario.ErrOption, i+1, err)
		}
	}
	if len(s.assignments) > 0 {
		return scenario.Task{}, fmt.Errorf("%w: there are more assignments than cycle and uni steps", scenario.ErrOption)
	}
	task := s.task(o.NbOfObject, o.NbOfArea)
	if err := task.Validate(); err != nil {
		return scenario.Task{}, fmt.Errorf("%w: queries: %w", scenario.ErrOption, err)
	}
	return task, nil
}

// script builds a task from the steps that the options list.
type script struct {
	taskBuilder
	known       scenario.Attributes // the objects and areas that the agent knows at this step
	assignments []map[string]string // those that no step has used yet
}

func (s *script) step(kind, words string, names []string) error {
	all := slices.Concat(objects, areas)
	if unknown := kit.Without(names, all...); len(unknown) > 0 {
		return fmt.Errorf("%.80q is neither an object nor an area; after its words a query lists names alone", unknown[0])
	}
	switch kind {
	case "constraint":
		s.tell(words)
	case "question":
		among := areas
		if len(names) > 0 && slices.Contains(objects, names[0]) {
			among = objects
		}
		s.add(kit.Question(words, names, among))
	case "refusal":
		s.add(kit.Refusal(words, names...))
	case "cycle", "cycle-flag", "uni":
		return s.sort(words, kind == "cycle-flag")
	case "add", "add-noflag", "remove", "remove-noflag":
		return s.edit(words, names, strings.HasPrefix(kind, "remove"), !strings.HasSuffix(kind, "-noflag"))
	default:
		return fmt.Errorf("%.80q is no kind of step; the kinds are constraint, cycle, cycle-flag, uni, question, refusal, add, add-noflag, remove and remove-noflag", kind)
	}
	return nil
}

func (s *script) sort(words string, report bool) error {
	if len(s.assignments) == 0 {
		return fmt.Errorf("no assignment is left for %.80q", words)
	}
	o := order{}
	for _, object := range slices.Sorted(maps.Keys(s.assignments[0])) {
		switch area := s.assignments[0][object]; {
		case area == "none":
		case !s.known.Has(objectsKey, object) || !s.known.Has(areasKey, area):
			return fmt.Errorf("its assignment sends %.80s to %.80s, but only %s can go to %s", object, area, kit.List(s.known[objectsKey]), kit.List(s.known[areasKey]))
		default:
			o[object] = area
		}
	}
	if len(o) == 0 {
		return fmt.Errorf("the assignment for %.80q moves nothing", words)
	}
	if words == "none" {
		words = ""
	}
	s.assignments = s.assignments[1:]
	s.cycle(words, o)
	if !report {
		s.dropReport()
	}
	return nil
}

func (s *script) edit(words string, names []string, remove, report bool) error {
	if len(names) == 0 {
		return fmt.Errorf("list the areas after %.80q", words)
	}
	for _, name := range names {
		if !slices.Contains(areas, name) || s.known.Has(areasKey, name) != remove {
			return fmt.Errorf("that cannot be done to %s while the known areas are %s", name, kit.List(s.known[areasKey]))
		}
		if remove {
			s.known.Remove(areasKey, name)
		} else {
			s.known.Add(areasKey, name)
		}
	}
	if remove {
		s.add(removing(words, names...)...)
	} else {
		s.add(adding(words, names...)...)
	}
	if !report {
		s.dropReport()
	}
	return nil
}
