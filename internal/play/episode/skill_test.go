package episode_test

import (
	"fmt"
	"testing"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// stubborn never heeds a failure, not even its own cancellation.
var stubborn = scenario.NewSkill(scenario.SkillSpec{Name: "stubborn"}, func(ctx scenario.SkillContext, a word) scenario.Result {
	for {
		ctx.Call(scenario.Call{Tool: a.W})
	}
})

var withSkills = episode.Config{Answers: true, Faults: true, Skills: []scenario.Skill{spell.Skill, stubborn.Skill}}

func TestSkills(t *testing.T) {
	urgent := stages{ask("Go.", "a"), ask("Wait!", "u", linked), ask("", "c")}
	const held = "1 1 OPTIMAL interruption:1 / on hold"
	for name, tt := range map[string]struct {
		stages   stages
		exchange lines
		log      string
	}{
		"each inner call spends budget":  {stages{ask("Go.", "b"), ask("", "c")}, lines{"spell(w=abc)", "0 1 OPTIMAL | 1 2 ACCEPTABLE next_stage:1 | 1 1 OPTIMAL finished:2 / spelt"}, "abc"},
		"two robots run in step":         {stages{ask("Go.", "e", calls(5, 0))}, lines{"spell(w=ace); other.spell(w=bd)", "0 2 OPTIMAL | 0 4 OPTIMAL | 1 5 OPTIMAL finished:1 / other: spelt; panda: spelt"}, "abcde"},
		"beside a tool":                  {stages{ask("Go.", "c", calls(3, 0))}, lines{"spell(w=bc); other.note(w=a)", "0 2 OPTIMAL | 1 3 OPTIMAL finished:1 / other: noted a; panda: spelt"}, "abc"},
		"a lost stage stops it":          {stages{ask("Go.", "b")}, lines{"spell(w=xb)", "-1 1 OPTIMAL lost: x is forbidden / stopped"}, "x"},
		"it sees a fault":                {stages{ask("Go.", "a", faulty(always))}, lines{"spell(w=ab)", "? 0+1 OPTIMAL / the call failed"}, ""},
		"one that calls nothing spends":  {stages{ask("Go.", "a")}, lines{`spell(w="")`, "? 1 OPTIMAL / spelt", "spell()", "? 2 ACCEPTABLE / w is missing"}, ""},
		"the budget ends an endless one": {stages{ask("Go.", "a", calls(1, 2))}, lines{"stubborn(w=junk)", "? 1 OPTIMAL | ? 2 EXCEEDED lost: the budget of 2 calls is spent"}, ""},
		"hold and resume": {urgent, lines{"spell(w=abc)", held, "note(w=u)", "? 1 OPTIMAL / has a skill on hold", "other.note(w=u)", "1 2 ACCEPTABLE next_stage:2",
			"", "0 1 OPTIMAL | 1 2 ACCEPTABLE finished:3 / spelt"}, "aubc"},
		"cancel is free": {urgent, lines{"spell(w=abc)", held, "cancel_current_action()", "? 0 OPTIMAL / cancelled spell",
			"cancel_current_action()", "? 1 OPTIMAL / nothing to cancel", "note(w=u)", "1 2 ACCEPTABLE next_stage:2"}, "au"},
		"cancel and start at once": {urgent, lines{"spell(w=abc)", held, "cancel_current_action(); note(w=u)", "? 1 OPTIMAL / already has a call"}, "a"},
		"cancel one of two": {urgent, lines{"spell(w=ab); other.spell(w=du)", "1 2 ACCEPTABLE interruption:1 / other: on hold", "cancel_current_action()", "? 0 OPTIMAL",
			"", "1 1 OPTIMAL next_stage:2 / other: spelt"}, "adu"},
		"words leave it held": {stages{ask("Go.", "a"), question, ask("", "b")}, lines{"spell(w=ab)", "1 1 OPTIMAL next_stage:1 / on hold",
			`say("sw1")`, "1 0 OPTIMAL next_stage:2", "", "1 1 OPTIMAL finished:3 / spelt"}, "ab"},
	} {
		t.Run(name, func(t *testing.T) {
			e := begin(t, bench(tt.stages...), withSkills)
			if play(t, e, tt.exchange...); logged(e) != tt.log || e.Holding() {
				t.Errorf("the log is %q, want %q; holding: %v", logged(e), tt.log, e.Holding())
			}
		})
	}
}

// Undo rests on this: a held skill is data, so each clone resumes it from the same place, and publishes nothing twice.
func TestEachCloneResumesAHeldSkill(t *testing.T) {
	e := begin(t, bench(ask("Go.", "a"), ask("More.", "c")), withSkills)
	published := func(turn episode.Transition) (letters string) {
		for _, r := range turn.Rounds {
			for _, p := range r.Published {
				letters += fmt.Sprint(p.Value)
			}
		}
		return letters
	}
	before := published(do(t, e, "spell(w=abc)"))
	if hint, _, _ := e.Hint(); hint.String() != "panda.cancel_current_action()" {
		t.Errorf("the hint is %s", hint)
	}
	for _, c := range []*episode.Episode{e.Clone(), e.Clone(), e} {
		if all := before + published(do(t, c, "")); all != "abc" || logged(c) != "abc" || !c.Finished() {
			t.Errorf("it published %q and logged %q", all, logged(c))
		}
	}
}
