package search

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// How unlikely a value is to suit a parameter before any call has been tried, in calls.
const (
	keyed      = 0.0 // a field or an attribute with the parameter's name holds it
	documented = 0.3 // the parameter's description names it, or one like it
	possible   = 1.4 // it is the name of something
	farFetched = 4.0 // it is only a word
)

const (
	// mostGuesses is how many calls of one tool are guessed, the likeliest first.
	mostGuesses = 1500
	// longestName is in bytes. A longer string among a stage's fields is prose.
	longestName = 60
)

// value is a guess at one argument.
type value struct {
	param  *param
	json   any // nil leaves an optional parameter out
	text   string
	names  []string // the strings inside it
	family string   // the same for names that are likely to suit the same parameters
	misfit float64
}

// param is a tool's parameter with the values that are guessed for it.
type param struct {
	scenario.Param
	tool    string
	choices []string // that its description lists
	values  []*value
}

// guess is a call that may be worth trying.
type guess struct {
	call   scenario.Call
	text   string
	values []*value
	idle   int // how often it has succeeded and changed nothing
}

// isDocumented reports whether the author's own words or fields offer each of the guess's arguments.
func (g *guess) isDocumented() bool {
	return !slices.ContainsFunc(g.values, func(v *value) bool { return v.misfit >= possible })
}

type tool struct {
	name   string
	senses bool
	asked  bool // the order has the first word of its name
	params []*param
	robots []*robotGuesses
	made   map[string]bool // the arguments of its guesses
}

type robotGuesses struct {
	action  action
	guesses []*guess
}

// guesses are the calls that a search may try, and what they are made from.
type guesses struct {
	tools []*tool
	// spoken are the names in the words of the present order and in the stage's purpose, in the order in which they come there.
	spoken []string
	// mentioned are those, and the names among the stage's fields and in all that the user has said.
	mentioned []string

	clues      episode.Clues
	attributes scenario.Attributes
	names      []string // of everything that is known
	bodies     []string // the loose ones
	order      string   // the latest that the user has said
}

func newGuesses(e *episode.Episode, clues episode.Clues, start episode.Survey) *guesses {
	g := &guesses{clues: clues, attributes: e.View().Attributes, bodies: slices.Sorted(maps.Keys(start.Places))}
	said := slices.Clone(e.Task.Env.Memory)
	for _, stage := range e.Task.Stages[:e.Index()+1] {
		g.order = cmp.Or(stage.Instruction, g.order)
		said = append(said, stage.Instruction)
	}
	g.names = slices.Clone(clues.Things)
	for _, key := range g.attributes.Keys() {
		g.names = append(g.names, g.attributes[key]...)
	}
	for _, key := range e.Task.Env.Names.Keys() {
		g.names = append(g.names, e.Task.Env.Names[key]...)
	}
	own := g.ownNames()
	g.names = distinct(slices.Concat(own, g.names))
	g.spoken = distinct(slices.Concat(g.namesIn(g.order), g.namesIn(clues.Purpose)))
	g.mentioned = slices.Concat(own, g.spoken, g.namesIn(strings.Join(said, "\n")))
	for _, declared := range e.Task.Env.Tools {
		t := &tool{name: declared.Name, senses: declared.Senses, made: map[string]bool{}}
		t.asked = beginsWithOneOf(t.name, partsOf(g.order))
		for _, each := range declared.Params {
			p := &param{Param: each, tool: t.name, choices: choicesIn(each.Doc)}
			g.fill(p, declared.Description)
			t.params = append(t.params, p)
		}
		for _, robot := range e.Robots() {
			t.robots = append(t.robots, &robotGuesses{action: action{robot: robot, tool: t.name}})
		}
		g.tools = append(g.tools, t)
		g.combine(t)
	}
	return g
}

// ownNames returns the names among the fields of the stage and its goals. A key is one only if something is named for it.
func (g *guesses) ownNames() []string {
	var own []string
	eachValue("", []any{g.clues.Fields, g.clues.Goals}, func(key string, value any) {
		if value != 0.0 && slices.ContainsFunc(g.names, func(name string) bool { return isKindOf(name, key) }) {
			own = append(own, key)
		}
		if name, ok := value.(string); ok && name != "" && len(name) <= longestName {
			own = append(own, name)
		}
	})
	return own
}

// distinct returns the first of each name, in order.
func distinct(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		again := seen[name]
		seen[name] = true
		return again
	})
}

// namesIn returns the known names that a text has, in its order.
func (g *guesses) namesIn(text string) []string {
	found := slices.DeleteFunc(slices.Clone(g.names), func(name string) bool { return indexOfName(text, name) < 0 })
	slices.SortStableFunc(found, func(a, b string) int { return indexOfName(text, a) - indexOfName(text, b) })
	return found
}

// isAskedFor reports whether the order has the verb of a call's tool, and each of its names.
func (g *guesses) isAskedFor(call scenario.Call) bool {
	named := g.namesIn(g.order)
	isUnnamed := func(a scenario.Arg) bool {
		return slices.ContainsFunc(stringsOf(a.Value), func(name string) bool { return !slices.Contains(named, name) })
	}
	return len(call.Args) > 0 && beginsWithOneOf(call.Tool, partsOf(g.order)) && !slices.ContainsFunc(call.Args, isUnnamed)
}

// add gives a parameter a value, or lowers the misfit of one that it has.
func (g *guesses) add(p *param, data any, misfit float64) {
	encoded, _ := json.Marshal(data) // it is a JSON value
	text := string(encoded)
	if i := slices.IndexFunc(p.values, func(v *value) bool { return v.text == text }); i >= 0 {
		p.values[i].misfit = min(p.values[i].misfit, misfit)
		return
	}
	v := &value{param: p, json: data, text: text, names: stringsOf(data), family: text, misfit: misfit}
	if name, ok := data.(string); ok {
		v.family = g.familyOf(name)
		if slices.Contains(p.choices, name) {
			v.family = "choice"
		}
	}
	p.values = append(p.values, v)
}

func (g *guesses) familyOf(name string) string {
	for _, key := range g.attributes.Keys() {
		if slices.Contains(g.attributes[key], name) {
			return "attribute " + key
		}
	}
	if slices.Contains(g.bodies, name) {
		return "body"
	}
	if stemOf(name) == name {
		return "word " + name
	}
	return "stem " + stemOf(name)
}

// fill guesses a parameter's values, by its type.
func (g *guesses) fill(p *param, toolDoc string) {
	if p.Optional {
		g.add(p, nil, keyed)
	}
	switch p.Type {
	case "bool":
		g.add(p, true, keyed)
		g.add(p, false, keyed)
	case "int", "float":
		g.fillNumbers(p)
	case "list":
		g.fillLists(p)
	case "dict":
		g.fillDicts(p)
	default:
		g.fillNames(p, toolDoc)
	}
}

// eachField shows see all that the stage and its goals hold, with the misfit that its key gives it for a parameter.
func (g *guesses) eachField(p *param, see func(value any, misfit float64)) {
	eachValue("", []any{g.clues.Fields, g.clues.Goals}, func(key string, value any) {
		if key == p.Name {
			see(value, keyed)
		} else {
			see(value, possible)
		}
	})
}

func (g *guesses) fillNames(p *param, toolDoc string) {
	hasField := false
	g.eachField(p, func(data any, misfit float64) {
		if name, ok := data.(string); ok && misfit == keyed {
			g.add(p, name, keyed)
			hasField = true
		}
	})
	others := possible
	if hasField {
		others += possible / 2
	}
	about := partsOf(p.Name + " " + p.Doc)
	for _, key := range g.attributes.Keys() {
		if slices.ContainsFunc(partsOf(key), func(part string) bool { return slices.Contains(about, part) }) {
			for _, name := range g.attributes[key] {
				g.add(p, name, documented)
			}
		}
	}
	examples := wordsOf(p.Doc)
	for _, name := range g.names {
		if slices.ContainsFunc(examples, func(word string) bool { return word == name || word != stemOf(word) && stemOf(word) == stemOf(name) }) {
			g.add(p, name, documented)
		}
		g.add(p, name, others)
	}
	if slices.ContainsFunc(about, func(part string) bool { return slices.Contains(bodyWords, part) }) {
		for _, body := range g.bodies {
			g.add(p, body, documented+documented)
		}
	}
	for _, choice := range p.choices {
		g.add(p, choice, documented/2)
	}
	g.addWords(p, p.Doc)
	for _, word := range slices.Concat(wordsOf(g.order), wordsOf(g.clues.Purpose), wordsOf(toolDoc)) {
		g.add(p, word, farFetched+1)
	}
}

// addWords guesses that a text about a parameter lists its values. A word that is part of a known name is the likelier.
func (g *guesses) addWords(p *param, text string) {
	for _, word := range wordsOf(text) {
		g.add(p, word, farFetched-1)
		if slices.ContainsFunc(g.names, func(name string) bool { return slices.Contains(strings.Split(name, "_"), word) }) {
			g.add(p, word, documented+documented)
		}
	}
}

// spokenNumbers returns the numbers in the words, or else those that end the names there.
func (g *guesses) spokenNumbers() []string {
	numbers := numbersOf(g.order)
	if len(numbers) > 0 {
		return numbers
	}
	for _, name := range g.spoken {
		numbers = append(numbers, suffixPattern.FindAllString(name, 1)...)
	}
	return numbers
}

func (g *guesses) fillNumbers(p *param) {
	add := func(number, misfit float64) {
		if p.Type == "float" || number == float64(int64(number)) {
			g.add(p, json.Number(strconv.FormatFloat(number, 'f', -1, 64)), misfit)
		}
	}
	for _, number := range parseAll(slices.Concat(g.spokenNumbers(), numbersOf(g.clues.Purpose))) {
		add(number, keyed)
		// The words may give a direction in place of a sign, and centimetres or per cent in place of the tool's unit.
		add(-number, farFetched/2)
		add(number/100, farFetched/2)
	}
	g.eachField(p, func(data any, misfit float64) {
		if number, ok := data.(float64); ok {
			add(number, misfit)
		}
	})
	bounds := parseAll(numbersOf(p.Doc))
	if len(bounds) < 2 {
		bounds = append(bounds, 0, 10)
	}
	const steps = 10
	low := slices.Min(bounds)
	high := slices.Max(bounds)
	for i := range steps + 1 {
		add(min(low+float64(i), high), farFetched/2)
		add((low*float64(steps-i)+high*float64(i))/steps, farFetched/2)
	}
}

func parseAll(texts []string) []float64 {
	var numbers []float64
	for _, text := range texts {
		number, _ := strconv.ParseFloat(text, 64) // a pattern has matched it
		numbers = append(numbers, number)
	}
	return numbers
}

func (g *guesses) fillLists(p *param) {
	g.eachField(p, func(data any, misfit float64) {
		list, ok := data.([]any)
		if ok && len(list) > 0 && !slices.ContainsFunc(list, isObject) {
			g.add(p, withNumbers(list), misfit)
		}
	})
	var numbers []any
	for _, text := range g.spokenNumbers() {
		numbers = append(numbers, json.Number(text))
	}
	lists := map[string][]any{"numbers": numbers}
	for _, name := range g.spoken {
		lists[g.familyOf(name)] = append(lists[g.familyOf(name)], name)
		lists["all"] = append(lists["all"], name)
	}
	for _, move := range g.clues.Helps {
		if !slices.Contains(lists["to "+move.To], any(move.Body)) {
			lists["to "+move.To] = append(lists["to "+move.To], move.Body)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(lists)) {
		if len(lists[key]) > 0 {
			g.add(p, lists[key], documented)
		}
	}
	for _, number := range numbers {
		g.add(p, []any{number}, possible)
	}
	for _, name := range g.names {
		g.add(p, []any{name}, farFetched/2)
	}
}

func (g *guesses) fillDicts(p *param) {
	g.eachField(p, func(data any, misfit float64) {
		if isObject(data) {
			g.add(p, withNumbers(data), misfit)
		}
	})
	moves := map[string]any{}
	for _, move := range g.clues.Helps {
		moves[move.Body] = move.To
		g.add(p, map[string]any{move.Body: move.To}, possible)
	}
	pairs := map[string]any{}
	for pair := range slices.Chunk(g.namesIn(g.order), 2) {
		pairs[pair[0]] = pair[len(pair)-1]
	}
	g.add(p, moves, documented)
	g.add(p, pairs, possible)
}

func isObject(data any) bool {
	_, ok := data.(map[string]any)
	return ok
}

// withNumbers returns a copy of a decoded JSON value with its numbers as a call holds them.
func withNumbers(data any) any {
	return mapLeaves(data, func(leaf any) any {
		if number, ok := leaf.(float64); ok {
			return json.Number(strconv.FormatFloat(number, 'f', -1, 64))
		}
		return leaf
	})
}

// mapLeaves returns a copy of a JSON value with f applied to its keys, and to all that is neither a list nor an object.
func mapLeaves(data any, f func(any) any) any {
	switch v := data.(type) {
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = mapLeaves(item, f)
		}
		return list
	case map[string]any:
		object := map[string]any{}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			object[f(key).(string)] = mapLeaves(v[key], f)
		}
		return object
	}
	return f(data)
}

// combine gives a tool the likeliest combinations of its parameters' values, apart from those that it has.
func (g *guesses) combine(t *tool) {
	type combination struct {
		values []*value
		misfit float64
	}
	combinations := []combination{{}}
	for _, p := range t.params {
		var longer []combination
		for _, v := range p.values {
			misfit := v.misfit
			if len(v.names) > 0 && !slices.Contains(g.mentioned, v.names[0]) {
				misfit += possible / 2
			}
			for _, c := range combinations {
				longer = append(longer, combination{values: append(slices.Clip(c.values), v), misfit: c.misfit + misfit})
			}
		}
		slices.SortStableFunc(longer, func(a, b combination) int { return cmp.Compare(a.misfit, b.misfit) })
		combinations = longer[:min(len(longer), mostGuesses)]
	}
	for _, c := range combinations {
		call := scenario.Call{Tool: t.name}
		for _, v := range c.values {
			if v.json != nil {
				call.Args = append(call.Args, scenario.Arg{Name: v.param.Name, Value: v.json})
			}
		}
		if t.made[call.String()] {
			continue
		}
		t.made[call.String()] = true
		for _, robot := range t.robots {
			if len(t.robots) > 1 {
				call.Robot = robot.action.robot
			}
			robot.guesses = append(robot.guesses, &guess{call: call, text: call.String(), values: c.values})
		}
	}
}
