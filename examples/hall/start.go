package hall

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

const (
	// The attributes that list where deliveries arrive, and where they are stored.
	reception = "reception_halls"
	storage   = "storage_halls"

	// goods are the items that every delivery brings back to the reception halls.
	goods = scenario.Key[[]string]("goods")

	// mostOfKind lets the two kinds that share a storage hall fit on its table.
	mostOfKind = places / 2
)

type startOptions struct {
	Objects []string `default:"" doc:"2 to 8 items, such as book_1,pen_3, with at most two of a kind; by default one or two of each"`
}

func (o startOptions) check() error {
	var known []string
	for _, kind := range kinds {
		for n := range places {
			known = append(known, itemName(kind, n+1))
		}
	}
	for i, item := range o.Objects {
		switch {
		case !slices.Contains(known, item):
			return fmt.Errorf("there is no item %q; the kinds are %s, numbered _1 to _4", item, kit.List(kinds))
		case slices.Contains(o.Objects[:i], item):
			return fmt.Errorf("%s is listed twice", item)
		case len(ofKind(o.Objects, kindOf(item))) > mostOfKind:
			return fmt.Errorf("a storage hall has room for %d of a kind, and there are more of %s", mostOfKind, kindOf(item))
		case len(o.Objects) == 1:
			return fmt.Errorf("each reception hall needs an item, and there is only %s", item)
		}
	}
	return nil
}

func start(r *rand.Rand, o startOptions) (env scenario.Env, s scenario.State, err error) {
	if err := o.check(); err != nil {
		return env, s, fmt.Errorf("%w objects: %w", scenario.ErrOption, err)
	}
	items := o.Objects
	if len(items) == 0 {
		items = someOfEach(r, 1)
	}
	roles := kit.PickN(r, halls, len(halls))
	env = newEnv(spread(r, items, roles[:2]))
	env.Attributes[reception] = roles[:2]
	env.Attributes[storage] = roles[2:]
	env.Memory = append(env.Memory,
		"Each new order starts with all goods on the tables of the reception halls.",
		"A storage hall takes only what the order, or the storage rule that it calls on, sends there.")
	goods.Set(&s, slices.Sorted(slices.Values(items)))
	return env, s, nil
}

func startSmall(r *rand.Rand, _ scenario.NoOptions) (scenario.Env, scenario.State, error) {
	return start(r, startOptions{someOfEach(r, mostOfKind)})
}

func someOfEach(r *rand.Rand, least int) (items []string) {
	for _, kind := range kinds {
		for n := range kit.Between(r, least, mostOfKind) {
			items = append(items, itemName(kind, n+1))
		}
	}
	return items
}

// spread deals the items out to two halls, at least one to each.
func spread(r *rand.Rand, items, two []string) layout {
	items = kit.PickN(r, items, len(items))
	n := kit.Between(r, max(1, len(items)-places), min(places, len(items)-1))
	return layout{two[0]: items[:n:n], two[1]: items[n:]}
}

// kindsIn returns the kinds that the items have.
func kindsIn(items []string) []string {
	return slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return len(ofKind(items, kind)) == 0 })
}
