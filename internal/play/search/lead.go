package search

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// How far a value is from what a lead is about, in calls.
const (
	central   = 0.0
	related   = 0.8 // it shares a part with a central name, as snacks_spot does with snacks
	mentioned = 1.6 // the stage or its words have it
	unrelated = 3.0
)

// mostRecords is how many of a stage's records get a lead of their own.
const mostRecords = 6

// lead is one idea of what a stage is about. The leads of a search share its calls, and each ranks the states in its own way.
type lead struct {
	handicap float64
	names    map[string]float64 // the distance of each name that it knows
	parts    map[string]bool    // of the central names
	kinds    map[string]int     // how many bodies of each kind it wants moved
	helps    []episode.Move
	// heedsGoals says that the goals' shortfall is its measure of progress.
	heedsGoals bool

	distances map[*value]float64
	coarse    reached
	exact     reached
}

// leadsOf returns a lead for the moves that the goals reward, one for each record among the stage's fields, such as an order in a list
// of them, and one that only goes by names.
func leadsOf(r *run) []*lead {
	var leads []*lead
	if len(r.clues.Helps) > 0 {
		l := r.newLead()
		l.helps = r.clues.Helps
		l.heedsGoals = true
		for _, move := range l.helps {
			l.add(move.Body, move.To, r.root.survey.Places[move.Body])
		}
		leads = append(leads, l)
	}
	for _, record := range recordsOf(r.clues, r.root.episode.View().Log) {
		l := r.newLead()
		l.add(stringsOf(record)...)
		l.want(record, r.root.survey)
		leads = append(leads, l)
	}
	whole := []any{r.clues.Fields, r.clues.Goals}
	plain := r.newLead()
	plain.heedsGoals = true
	plain.add(stringsOf(whole)...)
	plain.add(r.guesses.spoken...)
	if len(leads) == 0 {
		plain.want(whole, r.root.survey)
	} else {
		plain.handicap = 2
	}
	return append(leads, plain)
}

func (r *run) newLead() *lead {
	l := &lead{names: map[string]float64{}, parts: map[string]bool{}, kinds: map[string]int{},
		distances: map[*value]float64{}, coarse: reached{}, exact: reached{}}
	for _, name := range r.guesses.mentioned {
		l.names[name] = mentioned
	}
	return l
}

// add makes names central.
func (l *lead) add(names ...string) {
	for _, name := range names {
		l.names[name] = central
		if !strings.Contains(name, " ") {
			for _, part := range partsOf(name) {
				l.parts[part] = true
			}
		}
	}
}

// want notes the bodies that some data names, and the kinds of body that it counts.
func (l *lead) want(data any, start episode.Survey) {
	bodies := slices.Collect(maps.Keys(start.Places))
	eachValue("", data, func(key string, value any) {
		kind := key
		count := 1
		switch v := value.(type) {
		case string:
			kind = v
		case float64:
			count = int(v)
		default:
			return
		}
		if count > 0 && slices.ContainsFunc(bodies, func(body string) bool { return isKindOf(body, kind) }) {
			l.kinds[kind] = max(l.kinds[kind], count)
		}
	})
}

// recordsOf returns the objects in the lists among a stage's fields. It leaves out those that are dealt with: by a goal, whose own moves
// are a better guide, or by an earlier call, which has logged a name that only this record has.
func recordsOf(clues episode.Clues, log []scenario.Entry) []any {
	var records []any
	eachValue("", clues.Fields, func(_ string, value any) {
		list, _ := value.([]any)
		for _, item := range list {
			if _, ok := item.(map[string]any); ok && (len(clues.Helps) == 0 || !contains(clues.Goals, item)) {
				records = append(records, item)
			}
		}
	})
	open := slices.DeleteFunc(slices.Clone(records), func(record any) bool { return isLogged(record, log) })
	return open[:min(len(open), mostRecords)]
}

func contains(data, wanted any) bool {
	found := false
	eachValue("", data, func(_ string, value any) { found = found || reflect.DeepEqual(value, wanted) })
	return found
}

// isLogged reports whether one entry of the log has all of a record's own strings.
func isLogged(record any, log []scenario.Entry) bool {
	var names []string
	for _, value := range record.(map[string]any) {
		if text, ok := value.(string); ok {
			names = append(names, text)
		}
	}
	return len(names) > 0 && slices.ContainsFunc(log, func(entry scenario.Entry) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !strings.Contains(entry.Value, name) })
	})
}

// distanceOf returns how far a value is from what the lead is about.
func (l *lead) distanceOf(v *value) float64 {
	distance, known := l.distances[v]
	if known {
		return distance
	}
	for _, name := range v.names {
		distance += l.distanceOfName(name) / float64(len(v.names))
	}
	l.distances[v] = distance
	return distance
}

func (l *lead) distanceOfName(name string) float64 {
	distance, known := l.names[name]
	if !known {
		distance = unrelated
	}
	for kind := range l.kinds {
		if isKindOf(name, kind) {
			return central
		}
	}
	if slices.ContainsFunc(partsOf(name), func(part string) bool { return l.parts[part] }) {
		return min(distance, related)
	}
	return distance
}

// distance returns how far a guess's arguments are from what the lead is about.
func (l *lead) distance(g *guess) float64 {
	sum := 0.0
	for _, v := range g.values {
		sum += l.distanceOf(v)
	}
	return sum
}

// What a body that has left its place adds to a lead's progress.
const (
	heldWorth     = 0.4
	underWayWorth = 0.6  // a body that a goal wants elsewhere still
	nearerWorth   = 0.3  // more, once that is within reach of its place; twice that if it is then held
	secondWorth   = 0.2  // for another such body, which may have been in the way
	movedWorth    = 1.0  // a body of a kind that is wanted
	strayWorth    = -0.2 // any other
)

// armsLength is in metres. A body that lies farther from its place has to be carried there.
const armsLength = 1.0

// progress returns how far a state has come from the start, in bodies that are where they should be.
func (l *lead) progress(start, now episode.Survey) float64 {
	sum := 0.0
	if l.heedsGoals {
		sum = float64(start.Shortfall - now.Shortfall)
	}
	left := maps.Clone(l.kinds)
	kinds := slices.Sorted(maps.Keys(left))
	var underWay []float64
	for _, body := range slices.Sorted(maps.Keys(now.Places)) {
		place := now.Places[body]
		if place == start.Places[body] || slices.Contains(l.helps, episode.Move{Body: body, To: place}) {
			continue
		}
		held := strings.HasPrefix(place, episode.InHand)
		wished := slices.ContainsFunc(l.helps, func(m episode.Move) bool { return m.Body == body })
		i := slices.IndexFunc(kinds, func(kind string) bool { return left[kind] > 0 && isKindOf(body, kind) })
		switch {
		case wished && held:
			underWay = append(underWay, heldWorth+2*l.nearness(body, start, now))
		case wished:
			underWay = append(underWay, underWayWorth+l.nearness(body, start, now))
		case i < 0:
			sum += strayWorth
		case held:
			left[kinds[i]]--
			sum += heldWorth
		default:
			left[kinds[i]]--
			sum += movedWorth
		}
	}
	if len(underWay) > 0 {
		sum += slices.Max(underWay) + secondWorth*float64(min(1, len(underWay)-1))
	}
	return sum
}

// nearness returns nearerWorth if a body has come most of the way to a place where it is wanted, or else 0.
func (l *lead) nearness(body string, start, now episode.Survey) float64 {
	for _, move := range l.helps {
		if move.Body == body && start.Apart(body, move.To) > armsLength && now.Apart(body, move.To) < armsLength {
			return nearerWorth
		}
	}
	return 0
}
