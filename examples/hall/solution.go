package hall

import (
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// missing returns how many more bodies a quota needs. It is negative if there are too many.
func missing(v scenario.View, q kit.Quota) int { return q.Count - kit.Count(v, q.Bodies, q.Place) }

// riding returns how many of the items are on a tray.
func riding(v scenario.View, items []string) int {
	return kit.Count(v, items, trayOf(robots[0])) + kit.Count(v, items, trayOf(robots[1]))
}

// wantedIn returns the halls that still need this item, or one like it.
func (e errand) wantedIn(v scenario.View, item string) (where []string) {
	for _, q := range e.quotas {
		if slices.Contains(q.Bodies, item) && missing(v, q) > 0 {
			where = append(where, q.Place)
		}
	}
	return where
}

// toLoad returns the items that a hall can spare and that another needs, beyond those that are on their way.
func (e errand) toLoad(v scenario.View, hall string) []string {
	return slices.DeleteFunc(v.World.Contents(hall), func(item string) bool {
		var needed int
		var like []string
		for _, q := range e.quotas {
			if !slices.Contains(q.Bodies, item) {
				continue
			}
			if q.Place == hall && missing(v, q) >= 0 {
				return true
			}
			needed, like = needed+max(0, missing(v, q)), q.Bodies
		}
		return needed <= riding(v, like)
	})
}

// unseen returns the halls of the search that no robot has looked into.
func (e errand) unseen(v scenario.View) []string {
	rest := e.search
	for _, o := range v.Outcomes {
		if s, ok := o.Data.(sight); ok {
			rest = kit.Without(rest, s.Hall)
		}
	}
	return rest
}

// unsearched returns the halls that have still to be looked into.
func (e errand) unsearched(v scenario.View) []string {
	rest := e.unseen(v)
	if e.counted && !slices.ContainsFunc(e.quotas, func(q kit.Quota) bool {
		found := riding(v, q.Bodies)
		for _, hall := range kit.Without(e.search, rest...) {
			found += kit.Count(v, kit.Available(v, q.Bodies), hall)
		}
		return found < missing(v, q)
	}) {
		return nil
	}
	return rest
}

// next is the solution. The robots do what they can where they stand, and only then does one of them drive.
func (e errand) next(v scenario.View) (scenario.Step, bool) {
	unsearched := e.unsearched(v)
	for _, robot := range robots {
		if call, ok := e.onTheSpot(v, robot, unsearched); ok {
			return scenario.Do(call.On(robot))
		}
	}
	if len(unsearched) > 0 {
		return drive(v, fetcher(v), unsearched[0])
	}
	var waiting, blocked string
	for _, robot := range robots {
		for _, item := range v.World.Contents(trayOf(robot)) {
			for _, hall := range kit.Without(e.wantedIn(v, item), hallOf(v, robot)) {
				if occupant(v, hall) == "" {
					return drive(v, robot, hall)
				}
				if waiting == "" {
					waiting, blocked = robot, hall
				}
			}
		}
	}
	if waiting != "" {
		return drive(v, waiting, blocked)
	}
	for _, hall := range halls {
		if occupant(v, hall) == "" && len(kit.Available(v, e.toLoad(v, hall))) > 0 {
			return drive(v, fetcher(v), hall)
		}
	}
	return scenario.Step{}, false
}

// onTheSpot returns a robot's look, unloading or loading in its own hall.
func (e errand) onTheSpot(v scenario.View, robot string, unsearched []string) (scenario.Call, bool) {
	hall, cargo := hallOf(v, robot), v.World.Contents(trayOf(robot))
	if slices.Contains(unsearched, hall) {
		return detect.Call(scenario.NoArgs{}), true
	}
	room := e.trayRoom(v)
	if i := slices.IndexFunc(cargo, func(item string) bool { return slices.Contains(e.wantedIn(v, item), hall) }); i >= 0 && len(unsearched) == 0 {
		if len(v.World.Contents(hall)) < places {
			return dropFromTray.Call(itemArgs{cargo[i]}), true
		}
		room = places
	}
	if loose := kit.Available(v, e.toLoad(v, hall)); len(loose) > 0 && len(cargo) < room && !slices.Contains(e.unseen(v), hall) {
		return pickToTray.Call(itemArgs{loose[0]}), true
	}
	return scenario.Call{}, false
}

// trayRoom keeps one place of a tray free while some table has to give up an item before it can take one.
func (e errand) trayRoom(v scenario.View) int {
	if slices.ContainsFunc(e.quotas, func(q kit.Quota) bool { return missing(v, q) > 0 && len(e.toLoad(v, q.Place)) > 0 }) {
		return places - 1
	}
	return places
}

// fetcher returns the robot to send for more: the one that is gathering already, while it has room.
func fetcher(v scenario.View) string {
	first, second := len(v.World.Contents(trayOf(robots[0]))), len(v.World.Contents(trayOf(robots[1])))
	if first >= places-1 || first == 0 && second > 0 && second < places-1 {
		return robots[1]
	}
	return robots[0]
}

// drive sends a robot to a hall, or first sends the other one out of it.
func drive(v scenario.View, robot, hall string) (scenario.Step, bool) {
	if other := occupant(v, hall); other != "" {
		robot, hall = other, kit.Without(halls, hall, hallOf(v, robot))[0]
	}
	return scenario.Do(moveTo.Call(moveArgs{hall}).On(robot))
}
