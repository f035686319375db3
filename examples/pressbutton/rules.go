package pressbutton

import (
	"strings"

	"github.com/scenarios/scenarios/scenario"
)

// The kinds of standing rule.
const (
	precedenceKind = "precedence" // its Subject is "A before B", since one button may lead several such rules
	prefixKind     = "prefix"     // its Value opens every order
)

const (
	maxRules = 2
	before   = " before "
)

// precedence puts some buttons before others, when an order asks for both and leaves the sequence open.
type precedence struct{ first, second set }

func precedenceOf(rule *scenario.Rule) precedence {
	first, second, _ := strings.Cut(rule.Subject, before)
	return precedence{named(first), named(second)}
}

func (p precedence) rule() scenario.Rule {
	subject := p.first.String() + before + p.second.String()
	return scenario.Rule{Kind: precedenceKind, Subject: subject, Text: "Of the buttons that I ask for, press " + subject + ", unless I dictate the sequence."}
}

func prefixRule(button string) scenario.Rule {
	return scenario.Rule{Kind: prefixKind, Value: button, Text: "Open each of my orders with " + button + ", and do not press it again if the order names it too."}
}

// book is what the rules in force add up to.
type book struct {
	prefix set
	after  [count]set // for each button, those that a precedence puts before it
}

func bookOf(rules scenario.Rules) (b book) {
	for i := range rules {
		if rules[i].Kind == prefixKind {
			b.prefix = named(rules[i].Value)
			continue
		}
		p := precedenceOf(&rules[i])
		for button := range count {
			if p.second.has(button) {
				b.after[button] |= p.first
			}
		}
	}
	return b
}

// leaders returns the buttons that a precedence puts before any of these.
func (b *book) leaders(buttons set) (leaders set) {
	for button := range count {
		if buttons.has(button) {
			leaders |= b.after[button]
		}
	}
	return leaders
}

// admits reports whether a precedence says something new and contradicts no rule.
// A rule is given only while at most one is in force, so a contradiction is always a direct one.
func (b *book) admits(p precedence) bool {
	if p.second&(b.prefix|p.first|b.leaders(p.first)) != 0 {
		return false
	}
	for button := range count {
		if p.second.has(button) && p.first&^b.after[button] != 0 {
			return true
		}
	}
	return false
}

// openers returns the buttons that no precedence holds back, so that they can open every order.
func (b *book) openers() (openers set) {
	for button, leaders := range b.after {
		if leaders == 0 {
			openers |= only(button)
		}
	}
	return openers
}

// group returns what must be pressed when the user asks for these buttons and leaves the sequence open.
func (b *book) group(asked set) *group {
	g := &group{buttons: asked | b.prefix}
	for button := range count {
		g.after[button] = (b.after[button]&asked | b.prefix) &^ only(button)
	}
	return g
}
