package agent

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/scenarios/scenarios/scenario"
)

// rulebook follows the standing rules through a task's stages.
//
// A Python provider's rules are only sentences, which are reworded as they grow: "cap uses mild" becomes "cap and jeans use mild".
// Those are followed by the names in them.
type rulebook struct {
	stages []scenario.Stage
	// lists has each known name, with the other values of its attribute. A name that is in no attribute has none.
	lists map[string][]string
}

var (
	ruleWord = regexp.MustCompile(`[\pL\pN_]+`)
	// properName matches a word with a capital that does not begin a sentence.
	properName = regexp.MustCompile(`[\pL\pN,] (\p{Lu}[\pL\pN_]+)`)
)

func rulebookOf(task *scenario.Task) rulebook {
	b := rulebook{stages: task.Stages, lists: map[string][]string{}}
	for i := range task.Stages {
		for _, match := range properName.FindAllStringSubmatch(task.Stages[i].Instruction, -1) {
			b.lists[match[1]] = nil
		}
	}
	for _, attributes := range []scenario.Attributes{task.Env.Attributes, task.Env.Names} {
		for _, values := range attributes {
			for _, value := range values {
				b.lists[value] = append(b.lists[value], values...)
			}
		}
	}
	return b
}

func isSentence(rule scenario.Rule) bool {
	return rule.Value == "" && rule.Text != "" && rule.Subject == rule.Text
}

// namesIn returns the names and numbers in a sentence, in order.
func (b rulebook) namesIn(sentence string) []string {
	return slices.DeleteFunc(ruleWord.FindAllString(sentence, -1), func(word string) bool {
		_, known := b.lists[word]
		return !known && !strings.ContainsFunc(word, unicode.IsDigit)
	})
}

// changes reports whether a rule in force is ever replaced or withdrawn.
func (b rulebook) changes() bool {
	for i := 1; i < len(b.stages); i++ {
		if slices.ContainsFunc(b.stages[i-1].Rules, func(rule scenario.Rule) bool { return !b.holds(i, rule) }) {
			return true
		}
	}
	return false
}

// holds reports whether the rule is in force at a stage, with the same value.
func (b rulebook) holds(at int, rule scenario.Rule) bool {
	if now, found := b.stages[at].Rules.Get(rule.Kind, rule.Subject); found {
		return now.Value == rule.Value
	}
	names := b.namesIn(rule.Text)
	return isSentence(rule) && len(names) > 1 && b.states(at, names...)
}

// states reports whether one of the rules in force at a stage has these names, in this order.
func (b rulebook) states(at int, names ...string) bool {
	return slices.ContainsFunc(b.stages[at].Rules, func(rule scenario.Rule) bool {
		found := 0
		for _, name := range b.namesIn(rule.Text) {
			if found < len(names) && name == names[found] {
				found++
			}
		}
		return found == len(names)
	})
}

// lag returns how many stages lie between a stage and the telling of the oldest rule that it depends on, or -1 if it depends on none.
// said is what the user has said in the stage's request.
func (b rulebook) lag(at int, said string) int {
	lag := -1
	for _, rule := range b.stages[at].Rules {
		if isSentence(rule) {
			lag = max(lag, b.sentenceLag(at, rule.Text, said))
		} else if dependsOn(&b.stages[at], rule, said) {
			lag = max(lag, age(at, func(i int) bool { return b.holds(i, rule) }))
		}
	}
	return lag
}

// sentenceLag is lag for one rule that is only a sentence. Its last name is taken for its value, and the others for its subjects.
// Work depends on it if the user names a subject, and neither the value nor another of its kind.
func (b rulebook) sentenceLag(at int, sentence, said string) int {
	names := b.namesIn(sentence)
	if len(names) < 2 || b.stages[at].IsText() {
		return -1
	}
	value := names[len(names)-1]
	isSaid := func(name string) bool { return mentions(said, name) }
	if isSaid(value) || slices.ContainsFunc(b.lists[value], isSaid) {
		return -1
	}
	lag := -1
	for _, subject := range names[:len(names)-1] {
		if isSaid(subject) {
			lag = max(lag, age(at, func(i int) bool { return b.states(i, subject, value) }))
		}
	}
	return lag
}

// age returns for how many stages in a row before this one something has held.
func age(at int, held func(stage int) bool) int {
	since := at
	for since > 0 && held(since-1) {
		since--
	}
	return at - since
}

// dependsOn reports whether a stage needs the agent to remember a rule. It goes by names: the stage is about the rule's subject,
// and its goals or its answer need the rule's value, which the user does not repeat. A rule with no value is needed to answer or refuse.
func dependsOn(stage *scenario.Stage, rule scenario.Rule, said string) bool {
	names := slices.Concat(stage.Answer.Want, stage.Implies, stage.Intent.Order)
	for _, goal := range stage.Goals {
		names = slices.Concat(names, goal.Subjects, goal.Places, []string{goal.Name})
	}
	needed := strings.Join(names, " ")
	if rule.Subject != "" && !mentions(needed+" "+said, rule.Subject) {
		return false
	}
	if rule.Value == "" {
		return rule.Subject != "" && stage.IsText() && mentions(needed, rule.Subject)
	}
	return slices.ContainsFunc(strings.Split(rule.Value, ","), func(value string) bool {
		return mentions(needed, value) && !mentions(said, value)
	})
}

// mentions reports whether text has the words of a name, in any case and however they are joined.
func mentions(text, name string) bool {
	words := func(text string) string {
		isGap := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
		return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), isGap), " ") + " "
	}
	return strings.TrimSpace(words(name)) != "" && strings.Contains(words(text), words(name))
}
