package wording

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// report says what was done: in the order's own words where they can be turned, and otherwise by what the calls brought about.
func (w writer) report() string {
	account := w.accountOfOrder()
	if account == "" {
		account = w.accountOfResults()
	}
	opening := w.pick("Done.", "All done.", "That's done.", "Finished.", "All set.", "The job is complete.", "It's taken care of.", "Okay, done.")
	if account != "" && w.random.IntN(4) == 0 {
		opening = ""
	}
	if account != "" && w.Interrupted {
		account = paragraph(account, w.pick("The rest is done too.", "Everything else is finished as well."))
	}
	retry := ""
	if w.Retried {
		retry = w.pick("One step failed at first, but it worked when I retried.", "I had to retry a step.", "One step took a second attempt.")
	}
	closing := w.sometimes(3, "Anything else?", "Let me know if you need anything else.", "What's next?", "Is there anything else you need?")
	return paragraph(opening, account, retry, closing)
}

var wish = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:I need|I want|I would like|I'd like|Next up:) (.+?)(?: ([a-z]+ed))?[.!]$`)
})

func (w writer) accountOfOrder() string {
	subject := w.pick("I", "I have", "I've")
	for _, order := range w.Orders {
		for _, sentence := range sentences(order) {
			if done := deed(sentence, subject != "I"); done != "" {
				return w.fill(subject+" "+done, "%s.", "%s.", "%s, as you asked.", "As requested, %s.")
			}
			switch parts := wish().FindStringSubmatch(sentence); {
			case parts == nil || hasAny(parts[1], "you"):
			case parts[2] != "": // as in "I need the socks washed."
				return subject + " " + parts[2] + " " + asClause(turnRound(parts[1])) + "."
			default:
				return w.fill(asClause(turnRound(parts[1])), "Here is what you asked for: %s.", "Your order is ready: %s.", "You asked for %s, and that is done.")
			}
		}
	}
	return ""
}

// accountOfResults gives the latest message about each thing, such as "sw2 is down".
func (w writer) accountOfResults() string {
	const most = 4
	var latest []string
	for _, message := range slices.Backward(w.Results) {
		subject, _, _ := strings.Cut(strings.TrimPrefix(message, "the "), " ")
		if !hasAny(message, "is are has have") {
			// A message such as "washed the socks" sums up the calls before it.
			if len(latest) == 0 && strings.HasSuffix(subject, "ed") {
				return "I " + asClause(message) + "."
			}
			continue
		}
		superseded := slices.ContainsFunc(latest, func(later string) bool { return strings.HasPrefix(strings.TrimPrefix(later, "the "), subject+" ") })
		if !superseded && len(latest) < most {
			latest = append(latest, asClause(message))
		}
	}
	if len(latest) == 0 {
		return ""
	}
	slices.Reverse(latest)
	return w.fill(list(latest, "and"), "Now %s.", "As things stand, %s.", "The result is that %s.")
}
