package play

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/scenario"
)

// ErrChanged is wrapped by the error for a stored Case that now makes another task than it did.
var ErrChanged = errors.New("the task has changed")

// FingerprintParts names the parts of a fingerprint, in order. Each is six hex digits, and hyphens join them.
var FingerprintParts = []string{"scene", "tools", "instructions", "goals", "budgets and faults"}

var fingerprintPattern = regexp.MustCompile(`^(?i)[0-9a-f]{6}(-[0-9a-f]{6}){4}$`)

// Fingerprint sums up what the task shows an agent and asks of it. Stored files hold it, so never change what goes into it.
//
// It leaves out positions and sizes, whose last bits differ between processors, and whatever only an author sees:
// the names of stages, solutions, waivers and source lines. It cannot see inside a function.
func (g *Game) Fingerprint() string {
	parts := []digest{g.sceneDigest(), g.toolsDigest(), g.instructionsDigest(), g.goalsDigest(), g.limitsDigest()}
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = fmt.Sprintf("%06x", uint64(part.number(0))>>40)
	}
	return strings.Join(texts, "-")
}

// Stamped returns the game's Case with its fingerprint. Call it wherever a Case is stored.
func (g *Game) Stamped() Case {
	c := g.Case
	c.Fingerprint = g.Fingerprint()
	return c
}

// Changed returns nil if the two fingerprints agree, or if either is empty. Otherwise its error wraps ErrChanged and names the parts that differ.
func Changed(stored, now string) error {
	if stored == "" || now == "" || strings.EqualFold(stored, now) {
		return nil
	}
	before := strings.Split(stored, "-")
	after := strings.Split(now, "-")
	var parts []string
	for i, name := range FingerprintParts {
		if i >= len(before) || i >= len(after) || !strings.EqualFold(before[i], after[i]) {
			parts = append(parts, name)
		}
	}
	return fmt.Errorf("%w since this was saved, in its %s", ErrChanged, strings.Join(parts, ", "))
}

// SameTask reports whether two Cases ask for the same task in the same words, so that the fingerprint of one holds for the other.
func (c Case) SameTask(other Case) bool {
	return c.Component == other.Component && c.Task == other.Task && reflect.DeepEqual(c.Draws, other.Draws) &&
		c.Seed == other.Seed && c.MaxStages == other.MaxStages && slices.Equal(c.Setup, other.Setup) && maps.Equal(c.Options, other.Options) &&
		c.Randomized == other.Randomized && c.Vocabulary == other.Vocabulary && c.Skills == other.Skills
}

// verify holds the game to its Case's fingerprint, if that has one.
func (g *Game) verify() error {
	if g.Case.Fingerprint == "" {
		return nil
	}
	err := Changed(g.Case.Fingerprint, g.Fingerprint())
	if err == nil {
		return nil
	}
	err = fmt.Errorf("%s, seed %d, task %d: %w", g.Case.Component, g.Case.Seed, g.Case.Task, err)
	if !g.Case.AllowChange {
		return fmt.Errorf(`%w; to play it as it is now, give --allow-change or take "fingerprint" out of the case`, err)
	}
	g.Notices = append(g.Notices, err.Error()+"; it is played as it is now")
	return nil
}

// digest is a running hash in which lists and texts cannot run into each other.
type digest stream.Hash

func (d digest) number(n int) digest  { return digest(stream.Hash(d).Add(uint64(n))) }
func (d digest) text(s string) digest { return digest(stream.Hash(d).Text(s)) }
func (d digest) flag(on bool) digest  { return d.text(strconv.FormatBool(on)) }

func (d digest) list(items []string) digest {
	for _, item := range items {
		d = d.text(item)
	}
	return d.number(len(items))
}

func (g *Game) sceneDigest() digest {
	var d digest
	env := &g.Task.Env
	for _, robot := range env.Scene.Robots {
		d = d.text(robot.Name).flag(robot.Mobile)
	}
	for i := range env.Scene.Bodies {
		body := &env.Scene.Bodies[i]
		if body.Scenery {
			continue
		}
		d = d.text(body.Name).list(body.Labels).text(body.Parent).flag(body.Free())
		for _, key := range slices.Sorted(maps.Keys(body.Props)) {
			d = d.text(key).text(body.Props[key])
		}
	}
	for _, key := range env.Attributes.Keys() {
		d = d.text(key).list(g.vocabulary.List(env.Attributes[key]))
	}
	return d.list(g.vocabulary.List(env.Memory))
}

func (g *Game) toolsDigest() digest {
	var d digest
	add := func(own scenario.Signature) {
		shown := g.vocabulary.Signature(own)
		d = d.text(shown.Name).text(shown.Description).number(len(shown.Params))
		for i := range shown.Params {
			p := &shown.Params[i]
			d = d.text(p.Name).text(p.Doc).text(p.Type).text(p.Default).flag(p.Optional).list(p.Enum)
		}
	}
	for i := range g.Task.Env.Tools {
		add(g.Task.Env.Tools[i].Signature)
	}
	for _, skill := range g.skills {
		add(skill.Signature)
	}
	return d
}

func (g *Game) instructionsDigest() digest {
	var d digest
	for i := range g.Task.Stages {
		stage := &g.Task.Stages[i]
		d = d.text(g.vocabulary.Text(stage.Instruction)).flag(stage.Continues())
	}
	return d
}

func (g *Game) goalsDigest() digest {
	var d digest
	for i := range g.Task.Stages {
		stage := &g.Task.Stages[i]
		for j := range stage.Goals {
			goal := &stage.Goals[j]
			d = d.text(goal.Name).list(goal.Subjects).list(goal.Places).list(goal.Guards)
		}
		d = d.text(string(stage.Answer.Kind)).list(stage.Answer.Want).list(stage.Answer.Among)
		if stage.Answer.Rubric != "" {
			d = d.text(stage.Answer.Rubric)
		}
		d = d.list(stage.Lookups).flag(stage.Report).flag(stage.EditsAttributes).flag(stage.ResetAtEnd)
	}
	return d
}

func (g *Game) limitsDigest() digest {
	var d digest
	for i := range g.Task.Stages {
		stage := &g.Task.Stages[i]
		d = d.number(stage.TargetCalls).number(stage.MaxCalls).number(len(stage.Faults))
		for _, fault := range stage.Faults {
			// A chance is a setting and no result of motion. Its first digits stand for it.
			chance := strconv.FormatFloat(fault.Chance, 'g', 6, 64)
			d = d.text(fault.Name).list(fault.Tools).text(chance).number(fault.Times).flag(fault.Hides)
		}
	}
	return d
}
