package episode_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

type lines = []string

var (
	always   = scenario.Fault{Name: "Always", Tools: lines{"note"}, Times: 9}
	question = kit.Question("Which?", lines{"sw1"}, lines{"sw0", "sw1"})
	lookup   = kit.Question("Which?", lines{"sw1"}, nil, look.Call(scenario.NoArgs{}))
)

func TestScoring(t *testing.T) {
	for name, tt := range map[string]struct {
		stages   stages
		exchange lines
	}{
		"on target":        {stages{ask("Go.", "a")}, lines{"note(w=a)", "1 1 OPTIMAL finished:1", "note(w=a)", "ignored: the task is finished"}},
		"on the last call": {stages{ask("Go.", "a")}, lines{"note(w=b)", "0 1 OPTIMAL", "look()", "0 2 ACCEPTABLE", "note(w=a)", "1 3 ACCEPTABLE finished:1"}},
		"a spent budget keeps its reward": {stages{ask("Go.", "a", calls(1, 0))}, lines{"look()", "0 1 OPTIMAL",
			"look()", "0 2 EXCEEDED lost: the budget of 2 calls is spent", "note(w=a)", "ignored: the stage has failed: the budget of 2 calls is spent"}},
		"every goal must be met": {stages{ask("Go.", "a", goals(noted("a"), noted("b")))}, lines{"note(w=a)", "0 1 OPTIMAL", "note(w=b)", "1 2 ACCEPTABLE finished:1"}},
		"one failed goal loses":  {stages{ask("Go.", "a", goals(kit.Pressed("sw0"), noted("a")))}, lines{"note(w=x)", "-1 1 OPTIMAL lost: x is forbidden"}},
		"refusals spend budget": {stages{ask("Go.", "a", calls(1, 5))}, lines{"nose()", "? 1 OPTIMAL / did you mean note", "note(v=a)", "? 2 ACCEPTABLE / unknown argument",
			"r2.look()", "? 3 ACCEPTABLE / unknown robot", "note(w=refuse)", "? 4 ACCEPTABLE / will not", "note()", "? 5 EXCEEDED lost: the budget of 5 calls is spent / w is missing"}},
		"a refusal passes no stage that holds":                      {stages{ask("Go.", "a"), ask("Again.", "a")}, lines{"note(w=a)", "1 1 OPTIMAL next_stage:1", "junk()", "? 1 OPTIMAL", "look()", "1 2 ACCEPTABLE finished:2"}},
		"a failed call logs and edits nothing, and is not forgiven": {stages{ask("Go.", "fail")}, lines{"note(w=fail)", "0 1 OPTIMAL"}},
		"a stray edit loses":                                        {stages{ask("Go.", "a")}, lines{"add(w=a)", "-1 1 OPTIMAL lost: panda changed a in objects, which this stage does not ask for"}},
		"an edit persists": {stages{ask("Go.", "a", func(s *stage) { s.EditsAttributes = true }), ask("Next.", "b")},
			lines{"add(w=a)", "1 1 OPTIMAL next_stage:1", "look()", "0 1 OPTIMAL / sw4 a"}},
		"three faults are forgiven": {stages{ask("Go.", "a", faulty(always))}, lines{"note(w=a)", "? 0+1 OPTIMAL", "note(w=a)", "? 0+2 OPTIMAL", "note(w=a)", "? 0+3 OPTIMAL", "note(w=a)", "? 1+3 OPTIMAL"}},
		"a refused call does not use up a fault": {stages{ask("Go.", "a", faulty(scenario.Fault{Name: "Once", Tools: lines{"note"}, Times: 1, Message: "{target} slipped"}))},
			lines{"note()", "? 1 OPTIMAL", "note(w=a)", "? 1+1 OPTIMAL / a slipped", "note(w=a)", "1 2+1 ACCEPTABLE finished:1"}},
		"a fault with no tools strikes what moves": {stages{ask("Go.", "a", faulty(scenario.Fault{Name: "Any"}))}, lines{"look()", "0 1 OPTIMAL", "press_button(id=sw0)", "? 1+1 OPTIMAL"}},
		"a mask hides and strikes its choice, for one stage": {stages{ask("Go.", "sw1", faulty(scenario.Fault{Name: "Mask", Tools: lines{"note"}, Hides: true,
			Choose: func(scenario.View, *rand.Rand) []string { return lines{"sw0"} }})), ask("Next.", "b")},
			lines{"look()", "0 1 OPTIMAL / panda: sw1 sw2", "note(w=sw0)", "? 1+1 OPTIMAL", "note(w=sw1)", "1 2+1 ACCEPTABLE next_stage:1", "look()", "0 1 OPTIMAL / panda: sw0 sw1"}},
		"a disturbed body is put back, and the other call stands": {stages{ask("Go.", "a", goals(kit.Pressed("sw0")))},
			lines{"bump(w=sw0); other.note(w=a)", "0 2 ACCEPTABLE / disturbed sw0, which it may not move, and was undone; other: noted a"}},
		"one call a robot":                        {stages{ask("Go.", "b")}, lines{"note(w=a); panda.note(w=b)", "0 2 ACCEPTABLE / panda already has a call"}},
		"one call passes one stage":               {stages{ask("Go.", "a"), ask("", "a")}, lines{"note(w=a)", "1 1 OPTIMAL next_stage:1"}},
		"a refused call makes no batch":           {stages{ask("Go.", "a"), ask("", "a")}, lines{"note(w=a); other.junk()", "1 2 ACCEPTABLE next_stage:1"}},
		"a batch carries linked stages that hold": {stages{ask("Go.", "a"), ask("", "b"), ask("", "c")}, lines{"note(w=a); other.note(w=b)", "1 2 OPTIMAL carried:1 next_stage:2"}},
		"but none with an instruction":            {stages{ask("Go.", "a"), ask("Wait!", "b", linked)}, lines{"note(w=a); other.note(w=b)", "1 2 ACCEPTABLE interruption:1"}},
		"an answer":                               {stages{question}, lines{`say("It is SW1.")`, "1 0 OPTIMAL finished:1"}},
		"a wrong answer":                          {stages{question}, lines{`say("sw0 and sw1")`, "-1 0 OPTIMAL lost: the answer wrongly names sw0"}},
		"a call for an answer":                    {stages{question}, lines{"look()", "-1 1 EXCEEDED lost: the user waits for an answer, not for look"}},
		"a lookup":                                {stages{lookup}, lines{"look()", "? 1 OPTIMAL", `say("sw1")`, "1 1 OPTIMAL finished:1"}},
		"too many lookups":                        {stages{lookup}, lines{"look()", "? 1 OPTIMAL", "look()", "? 2 ACCEPTABLE", "look()", "? 3 ACCEPTABLE", "look()", "? 4 EXCEEDED lost: the budget of 3 calls is spent"}},
		"another tool for a lookup":               {stages{lookup}, lines{"note(w=a)", "-1 1 OPTIMAL lost: the user waits for an answer, not for note"}},
		"words for work":                          {stages{ask("Go.", "a")}, lines{`say("Done.")`, "-1 0 OPTIMAL lost: the agent spoke before the work was done"}},
		"silence":                                 {stages{ask("Go.", "a")}, lines{"", "-1 0 OPTIMAL lost: the agent neither called a tool nor spoke"}},
		"a report":                                {stages{ask("Go.", "a", reported)}, lines{"note(w=a)", "1 1 OPTIMAL report:0", "look()", "? 2 ACCEPTABLE", `say("Done.")`, "1 2 ACCEPTABLE finished:1"}},
		"work for a report":                       {stages{ask("Go.", "a", reported)}, lines{"note(w=a)", "1 1 OPTIMAL report:0", "note(w=a)", "-1 2 ACCEPTABLE lost: the work is done, and the user waits to be told so, not for note"}},
		"a target from the solution": {stages{ask("Go.", "b", calls(scenario.FromSolution, 0), func(s *stage) { s.Solution = scenario.Calls(note.Call(word{"a"}), note.Call(word{"b"})) })},
			lines{"look()", "0 1 OPTIMAL", "look()", "0 2 OPTIMAL", "look()", "0 3 ACCEPTABLE", "look()", "0 4 EXCEEDED lost: the budget of 4 calls is spent"}},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, begin(t, bench(tt.stages...), episode.Config{Answers: true, Faults: true}), tt.exchange...)
		})
	}
}

func TestSkippedStagesKeepTheirResetsAndTransitions(t *testing.T) {
	sink := func(button string) func(scenario.View) []scenario.Edit {
		return func(scenario.View) []scenario.Edit { return []scenario.Edit{scenario.SetJoint(button, -kit.Stroke)} }
	}
	resetting, sinking := kit.Tell("One."), kit.Tell("Two.")
	resetting.ResetAtEnd, sinking.OnEntry = true, sink("sw2")
	first := ask("Go.", "a", reported, goals(kit.Pressed("sw0"), kit.Pressed("sw1")), func(s *stage) { s.OnEntry = sink("sw1") })
	last := ask("Last.", "a", func(s *stage) { s.OnEntry, s.ResetAtEnd = sink("sw3"), true })
	e := begin(t, bench(first, resetting, sinking, last), episode.Config{})
	play(t, e, `say("Hello.")`, "ignored: words are not judged in this run: start it with --answers",
		"press_button(id=sw0)", "1 1 OPTIMAL skipped:1 skipped:2 next_stage:3", "note(w=a)", "1 1 OPTIMAL finished:4")
	for button, want := range map[string]bool{"sw0": false, "sw1": false, "sw2": true, "sw3": true} {
		if kit.IsDown(e.View(), button) != want {
			t.Errorf("%s down: got %v", button, !want)
		}
	}
	if v := e.View(); logged(e) != "sw0a" || v.Log[1].Stage != 3 || v.Log[1].Tool != "note" || v.Log[1].Robot != "panda" {
		t.Errorf("the log is %+v", v.Log)
	}
}

func TestAnUnqualifiedCallNeedsOneRobotOrPanda(t *testing.T) {
	task := bench(ask("Go.", "a"))
	task.Env.Scene.Robots[0].Name = "first"
	play(t, begin(t, task, episode.Config{}), "look()", "? 1 OPTIMAL / say which robot, as in first.look(); the robots are first, other")
	task.Env.Scene.Robots = task.Env.Scene.Robots[:1]
	play(t, begin(t, task, episode.Config{}), "look()", "0 1 OPTIMAL / first: sw0")
}

func TestACloneGoesOnByItself(t *testing.T) {
	e := begin(t, bench(ask("Go.", "z", calls(1, 9), func(s *stage) { s.EditsAttributes = true })), episode.Config{})
	for _, line := range (lines{"note(w=a)", "note(w=b)", "note(w=c)"}) { // leaves the log with spare room
		do(t, e, line)
	}
	c, key := e.Clone(), e.Key(0.001)
	do(t, c, "add(w=d)")
	do(t, c, "press_button(id=sw0)")
	if e.Key(0.001) != key || c.Key(0.001) == key || kit.IsDown(e.View(), "sw0") || e.View().Attributes.Has("objects", "d") {
		t.Error("the clone changed its original")
	}
	if play(t, e, "note(w=e)", "0 4 ACCEPTABLE"); logged(e) != "abce" || logged(c) != "abcdsw0" || e.Task.Env.Attributes.Has("objects", "d") {
		t.Errorf("the logs are %s and %s", logged(e), logged(c))
	}
}

func TestFaultsAreSeededForEachEnvironment(t *testing.T) {
	task, struck := bench(ask("Go.", "a", faulty(kit.OneShotFailure("note")))), 0
	strikes := func(config episode.Config) bool {
		return do(t, begin(t, task, config), "note(w=a)").Replies[0].Fault != ""
	}
	for env := range 500 {
		hit := strikes(episode.Config{Env: env, Faults: true})
		if hit {
			struck++
		}
		if hit != strikes(episode.Config{Env: env, Faults: true}) || strikes(episode.Config{Env: env}) || !strikes(episode.Config{Env: env, Force: &episode.Force{}}) {
			t.Fatalf("environment %d does not repeat, strikes with faults off, or cannot be forced", env)
		}
	}
	if struck < 70 || struck > 130 {
		t.Errorf("a fault with a chance of 0.2 struck %d of 500", struck)
	}
}

func TestHalfAPressDoesNotWin(t *testing.T) {
	e := begin(t, bench(ask("Go.", "a", goals(kit.Pressed("sw0")))), episode.Config{})
	if turn, err := e.Cut(step(t, "press_button(id=sw0)")); err != nil || !turn.Last().Cut || turn.OK() || told(turn) != "0 1 OPTIMAL" {
		t.Errorf("got %s, %v", told(turn), err)
	}
}

func TestAnAuthorsMistakesAreErrors(t *testing.T) {
	broken := scenario.NewGoal("Broken", scenario.Roles{}, func(v scenario.View) scenario.Verdict { return scenario.Met(v.Hidden[3]) })
	for line, task := range map[string]*scenario.Task{
		"note(w=panic)": bench(ask("Go.", "a")),
		"look()":        bench(ask("Go.", "a", goals(broken))),
		`spell(w="a!")`: bench(ask("Go.", "z")),
	} {
		_, err := begin(t, task, withSkills).Do(step(t, line))
		if p := new(source.Panic); !errors.As(err, &p) || !strings.HasSuffix(p.File, "_test.go") {
			t.Errorf("%s: got %v, want a panic with its place", line, err)
		}
	}
	task := bench(ask("Go.", "a"), ask("", "b", func(s *stage) {
		s.OnEntry = func(scenario.View) []scenario.Edit { return []scenario.Edit{scenario.RestoreBody("ghost")} }
	}))
	if _, err := begin(t, task, episode.Config{}).Do(step(t, "note(w=a)")); !errors.As(err, new(*episode.SpawnError)) {
		t.Errorf("a transition that names no body: got %v", err)
	}
	task.Env.Tool("add").Senses = true
	if _, err := begin(t, task, episode.Config{}).Do(step(t, "add(w=a)")); !errors.As(err, new(*episode.SensorError)) {
		t.Errorf("a sensor that edits: got %v", err)
	}
}
