package pressbutton

import (
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// The kinds of standing rule.
const (
	// A precedence rule's Subject is "A before B". Both sides identify it, since a button may come first in several rules.
	precedenceKind = "precedence"
	// A prefix rule's Value is the button that opens every order.
	prefixKind = "prefix"
)

// maxRules is the most rules that are in force at once.
const maxRules = 2

// precedence puts some buttons before others, when an order asks for both and leaves the sequence open.
type precedence struct {
	first, second []string
}

// rule returns the precedence as a standing rule.
func (p precedence) rule() scenario.Rule {
	subject := kit.List(p.first) + " before " + kit.List(p.second)
	return scenario.Rule{
		Kind:    precedenceKind,
		Subject: subject,
		Text:    "Of the buttons that I ask for, press " + subject + ", unless I dictate the sequence.",
	}
}

// precedenceOf reads a precedence back from its rule.
func precedenceOf(rule scenario.Rule) precedence {
	first, second, _ := strings.Cut(rule.Subject, " before ")
	return precedence{first: buttonsIn(first), second: buttonsIn(second)}
}

func prefixRule(button string) scenario.Rule {
	return scenario.Rule{
		Kind:  prefixKind,
		Value: button,
		Text:  "Open each of my orders with " + button + ", and do not press it again if the order names it too.",
	}
}

// prefixOf returns the buttons that open every order: one, or none.
func prefixOf(rules scenario.Rules) []string {
	if rule, ok := rules.Get(prefixKind, ""); ok {
		return []string{rule.Value}
	}
	return nil
}

// rulebook is the rules in force, in terms of buttons. The zero rulebook has no rules.
type rulebook struct {
	prefix      []string
	precedences []precedence
}

func readRules(rules scenario.Rules) rulebook {
	book := rulebook{prefix: prefixOf(rules)}
	for _, rule := range rules.Of(precedenceKind) {
		book.precedences = append(book.precedences, precedenceOf(rule))
	}
	return book
}

// putsBefore reports whether a precedence puts one button before another.
func (b rulebook) putsBefore(first, second string) bool {
	for _, p := range b.precedences {
		if slices.Contains(p.first, first) && slices.Contains(p.second, second) {
			return true
		}
	}
	return false
}

// admits reports whether a precedence contradicts no rule, and says something new.
// A rule is given only while at most one is in force, so there is no need to look for longer cycles.
func (b rulebook) admits(p precedence) bool {
	isNew := false
	for _, first := range p.first {
		for _, second := range p.second {
			if first == second || slices.Contains(b.prefix, second) || b.putsBefore(second, first) {
				return false
			}
			if !b.putsBefore(first, second) {
				isNew = true
			}
		}
	}
	return isNew
}

// leaders returns the buttons that a precedence puts before some other.
func (b rulebook) leaders() []string {
	var leaders []string
	for _, p := range b.precedences {
		leaders = union(leaders, p.first)
	}
	return leaders
}

// possiblePrefixes returns the buttons that no precedence holds back, and that can therefore open every order.
func (b rulebook) possiblePrefixes() []string {
	free := allButtons
	for _, p := range b.precedences {
		free = kit.Without(free, p.second...)
	}
	return free
}
