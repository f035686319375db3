package search

import (
	"math"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// nonsense is a name that nothing has. What a tool says of it is how that tool refuses a name that it does not know.
const nonsense = "xyzzy"

// What experience adds to the cost of a guess, in calls.
const (
	sensingCost       = 2.5 // a tool that only looks is seldom needed to win
	refusedHereCost   = 2.5 // for each refusal of the tool in this state that did not depend on the arguments
	acceptedHereCost  = 0.6 // for each call of the tool that this state has accepted
	strangerCost      = 2.5 // the parameter has accepted values, and none of this one's family
	unknownFamilyCost = 2.0 // the tool does not know another name of this one's family
	neverAcceptedCost = 0.6 // for each doubling of the refusals of a value that has never been accepted
	blamedCost        = 8.0 // a refusal in this state has named one of the arguments alone
	blamedBeforeCost  = 3.0 // one did so before another robot's call
	seldomCost        = 0.4 // for each doubling of a tool's refusals, over its calls that changed something
	idleCost          = 1.0 // for each doubling of a tool's calls that changed nothing, over those that changed something
)

// learnt is what the calls so far have shown of the tools. It lasts from stage to stage.
type learnt struct {
	attributes uint64
	domains    map[slot]*domain
	// unknownName says of a refusal, with the argument blanked, whether the tool says the same of nonsense.
	unknownName map[wording]bool
	idle        map[action]int
	useful      map[action]int
	refused     map[action]int

	// costs holds what each value costs each lead, until more is learnt of its parameter.
	costs map[*param]map[leadValue]float64
}

type slot struct{ tool, param string }

type wording struct {
	slot
	text string
}

type leadValue struct {
	lead  *lead
	value *value
}

// domain is what is known of the values that one parameter takes. Values are kept by their text.
type domain struct {
	accepted        map[string]*value
	families        map[string]bool // of the accepted values
	unknown         map[string]bool
	unknownFamilies map[string]bool
	refused         map[string]int
}

func newLearnt() *learnt {
	return &learnt{domains: map[slot]*domain{}, unknownName: map[wording]bool{},
		idle: map[action]int{}, useful: map[action]int{}, refused: map[action]int{}}
}

// begin starts a run. Which names a tool knows may depend on the attributes, so that is forgotten when they have changed.
func (l *learnt) begin(attributes scenario.Attributes) {
	l.costs = map[*param]map[leadValue]float64{}
	clear(l.refused)
	key := episode.KeyOf(0, attributes, nil)
	for _, d := range l.domains {
		clear(d.refused)
		if key != l.attributes {
			clear(d.unknown)
			clear(d.unknownFamilies)
		}
	}
	l.attributes = key
}

func (l *learnt) domainOf(p *param) *domain {
	at := slot{tool: p.tool, param: p.Name}
	if l.domains[at] == nil {
		l.domains[at] = &domain{accepted: map[string]*value{}, families: map[string]bool{}, unknown: map[string]bool{},
			unknownFamilies: map[string]bool{}, refused: map[string]int{}}
	}
	return l.domains[at]
}

// actionCost returns what all the guesses of one robot's tool cost from a node.
func (l *learnt) actionCost(n *node, a action, senses bool) float64 {
	cost := idleCost * math.Log2(1+float64(l.idle[a])/float64(1+4*l.useful[a]))
	cost += seldomCost * math.Log2(1+float64(l.refused[a])/float64(1+4*l.useful[a]))
	if senses {
		cost += sensingCost
	}
	if here := n.replies[a]; here != nil && here.accepted > 0 {
		cost += acceptedHereCost * float64(here.accepted)
	} else if here != nil {
		cost += refusedHereCost * math.Log2(1+float64(here.refused))
	}
	return cost
}

// guessCost returns what a guess's arguments cost a lead. It is infinite for a name that the tool does not know.
func (l *learnt) guessCost(g *guess, by *lead) float64 {
	sum := 0.0
	for _, v := range g.values {
		costs := l.costs[v.param]
		if costs == nil {
			costs = map[leadValue]float64{}
			l.costs[v.param] = costs
		}
		cost, known := costs[leadValue{by, v}]
		if !known {
			cost = l.valueCost(v, by)
			costs[leadValue{by, v}] = cost
		}
		sum += cost
	}
	return sum
}

func (l *learnt) valueCost(v *value, by *lead) float64 {
	d := l.domainOf(v.param)
	// A distance counts only beyond that of the nearest value that the parameter is likely to take.
	nearest := unrelated
	for _, other := range v.param.values {
		if d.families[other.family] {
			nearest = min(nearest, by.distanceOf(other))
		}
	}
	cost := by.distanceOf(v)
	if len(d.accepted) > 0 {
		cost = max(0, cost-nearest)
	} else {
		cost /= unrelated // until then it only breaks ties among values that suit equally
	}
	switch {
	case d.accepted[v.text] != nil:
		return cost
	case d.unknown[v.text]:
		return math.Inf(1)
	case d.families[v.family]:
	case d.unknownFamilies[v.family]:
		cost += v.misfit + unknownFamilyCost
	case len(d.accepted) > 0:
		cost += v.misfit + strangerCost*min(1, v.misfit*v.misfit)
	default:
		cost += v.misfit
	}
	if d.families[v.family] {
		return cost + neverAcceptedCost/2*math.Log2(1+float64(d.refused[v.text]))
	}
	return cost + neverAcceptedCost*math.Log2(1+float64(d.refused[v.text]))
}

// learn takes in what a guess did.
func (r *run) learn(from *node, g *guess, made *edge) error {
	l := r.learnt
	a := action{robot: from.episode.RobotOf(g.call), tool: g.call.Tool}
	o := made.outcome
	for _, v := range g.values {
		delete(l.costs, v.param)
	}
	if o.OK || o.Fault != "" {
		from.repliesTo(a).accepted++
		for _, v := range g.values {
			d := l.domainOf(v.param)
			d.accepted[v.text] = v
			d.families[v.family] = true
		}
		if made.to != nil && made.to.coarse == from.coarse {
			// One idle call, such as a drive to where the robot is, says little of the tool's others.
			if g.idle == 0 || len(g.values) == 0 {
				l.idle[a]++
			}
			g.idle++
		} else {
			l.useful[a]++
		}
		return nil
	}
	blamed := slices.DeleteFunc(slices.Clone(g.values), func(v *value) bool {
		name, ok := v.json.(string)
		return !ok || indexOfName(o.Message, name) < 0
	})
	here := from.repliesTo(a)
	from.noteObstacle(a, o.Message)
	// A refusal that names no argument is still put down to a lone one, if the state has accepted another or the words are known.
	if len(blamed) == 0 && len(g.values) == 1 && len(g.values[0].names) == 1 && g.values[0].param.Type == "str" {
		r.takeWords(g.values[0].param, o.Message)
		if here.accepted > 0 || l.isUnknownName(o) || strangePattern.MatchString(o.Message) {
			blamed = g.values
		}
	}
	switch len(blamed) {
	case 0:
		here.refused++
		l.refused[a]++
	case 1:
		here.blamed = append(here.blamed, blamed[0])
	}
	for _, v := range blamed {
		l.domainOf(v.param).refused[v.text]++
	}
	if len(blamed) != 1 {
		return nil
	}
	return r.learnName(from, g, blamed[0], o.Message)
}

// learnName finds out whether a refusal that names an argument says that the tool does not know that name.
func (r *run) learnName(from *node, g *guess, v *value, message string) error {
	l := r.learnt
	w := wordingOf(g.call.Tool, v.param.Name, v.json.(string), message)
	unknown, known := l.unknownName[w]
	if !known {
		probe := g.call
		probe.Args = slices.Clone(probe.Args)
		probe.Args[slices.IndexFunc(probe.Args, func(a scenario.Arg) bool { return a.Name == v.param.Name })].Value = nonsense
		made, err := r.try(from, probe)
		if err != nil {
			return err
		}
		unknown = !made.outcome.OK && wordingOf(g.call.Tool, v.param.Name, nonsense, made.outcome.Message) == w
		l.unknownName[w] = unknown
	}
	if unknown {
		d := l.domainOf(v.param)
		// A tool may say the same of a name that it does not know and of one that is not there just now.
		d.unknown[v.text] = !d.families[v.family] && !r.isBody(v.json.(string))
		d.unknownFamilies[v.family] = true
		r.takeWords(v.param, w.text)
	}
	return nil
}

func (r *run) isBody(name string) bool {
	return slices.ContainsFunc(r.clues.Helps, func(m episode.Move) bool { return m.Body == name })
}

// takeWords guesses that a refusal lists the values that the tool would take.
func (r *run) takeWords(p *param, message string) {
	before := len(p.values)
	r.guesses.addWords(p, message)
	if len(p.values) > before {
		i := slices.IndexFunc(r.guesses.tools, func(t *tool) bool { return t.name == p.tool })
		r.guesses.combine(r.guesses.tools[i])
	}
}

func wordingOf(tool, param, name, message string) wording {
	if i := indexOfName(message, name); i >= 0 {
		message = message[:i] + message[i+len(name):]
	}
	return wording{slot: slot{tool: tool, param: param}, text: strings.TrimSpace(message)}
}

// isUnknownName reports whether a refusal is known to say that the tool does not know one of the call's names.
func (l *learnt) isUnknownName(o scenario.Outcome) bool {
	return slices.ContainsFunc(o.Call.Args, func(a scenario.Arg) bool {
		name, _ := a.Value.(string)
		return l.unknownName[wordingOf(o.Call.Tool, a.Name, name, o.Message)]
	})
}

// blameCost returns what a guess costs more because a refusal in this state, or in the one before, has named one of its arguments alone.
func (n *node) blameCost(a action, g *guess) float64 {
	isAmong := func(blamed []*value) bool {
		return slices.ContainsFunc(g.values, func(v *value) bool { return slices.Contains(blamed, v) })
	}
	here := n.replies[a]
	switch {
	case here == nil:
		return 0
	case isAmong(here.blamed):
		return blamedCost
	case isAmong(here.blamedBefore):
		return blamedBeforeCost
	}
	return 0
}

// noteObstacle looks in a refusal for another robot's name. An author may well shorten it, so most of its parts will do.
func (n *node) noteObstacle(refused action, message string) {
	said := partsOf(message)
	own := partsOf(refused.robot)
	if indexOfName(message, refused.robot) >= 0 {
		return
	}
	for _, robot := range n.episode.Robots() {
		parts := partsOf(robot)
		missing := slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return slices.Contains(said, part) })
		if 2*len(missing) < len(parts) && !slices.Equal(parts, own) {
			n.inTheWay[action{robot: robot, tool: refused.tool}] = true
		}
	}
}
