package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
)

func vocabularyRule(id, doc string) *analysis.Rule {
	return &analysis.Rule{Check: vocabulary, ID: id, Doc: doc, Severity: analysis.Error, Needs: played, Deep: true, Idle: "no vocabulary file"}
}

var (
	badVocabulary = vocabularyRule("bad-file", "The vocabulary file cannot be read, or does not fit the task.")
	leakedName    = vocabularyRule("leak", "A real name is shown in another case or as a plural, and so is not renamed.")
	renamedLoses  = vocabularyRule("unsolvable", "A solution loses under the new names.")
)

var vocabularyAnalyzer = &analysis.Analyzer{Name: "vocabulary", Rules: []*analysis.Rule{badVocabulary, leakedName, renamedLoses}, Run: runVocabulary}

func runVocabulary(p *analysis.Pass) {
	if p.Task.Env.Vocabulary == "" || len(p.Entered) == 0 {
		return
	}
	c := p.Case
	c.Randomized = true
	p.Tried(badVocabulary, 1)
	game, err := p.Component.Adopt(c, p.Task)
	if err != nil {
		p.Report(analysis.Diagnostic{Rule: badVocabulary, Script: analysis.Script{Randomized: true}, Message: strings.TrimPrefix(err.Error(), p.Component.Name()+": ")})
		return
	}
	e, err := playthrough.Start(game, 0)
	if err != nil {
		return // the plain run has met the same
	}
	leaks := newLeaks(e)
	reportLeak(p, leaks, frame(e), nil, analysis.Script{Randomized: true, Commands: []string{"tools"}})
	for _, s := range p.Entered {
		if e.Index() != s.Index || !playRenamed(p, e, s, leaks) {
			break
		}
	}
}

func reportLeak(p *analysis.Pass, leaks *leaks, shown []string, s *playthrough.Stage, script analysis.Script) {
	p.Tried(leakedName, 1)
	if name, text := leaks.in(shown); name != "" {
		p.Report(analysis.Diagnostic{Rule: leakedName, Stage: s, Script: script, Message: fmt.Sprintf("the real name %s is shown in %q", name, text)})
	}
}

// playRenamed plays one stage under the new names, and returns whether the next can follow.
func playRenamed(p *analysis.Pass, e *episode.Episode, s *playthrough.Stage, leaks *leaks) bool {
	if !s.Passed {
		_, err := e.Skip()
		return s.Skipped && err == nil
	}
	shown := []string{e.Vocabulary().Text(s.Instruction)}
	hear := func(turn episode.Transition) {
		for _, o := range turn.Replies {
			shown = append(shown, playthrough.ReplyText(o))
		}
	}
	var err error
	for i := 0; s.Searched() && i < len(s.Steps) && len(s.Steps[i].Action.Calls) > 0 && err == nil; i++ {
		var turn episode.Transition
		turn, err = e.Do(e.Vocabulary().Step(s.Steps[i].Action))
		hear(turn)
	}
	if err == nil && e.Index() == s.Index {
		err = play.SolveStage(e, hear)
	}
	script := analysis.At(s, "status", "solve stage")
	script.Randomized = true
	reportLeak(p, leaks, shown, s, script)
	p.Tried(renamedLoses, 1)
	var lost *play.Unsolved
	if errors.As(err, &lost) {
		d := lostDiagnostic(s, lost, "under new names its solution loses: ")
		d.Rule = renamedLoses
		d.Script.Randomized = true
		p.Report(d)
	} else if err != nil {
		p.Broke(renamedLoses, s, err, script)
	}
	return err == nil
}

// frame returns what the agent is shown apart from the dialogue.
func frame(e *episode.Episode) []string {
	texts := slices.Clone(e.Memory())
	attributes := e.Attributes()
	for _, key := range attributes.Keys() {
		texts = append(texts, attributes[key]...)
	}
	for _, tool := range e.Tools() {
		texts = append(texts, tool.Description)
		for _, p := range tool.Params {
			texts = append(append(texts, p.Doc), p.Enum...)
		}
	}
	return texts
}

// leaks finds renamed names in any spelling that the translation does not know: another case, a hyphen, a plural.
type leaks struct {
	hidden  []string
	allowed []string // names that may hold a hidden one
}

func newLeaks(e *episode.Episode) *leaks {
	reals, aliases := e.Vocabulary().Renamed()
	l := &leaks{allowed: slices.Concat(aliases, e.Robots())}
	for _, tool := range e.Tools() {
		l.allowed = append(append(l.allowed, tool.Name), tool.Params.Names()...)
	}
	for _, name := range reals {
		l.hidden = append(l.hidden, name, name+"s")
	}
	return l
}

// in returns a hidden name that one of the texts shows, and the text.
func (l *leaks) in(texts []string) (name, text string) {
	if !words.Of(strings.Join(texts, " ")).Has(l.hidden...) {
		return "", ""
	}
	for _, text := range texts {
		for _, name := range words.Of(text).Find(slices.Concat(l.allowed, l.hidden)) {
			if !slices.Contains(l.allowed, name) {
				return name, text
			}
		}
	}
	return "", ""
}
