package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

var (
	wrongValue = &analysis.Rule{Check: falsePass, ID: "wrong-value", Severity: analysis.ErrorUnlessGuessed, Needs: played, Deep: true, Family: analysis.Meaning,
		Doc: "It still wins with a number far off on either side, or with a switch turned off.", Idle: "the words give no number or switch that a call takes"}
	looseBound = &analysis.Rule{Check: falsePass, ID: "loose-bound", Severity: analysis.ErrorUnlessGuessed, Needs: played, Deep: true, Family: analysis.Meaning,
		Doc: "It still wins with a number outside what the user allows: the bound is one-sided, or too wide.", Idle: "the words give no number that a call takes"}
	tightBound = &analysis.Rule{Check: falseFail, ID: "tight-bound", Severity: analysis.ErrorUnlessGuessed, Needs: played, Deep: true, Family: analysis.Meaning,
		Doc: "It loses with a number inside the range that the user allows.", Idle: "the words give no range that a call takes"}
)

// numberMutator finds which numbers win, and holds them against the words.
var numberMutator = analysis.Mutator{Name: "bounds", Rules: []*analysis.Rule{wrongValue, looseBound, tightBound}, Plays: numberPlays}

// boundedNumber is a number in a call, with the range that the user allows, in the call's unit.
type boundedNumber struct {
	argument
	intent.Bound
	n      float64
	stated bool
}

func numberPlays(_ *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		for a := range arguments(in) {
			b, ok := boundOf(a)
			if !ok {
				continue
			}
			for _, play := range slices.Concat(b.outsidePlays(), b.insidePlays()) {
				if !yield(play) {
					return
				}
			}
		}
	}
}

func numberIn(a argument) (float64, bool) {
	number, ok := a.value.(json.Number)
	n, err := number.Float64()
	return n, ok && err == nil
}

// units are what a number in a call may have to be multiplied by to give the number in the words: centimetres for metres, degrees for radians.
var units = []float64{1, 100, 1000, 0.01, 0.001, 180 / math.Pi}

// boundOf finds the range that the author states, or the words give, for an argument.
func boundOf(a argument) (boundedNumber, bool) {
	n, ok := numberIn(a)
	if !ok {
		return boundedNumber{}, false
	}
	if stated := a.stage().Stated().Bounds; stated != nil {
		i := slices.IndexFunc(stated, func(b scenario.Bound) bool { return b.Param == a.param.Name && b.Least <= n && n <= b.Most })
		if i < 0 {
			return boundedNumber{}, false
		}
		return boundedNumber{argument: a, Bound: intent.Bound{Least: stated[i].Least, Most: stated[i].Most}, n: n, stated: true}, true
	}
	words := a.stage().Order()
	for _, unit := range units {
		var fits []intent.Bound
		for _, b := range words.Bounds {
			slack := 0.01 * math.Abs(n*unit)
			holds := b.Least-slack <= n*unit && n*unit <= b.Most+slack
			// In another unit an open range would hold nearly anything.
			if edge := finiteEdge(b); holds && (unit == 1 || !math.IsInf(b.Most-b.Least, 0) || math.Abs(n*unit-edge) <= math.Abs(edge)) && isAbout(a, b) {
				b.Least /= unit
				b.Most /= unit
				fits = append(fits, b)
			}
		}
		if exact := slices.IndexFunc(fits, intent.Bound.Exact); exact >= 0 {
			fits = fits[exact : exact+1]
		}
		if len(fits) == 1 && !words.GivesAsExample(fmt.Sprint(a.value)) && (!fits[0].Exact() || !words.ChoiceAbout(fits[0].Clause)) {
			return boundedNumber{argument: a, Bound: fits[0], n: n}, true
		}
	}
	b, ok := words.Mentioned(n)
	return boundedNumber{argument: a, Bound: b, n: n}, ok && !words.LeavesAChoice()
}

func finiteEdge(b intent.Bound) float64 {
	if math.IsInf(b.Least, 0) {
		return b.Most
	}
	return b.Least
}

// isAbout reports whether a bound can be taken for this argument's, and not for that of another number in the calls.
func isAbout(a argument, b intent.Bound) bool {
	for other := range arguments(a.in) {
		if _, isNumber := numberIn(other); !isNumber || other.step == a.step && other.index == a.index && other.item == a.item {
			continue
		}
		sameParam := other.param.Name == a.param.Name
		ownNames := without(explore.Names(a.made()), explore.Names(other.made()))
		named := slices.ContainsFunc(b.Clause.Mentions, func(m intent.Mention) bool { return overlaps(m.Names, ownNames) })
		switch {
		case b.Exact() && (sameParam || other.value != a.value):
		case sameParam && !named, !sameParam && !b.Clause.HasRoot(intent.Roots(a.param.Name)...):
			return false
		}
	}
	return true
}

func (b boundedNumber) whole() bool { return b.param.Type == "int" }

// margin is how far past an end of the range a number must lie to be plainly wrong.
func (b boundedNumber) margin(edge float64) float64 {
	share := 0.05
	least := 1.0
	switch {
	case b.stated:
		share = 0.001
	case b.Rough:
		share = 0.5
		least = 3
	case b.Exact(): // the user leaves the tolerance to common sense
		share = 0.3
		least = 3
	case !b.whole():
		share = 0.15
	}
	if !b.whole() {
		least = 0
	}
	if edge == 0 && !b.whole() {
		return share
	}
	// Where the user gives both ends, their distance is the measure of what matters.
	if width := b.Most - b.Least; width > 0 && !b.Rough {
		return max(min(share*math.Abs(edge), width/2), least)
	}
	return max(share*math.Abs(edge), least)
}

// outside returns numbers that the tool takes and that lie past one end of the range, the farthest first. side is -1 or 1.
func (b boundedNumber) outside(side float64) []json.Number {
	edge := b.Most
	if side < 0 {
		edge = b.Least
	}
	var numbers []json.Number
	for _, times := range []float64{12, 6, 3, 2, 1.4, 1} {
		n := edge + side*times*b.margin(edge)
		if b.whole() {
			n = side * math.Ceil(side*n)
		}
		const fullTurn = 360
		if math.IsInf(edge, 0) || n < 0 && b.n > 0 || n != b.n && math.Mod(n-b.n, fullTurn) == 0 {
			continue
		}
		if number := numberText(n); !slices.Contains(numbers, number) && b.takes(number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func numberText(n float64) json.Number {
	const digits = 1e6
	return json.Number(strconv.FormatFloat(math.Round(n*digits)/digits, 'f', -1, 64))
}

// takes reports whether the parameter's tags allow a number.
func (b boundedNumber) takes(number json.Number) bool {
	call := b.stepWith(number).Calls[b.call]
	preview, err := b.recorded().Before.Preview(call.On(b.recorded().Before.RobotOf(call)))
	return err != nil || !errors.As(preview.Refusal, new(*scenario.ArgumentError))
}

func (b boundedNumber) allowed() string {
	switch {
	case b.Exact():
		return "asks for " + string(numberText(b.Least))
	case math.IsInf(b.Most, 0):
		return "asks for at least " + string(numberText(b.Least))
	case math.IsInf(b.Least, 0):
		return "asks for at most " + string(numberText(b.Most))
	}
	return fmt.Sprintf("asks for %s to %s", numberText(b.Least), numberText(b.Most))
}

func (b boundedNumber) hint() string {
	if b.stated {
		return ""
	}
	return stateIt("Bounds")
}

func (b boundedNumber) outsidePlays() []analysis.Play {
	var plays []analysis.Play
	low := b.outside(-1)
	high := b.outside(1)
	if len(low) > 0 && len(high) > 0 {
		plays = append(plays, analysis.Play{Rule: wrongValue, Stage: b.stage(), Moves: b.with(high[0]), Guess: !b.stated && !b.stage().Words().Plain(),
			Message: fmt.Sprintf("it is still won with %s or %s in place of the user's %v in %s", low[0], high[0], b.value, b.made()),
			Confirm: func(*episode.Episode) bool { return analysis.Replay(b.in, b.with(low[0]), b.in.End()).Won }})
	}
	for _, number := range slices.Concat(high, low) {
		plays = append(plays, analysis.Play{Rule: looseBound, Stage: b.stage(), Moves: b.with(number), Guess: !b.stated,
			Message: fmt.Sprintf("it is still won with %s in place of %v in %s, though the user %s%s", number, b.value, b.made(), b.allowed(), b.hint()),
			Confirm: func(*episode.Episode) bool { return b.hasOtherEffect(number) }})
	}
	return plays
}

// hasOtherEffect reports whether a number does something else than the solution's. It does not where the motion ends at the same stop.
func (b boundedNumber) hasOtherEffect(number json.Number) bool {
	before := b.recorded().Before
	after := before.Unjudged()
	if _, err := after.Do(b.stepWith(number)); err != nil {
		return false
	}
	changes := explore.Changes(before.View(), b.recorded().After().View())
	if slices.ContainsFunc(changes, func(c explore.Change) bool { return c.Aspect == explore.Place }) && after.Key(explore.Fine) != b.recorded().After().Key(explore.Fine) {
		return true
	}
	return len(changes) == 0 || !explore.Same(changes, explore.Changes(before.View(), after.View()), after.View())
}

func (b boundedNumber) insidePlays() []analysis.Play {
	s := b.stage()
	// Something else that the agent is told may narrow the range.
	narrowed := !b.stated && (len(s.Order().Bounds) > 1 || s.Looks() || len(s.Standing()) > 0 || b.Clause.Mood != intent.Asks)
	if b.Exact() || b.Rough || narrowed || math.IsInf(b.Least, 0) && math.IsInf(b.Most, 0) {
		return nil
	}
	// A motion may miss by a little, so it is not tried at the very ends.
	atEnds := b.stated || !b.Strict && !playthrough.Moves(b.recorded().Before, b.made())
	var inside []float64
	for _, end := range []struct{ edge, inward float64 }{{b.Least, 1}, {b.Most, -1}} {
		if math.IsInf(end.edge, 0) {
			continue
		}
		inside = append(inside, end.edge+end.inward*min(b.margin(end.edge), (b.Most-b.Least)/2))
		if atEnds && b.whole() {
			inside = append(inside, end.edge)
		}
	}
	var plays []analysis.Play
	for _, n := range inside {
		if b.whole() {
			n = math.Round(n)
		}
		number := numberText(n)
		if n == b.n || n < b.Least || n > b.Most || n == 0 && !b.stated {
			continue
		}
		moves := throughStage(b.in, s, b.with(number))
		plays = append(plays, analysis.Play{Rule: tightBound, Stage: s, Must: analysis.MustWin, Moves: moves, Until: s.End(), Guess: !b.stated,
			Message: fmt.Sprintf("it is not won with %s in place of %v in %s, though the user %s%s", number, b.value, b.made(), b.allowed(), b.hint()),
			Confirm: func(*episode.Episode) bool { return analysis.Rehearse(b.recorded().Before, moves[b.step:]) != nil }})
	}
	return plays
}
