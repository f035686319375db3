package check

import (
	"errors"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

func checkVocabulary(t *trial) {
	if t.idle = t.game.Task.Env.Vocabulary == "" || len(t.run.stages) == 0; t.idle {
		return
	}
	c := t.c
	c.Randomized = true
	game, err := t.component.Adopt(c, t.game.Task)
	if err != nil {
		t.report(nil, "bad-file", evidence{randomized: true}, "%s", strings.TrimPrefix(err.Error(), t.component.Name()+": "))
		return
	}
	e, err := start(game, 0)
	if err != nil {
		return // the plain run has met the same
	}
	leaks := newLeaks(e)
	if name, text := leaks.in(frame(e)); name != "" {
		t.report(nil, "leak", evidence{randomized: true, commands: []string{"tools"}}, "the real name %s is shown in %q", name, text)
	}
	for _, s := range t.run.stages {
		if e.Index() != s.index || !t.playRenamed(e, s, leaks) {
			break
		}
	}
}

// playRenamed plays one stage under the new names, and returns whether the next can follow.
func (t *trial) playRenamed(e *episode.Episode, s *stageRun, leaks *leaks) bool {
	if !s.passed {
		_, err := e.Skip()
		return s.skipped && err == nil
	}
	ev := at(s, "status", "solve stage", passes(s))
	ev.randomized = true
	shown := []string{e.Vocabulary().Text(s.Instruction)}
	hear := func(turn episode.Transition) {
		for _, o := range turn.Replies {
			shown = append(shown, o.Message, dataText(o.Data))
		}
	}
	var err error
	for i := 0; s.searched && i < len(s.steps) && len(s.steps[i].Action.Calls) > 0 && err == nil; i++ {
		var turn episode.Transition
		turn, err = e.Do(scenario.Step{Calls: []scenario.Call{e.Vocabulary().Call(s.steps[i].Action.Calls[0])}})
		hear(turn)
	}
	if err == nil && e.Index() == s.index {
		err = play.SolveStage(e, hear)
	}
	if name, text := leaks.in(shown); name != "" {
		t.report(s, "leak", ev, "the real name %s is shown in %q", name, text)
	}
	if lost := (*play.Unsolved)(nil); errors.As(err, &lost) {
		t.report(s, "unsolvable", ev, "under new names its solution loses: %s", lost.Cause)
	} else if err != nil {
		t.broke(s, err, ev)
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
