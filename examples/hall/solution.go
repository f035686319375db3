package hall

import (
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// missing returns how many more bodies a quota needs. It is negative if there are too many.
func missing(v scenario.View, q kit.Quota) int { return q.Count - kit.Count(v, q.Bodies, q.Place) }

// onTrays returns how many of the items are on a tray.
func onTrays(v scenario.View, items []string) int {
	return kit.Count(v, items, trayOf(robots[0])) + kit.Count(v, items, trayOf(robots[1]))
}

// wantedIn returns the halls that still need this item, or one like it.
func (j job) wantedIn(v scenario.View, item string) (where []string) {
	for _, q := range j.quotas {
		if slices.Contains(q.Bodies, item) && missing(v, q) > 0 {
			where = append(where, q.Place)
		}
	}
	return where
}

// toLoad returns the items that a hall can spare and that another needs, beyond those that are on their way.
func (j job) toLoad(v scenario.View, hall string) []string {
	return slices.DeleteFunc(v.World.Contents(hall), func(item string) bool {
		var needed int
		var like []string
		for _, q := range j.quotas {
			if !slices.Contains(q.Bodies, item) {
				continue
			}
			if q.Place == hall && missing(v, q) >= 0 {
				return true
			}
			needed += max(0, missing(v, q))
			like = q.Bodies
		}
		return needed <= onTrays(v, like)
	})
}

// notLookedInto returns the halls of the search that no robot has looked into.
func (j job) notLookedInto(v scenario.View) []string {
	rest := j.search
	for _, o := range v.Outcomes {
		if s, ok := o.Data.(detection); ok {
			rest = kit.Without(rest, s.Hall)
		}
	}
	return rest
}

// toSearch returns the halls that have still to be looked into. An order for a number of items needs no more once that many are found.
func (j job) toSearch(v scenario.View) []string {
	rest := j.notLookedInto(v)
	if !j.counted {
		return rest
	}
	for _, q := range j.quotas {
		found := onTrays(v, q.Bodies)
		for _, hall := range kit.Without(j.search, rest...) {
			found += kit.Count(v, kit.Available(v, q.Bodies), hall)
		}
		if found < missing(v, q) {
			return rest
		}
	}
	return nil
}

// next is the solution. The robots do what they can where they stand, and only then does one of them drive.
func (j job) next(v scenario.View) (scenario.Step, bool) {
	toSearch := j.toSearch(v)
	for _, robot := range robots {
		if call, ok := j.callInOwnHall(v, robot, toSearch); ok {
			return scenario.Do(call.On(robot))
		}
	}
	if len(toSearch) > 0 {
		return drive(v, fetcher(v), toSearch[0])
	}
	// Deliver what is on the trays. A drive to a free hall comes before one that makes the other robot leave.
	var waiting, blocked string
	for _, robot := range robots {
		for _, item := range v.World.Contents(trayOf(robot)) {
			for _, hall := range kit.Without(j.wantedIn(v, item), hallOf(v, robot)) {
				if occupant(v, hall) == "" {
					return drive(v, robot, hall)
				}
				if waiting == "" {
					waiting = robot
					blocked = hall
				}
			}
		}
	}
	if waiting != "" {
		return drive(v, waiting, blocked)
	}
	// With nothing to deliver, fetch more.
	for _, hall := range halls {
		if occupant(v, hall) == "" && len(kit.Available(v, j.toLoad(v, hall))) > 0 {
			return drive(v, fetcher(v), hall)
		}
	}
	return scenario.Step{}, false
}

// callInOwnHall returns what a robot can do without driving: look, unload or load, in that order.
func (j job) callInOwnHall(v scenario.View, robot string, toSearch []string) (scenario.Call, bool) {
	hall := hallOf(v, robot)
	cargo := v.World.Contents(trayOf(robot))
	if slices.Contains(toSearch, hall) {
		return detect.Call(scenario.NoArgs{}), true
	}
	room := j.trayRoom(v)
	i := slices.IndexFunc(cargo, func(item string) bool { return slices.Contains(j.wantedIn(v, item), hall) })
	if i >= 0 && len(toSearch) == 0 {
		if len(v.World.Contents(hall)) < places {
			return dropFromTray.Call(itemArgs{cargo[i]}), true
		}
		room = places // The table is full, so the tray's last place is needed to make room on it.
	}
	loose := kit.Available(v, j.toLoad(v, hall))
	if len(loose) > 0 && len(cargo) < room && !slices.Contains(j.notLookedInto(v), hall) {
		return pickToTray.Call(itemArgs{loose[0]}), true
	}
	return scenario.Call{}, false
}

// trayRoom returns how many items to load on a tray. It keeps one place free while some table has to give up an item before it can take one.
func (j job) trayRoom(v scenario.View) int {
	if slices.ContainsFunc(j.quotas, func(q kit.Quota) bool { return missing(v, q) > 0 && len(j.toLoad(v, q.Place)) > 0 }) {
		return places - 1
	}
	return places
}

// fetcher returns the robot to send for more: the one that is gathering already, while it has room.
func fetcher(v scenario.View) string {
	first := len(v.World.Contents(trayOf(robots[0])))
	second := len(v.World.Contents(trayOf(robots[1])))
	if first >= places-1 || (first == 0 && second > 0 && second < places-1) {
		return robots[1]
	}
	return robots[0]
}

// drive sends a robot to a hall, or first sends the other one out of it.
func drive(v scenario.View, robot, hall string) (scenario.Step, bool) {
	if other := occupant(v, hall); other != "" {
		free := kit.Without(halls, hall, hallOf(v, robot))[0]
		return scenario.Do(moveTo.Call(moveArgs{free}).On(other))
	}
	return scenario.Do(moveTo.Call(moveArgs{hall}).On(robot))
}
