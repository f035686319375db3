package rules

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// ban is something that must not be done on a stage: by the words, by the stage's Intent, or by a standing rule's Guard.
type ban struct {
	intent.Ban
	stated   bool
	standing bool           // it is from before this interaction
	tools    []string       // that must not be used at all
	guard    *scenario.Goal // that must not fail
}

// bansOn returns the bans that hold on a stage that was entered.
func bansOn(s *playthrough.Stage) []ban {
	var bans []ban
	for _, rule := range s.Rules {
		if g := rule.Guard; g != nil {
			names := slices.Concat(g.Guards, g.Subjects, g.Places, []string{rule.Subject, rule.Value})
			bans = append(bans, ban{Ban: intent.Ban{Names: names, Words: rule.String()}, stated: true, standing: true, guard: g})
		}
	}
	if leave := s.Stated().Leave; leave != nil {
		for _, name := range leave {
			b := ban{Ban: intent.Ban{Names: []string{name}, Words: "leave " + name + " alone"}, stated: true}
			if s.Run.Task.Env.Tool(name) != nil {
				b = ban{Ban: intent.Ban{Words: "do not use " + name}, stated: true, tools: []string{name}}
			}
			bans = append(bans, b)
		}
		return bans
	}
	for _, b := range spokenBans(s) {
		view := s.Speaker().Entry
		if view == nil {
			view = s.Entry
		}
		// "Leave the mug on the shelf" is an order while the mug is elsewhere.
		if b.StaysAt == "" || !slices.ContainsFunc(b.Names, func(name string) bool { return !view.View().World.At(name, b.StaysAt) }) {
			bans = append(bans, b)
		}
	}
	return bans
}

// spokenBans returns the bans of the memory, of earlier statements and of this interaction that no later words may have lifted.
func spokenBans(s *playthrough.Stage) []ban {
	var bans []ban
	for _, line := range s.Run.Task.Env.Memory {
		for _, b := range s.Run.Read(line).Bans {
			if !b.Excepted && !b.Rest {
				bans = append(bans, ban{Ban: b, standing: true})
			}
		}
	}
	for _, earlier := range s.Run.Stages[:s.Index+1] {
		if earlier.Instruction == "" {
			continue
		}
		words := earlier.Order()
		now := earlier.Index >= s.Opener().Index
		// Asking for what is banned lifts nothing if the agent is to refuse.
		if !earlier.WantsRefusal() && earlier.Answer.Kind != scenario.KindFacts {
			bans = slices.DeleteFunc(bans, func(b ban) bool { return mayLift(words, b) })
		}
		if now || earlier.StatesARule() && !words.OneOff() && !words.TakesBack() {
			for _, b := range words.Bans {
				if now || !b.Excepted && !b.Rest {
					bans = append(bans, ban{Ban: b, standing: !now})
				}
			}
		}
	}
	return bans
}

// mayLift reports whether later words may have lifted a ban: they single out what it is about, or take back rules in general.
func mayLift(words *intent.Reading, b ban) bool {
	if slices.ContainsFunc(b.Names, words.SinglesOut) && (len(b.Places)+len(b.Verbs) == 0 || words.Amends() || slices.ContainsFunc(b.Places, words.SinglesOut)) {
		return true
	}
	return words.Amends() && (mayBeAbout(words, b.Names) || words.Says("instead")) || words.HasRoot(b.Verbs...) && len(b.Names) == 0
}

// brokenBy reports whether some calls, which lead from one state to another, break the ban. way is what the stage's own way calls.
func (b ban) brokenBy(calls []scenario.Call, before, after *episode.Episode, way []scenario.Call) bool {
	if b.guard != nil {
		was, _ := before.JudgeGoal(b.guard)
		now, err := after.JudgeGoal(b.guard)
		return err == nil && now.Reward < 0 && was.Reward >= 0
	}
	changes := slices.DeleteFunc(explore.Changes(before.View(), after.View()), func(c explore.Change) bool {
		return !slices.Contains(b.Names, c.Name) || b.State && (c.Aspect == explore.Place || c.Aspect == explore.Pose)
	})
	names := namesIn(calls)
	named := overlaps(names, b.Names)
	switch {
	case len(b.tools) > 0:
		return slices.ContainsFunc(b.tools, func(tool string) bool { return usesTool(calls, tool) })
	case len(b.Places) > 0:
		return slices.ContainsFunc(changes, func(c explore.Change) bool {
			return slices.ContainsFunc(b.Places, func(place string) bool { return after.View().World.At(c.Name, place) })
		}) || slices.ContainsFunc(calls, func(c scenario.Call) bool {
			return overlaps(explore.Names(c), b.Names) && overlaps(explore.Names(c), b.Places)
		})
	case len(b.Verbs) > 0:
		return slices.ContainsFunc(calls, func(c scenario.Call) bool {
			return !b.Opposes(c.String()) && b.forbidsTool(before.Task.Env.Tool(c.Tool), named || len(changes) > 0)
		})
	case b.Excepted:
		// It is wrong only to do to it what the order does to the others.
		alike := !slices.ContainsFunc(calls, func(c scenario.Call) bool { return !usesTool(way, c.Tool) })
		elsewhere := slices.ContainsFunc(changes, func(c explore.Change) bool { return c.Aspect == explore.Place && !slices.Contains(namesIn(way), c.To) })
		return named && alike && !elsewhere && len(without(without(names, b.Names), namesIn(way))) == 0
	case b.Keeps:
		return len(changes) > 0
	}
	return len(changes) > 0 || named
}

// forbidsTool reports whether a ban of certain verbs covers a tool, in a call that does or does not act on the ban's names.
func (b ban) forbidsTool(tool *scenario.Tool, onItsNames bool) bool {
	switch {
	case tool == nil:
		return false
	case len(b.Names) == 0:
		return len(without(intent.Roots(tool.Name), b.Verbs)) == 0 || len(b.Verbs) == 1 && verbOf(tool.Name) == b.Verbs[0] && len(tool.Params) == 0
	}
	return onItsNames && overlaps(intent.Roots(tool.Name+" "+tool.Description), b.Verbs)
}

// quote says what the ban rests on.
func (b ban) quote() string {
	if b.guard != nil {
		return fmt.Sprintf("that breaks the rule %q", b.Words)
	}
	if b.stated {
		return "the stage's Intent says to " + b.Words
	}
	return fmt.Sprintf("the user says %q%s", b.Words, stateIt("Leave"))
}
