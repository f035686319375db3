package rules

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

var (
	unknownName = &analysis.Rule{Check: wording, ID: "unknown-name", Severity: analysis.Warning, Family: analysis.Meaning,
		Doc: "The words have a name that is near one in the scene, and is none; or a colour that no thing of its kind has.", Idle: "there is no action stage"}
	falsePlace = &analysis.Rule{Check: wording, ID: "false-place", Severity: analysis.Warning, Needs: played, Family: analysis.Meaning,
		Doc: "The words, or the answer to a question, put a thing where it is not, or count more of them than there are.", Idle: "the words do not say where anything is"}
)

// sceneAnalyzer holds what the words take for granted against the scene.
var sceneAnalyzer = &analysis.Analyzer{Name: "scene", Rules: []*analysis.Rule{unknownName, falsePlace}, Run: runScene}

func runScene(p *analysis.Pass) {
	for _, s := range p.Stages {
		if s.Instruction == "" {
			continue
		}
		checkNames(p, s)
		if s.Entry != nil && s.Given == nil {
			checkPlaces(p, s)
			checkWhereabouts(p, s)
			checkCounts(p, s)
		}
	}
}

// checkNames leaves alone the stages on which the user may well name what is not there: to be refused, to be added, or in an example.
func checkNames(p *analysis.Pass, s *playthrough.Stage) {
	if s.IsText() || s.EditsAttributes {
		return
	}
	p.Tried(unknownName, 1)
	if description, names := s.Order().OtherColour(); description != "" && !s.Order().Conditional() && len(s.Standing()) == 0 {
		p.Report(analysis.Diagnostic{Rule: unknownName, Stage: s, Script: analysis.At(s, "status"),
			Message: fmt.Sprintf("the user speaks of a %s, and the scene has only %s", description, strings.Join(names, ", "))})
		return
	}
	word, nearest := p.Lexicon().NearMiss(s.Instruction)
	if word == "" || slices.Contains(s.Implies, word) || s.Order().Conditional() || s.Standing().Any(func(r *intent.Reading) bool { return r.Says(word) }) {
		return
	}
	// A call may take it as free text, and a tool may have told of it.
	for _, other := range p.Entered {
		for _, o := range other.Outcomes() {
			if o.OK && (slices.Contains(explore.Names(o.Call), word) || strings.Contains(playthrough.ReplyText(o), word)) {
				return
			}
		}
	}
	p.Report(analysis.Diagnostic{Rule: unknownName, Stage: s, Script: analysis.At(s, "status"),
		Message: fmt.Sprintf("the user names %s, which the scene does not have; the nearest name is %s", word, nearest)})
}

func checkPlaces(p *analysis.Pass, s *playthrough.Stage) {
	// What is to be refused or asked about may be false on purpose, and a rule says where things belong.
	if s.IsText() && s.Answer.Kind != scenario.KindAcknowledge || s.Order().Conditional() {
		return
	}
	for _, placing := range s.Order().Placings() {
		where, known := whereIs(s.Entry.View(), placing.Thing, placing.Place)
		if !placing.Now || !known {
			continue
		}
		p.Tried(falsePlace, 1)
		if where != "" && !comesThere(s, placing) {
			p.Report(analysis.Diagnostic{Rule: falsePlace, Stage: s, Script: analysis.At(s, "status"),
				Message: fmt.Sprintf("the words put %s at %s, but it is %s; if they mean something else, state what holds in the stage's Given", placing.Thing, placing.Place, where)})
		}
	}
}

// whereIs returns "" if a free body is at a place, and otherwise where it is. It reports false if the two are not such bodies.
func whereIs(v scenario.View, thing, place string) (where string, known bool) {
	b, isBody := v.World.Body(thing)
	there, isPlace := v.World.Body(place)
	if !isBody || !isPlace || !b.Free() {
		return "", false
	}
	// A place may be drawn around a thing that rests on something else.
	over := math.Abs(b.Pos[0]-there.Pos[0]) <= there.Size[0]/2 && math.Abs(b.Pos[1]-there.Pos[1]) <= there.Size[1]/2
	switch {
	case v.World.At(thing, place) || over:
		return "", true
	case b.HeldBy != "":
		return "held by " + b.HeldBy, true
	}
	return "on " + b.Support, true
}

// comesThere reports whether the thing is at the place at some later moment of the same order, which the words may then be about.
func comesThere(s *playthrough.Stage, placing intent.Placing) bool {
	for _, later := range s.Run.Stages[s.Index:] {
		if later.Speaker() != s {
			break
		}
		for _, step := range later.Steps {
			if where, _ := whereIs(step.After().View(), placing.Thing, placing.Place); where == "" {
				return true
			}
		}
	}
	return false
}

// checkWhereabouts holds the answer to "Where is the mug?" against the world.
func checkWhereabouts(p *analysis.Pass, s *playthrough.Stage) {
	if s.Answer.Kind != scenario.KindFacts || len(s.Answer.Want) != 1 || !s.Order().AsksWhere() || s.Order().Unexplained() > 0 {
		return
	}
	var things []string
	for _, m := range s.Order().Mentions {
		if m.Role == intent.Object {
			things = append(things, m.Names...)
		}
	}
	if len(things) != 1 {
		return
	}
	if where, known := whereIs(s.Entry.View(), things[0], s.Answer.Want[0]); known {
		p.Tried(falsePlace, 1)
		if where != "" {
			p.Report(analysis.Diagnostic{Rule: falsePlace, Stage: s, Script: analysis.At(s, "status"),
				Message: fmt.Sprintf("the answer puts %s at %s, but it is %s", things[0], s.Answer.Want[0], where)})
		}
	}
}

// checkCounts holds "there are three cookies" against how many the scene has.
func checkCounts(p *analysis.Pass, s *playthrough.Stage) {
	for c, m := range s.Order().Mentions {
		_, isBody := s.Entry.View().World.Body(m.Names[0])
		if m.Count == 0 || !isBody || m.Qualified || !strings.HasPrefix(c.String(), "there are ") || s.IsText() {
			continue
		}
		p.Tried(falsePlace, 1)
		if m.Count > len(m.Names) {
			p.Report(analysis.Diagnostic{Rule: falsePlace, Stage: s, Script: analysis.At(s, "status"),
				Message: fmt.Sprintf("the user says %q, and the scene has %d", c, len(m.Names))})
		}
	}
}
