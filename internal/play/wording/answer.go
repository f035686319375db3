package wording

import (
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/words"
)

func mentions(text string, names ...string) bool { return words.Of(text).Has(names...) }

// facts answers a question, and gives the rules that the answer rests on.
func (w writer) facts() string {
	check := ""
	if w.LookedUp {
		check = w.pick("I checked.", "I had a look.", "I just looked.", "I've checked.")
	}
	closing := w.sometimes(4, "Anything else?", "Let me know if you need anything else.", "Is there anything else you need?")
	return paragraph(check, w.statement(), closing)
}

func (w writer) statement() string {
	names := list(w.Want, "and")
	first, _, _ := strings.Cut(w.Instruction, " ")
	switch {
	case len(w.Want) == 0 && isOneOf(first, "is are has have do does did was were"):
		return w.pick("No.", "The answer is no.", "No, not as things stand.")
	case len(w.Want) == 0:
		return w.pick("There are none.", "None.", "None at the moment.", "There aren't any.")
	case isOneOf(names, "yes no"):
		return w.fill(names, "The answer is %s.", "In a word, %s.")
	}
	answer := w.fill(names, "That would be %s.", "The answer is %s.", "It's %s.", "That's %s.")
	if len(w.Want) > 1 {
		answer = w.fill(names, "That would be %s.", "They are %s.", "The answer is %s.", "Here they are: %s.")
	}
	if grounds := w.grounds(); grounds != "" && w.random.IntN(4) > 0 {
		return paragraph(answer, w.fill(grounds, "The rule is: %s.", "You told me: %s.", "My notes say: %s."))
	}
	return answer
}

// grounds returns the rules that join a wanted name to a word of the question, or "" if they are too many to say.
func (w writer) grounds() string {
	const most = 3
	asked := words.Of(w.Instruction)
	var found []string
	for _, rule := range w.Rules {
		// A word that every rule has, such as "goes", joins nothing.
		joins := slices.ContainsFunc(strings.Fields(rule), func(word string) bool {
			return len(word) > 2 && !isOneOf(word, everyday) && asked.Has(bare(word)) && w.isTelling(bare(word))
		})
		if joins && mentions(rule, w.Want...) && !strings.Contains(rule, "->") {
			found = append(found, asClause(turnRound(rule)))
		}
	}
	if len(found) > most {
		return ""
	}
	return strings.Join(found, "; ")
}

// isTelling reports whether each rule that has a word also has a wanted name.
func (w writer) isTelling(word string) bool {
	return !slices.ContainsFunc(w.Rules, func(rule string) bool { return mentions(rule, word) && !mentions(rule, w.Want...) })
}

func (w writer) refuse() string {
	reason := w.Reason
	if reason == "" {
		reason = w.ban()
	}
	if reason == "" && len(w.Want) > 0 {
		reason = "it involves " + list(w.Want, "and")
	}
	refusal := w.pick("I can't do that", "I'm sorry, but I can't do that", "I have to decline this one", "Unfortunately I can't carry out that order",
		"I'm afraid I can't", "I won't be able to do that", "Sorry, I have to refuse")
	if reason != "" {
		refusal += w.fill(reason, ": %s", ", because %s", ", since %s")
	}
	return paragraph(refusal+".", w.sometimes(2, "What would you like instead?", "Let me know if that changes.", "Is there something else I can do?"))
}

// banning are words that mark a sentence as the ground for a refusal.
const banning = "no not never refuse must closed held banned forbidden off out unavailable blocked locked broken reserved only"

// ban returns, as a clause, the latest thing that the agent has heard against a wanted name. It is "" if there is none.
// A statement such as "it is out of stock" makes a better reason than a command does.
func (w writer) ban() string {
	command := ""
	for _, heard := range slices.Backward(slices.Concat(w.Heard, w.Rules)) {
		for _, sentence := range sentences(heard) {
			sentence = withoutLeadIn(sentence)
			if !mentions(sentence, w.Want...) || !hasAny(sentence, banning) || strings.Contains(sentence, "->") {
				continue
			}
			clause := asClause(turnRound(sentence))
			switch at := commandAt(strings.Fields(clause)); {
			case at < 0:
				return w.link() + w.fill(clause, "%s", "%s", "you told me that %s")
			case command != "":
			case at > 0:
				command = asClause(promise(clause, "I will"))
			case strings.HasPrefix(clause, "do not "):
				command = "you told me not to " + strings.TrimPrefix(clause, "do not ")
			default:
				command = "you told me to " + clause
			}
		}
	}
	return command
}

// link returns the rule that leads from the order to what is banned, such as "Ada drinks white coffee, and ", or "".
func (w writer) link() string {
	for _, rule := range w.Rules {
		if len(words.Of(rule).Find(w.Want)) > 1 && !hasAny(rule, banning) && !strings.Contains(rule, "->") {
			return asClause(turnRound(rule)) + ", and "
		}
	}
	return ""
}

// ask asks for what is missing. A wanted name in the order is what it is missing for, and one that is not there is what is missing.
func (w writer) ask() string {
	var subjects, missing []string
	for _, name := range w.Want {
		switch {
		case mentions(w.Instruction, name):
			subjects = append(subjects, name)
		case !slices.Contains(w.Want, strings.TrimSuffix(name, "s")) || !strings.HasSuffix(name, "s"):
			missing = append(missing, name)
		}
	}
	lead := w.sometimes(2, "One question first.", "Before I start, I have a question.", "I need one more detail.", "Just one thing first.")
	if w.Reason != "" {
		lead = w.fill(w.Reason, "Before I start: %s.", "I have to ask, because %s.", "One thing first: %s.", "I can't start yet, since %s.")
	}
	return paragraph(lead, w.question(list(subjects, "and"), missing))
}

func (w writer) question(subjects string, missing []string) string {
	// A word such as "detergent" is a sort of thing, and names such as detergent_SKIP are choices.
	sort := slices.IndexFunc(missing, func(name string) bool {
		return name == strings.ToLower(name) && !strings.ContainsAny(name, "_0123456789")
	})
	purpose := ""
	if subjects != "" {
		purpose = " for " + subjects
	}
	switch {
	case sort >= 0 && missing[sort] == "where" && subjects == "":
		return w.pick("Where should it go?", "Where would you like it?", "Could you tell me where it belongs?")
	case sort >= 0 && missing[sort] == "where":
		return w.fill(subjects, "Where should %s go?", "Where would you like %s?", "Could you tell me where to put %s?")
	case sort >= 0 && hasAny(missing[sort], "how what which where when who"):
		return w.fill(missing[sort], "Could you tell me %s?", "Can you say %s?")
	case len(missing) > 1 && (subjects == "" || sort < 0):
		return w.fill(list(missing, "or"), "Do you mean %s?", "Which one do you mean: %s?", "Should it be %s?")
	case sort >= 0:
		return w.fill(missing[sort], "Which %s should I use", "What %s would you like", "Could you tell me which %s you want") + purpose + "?"
	case subjects != "" && hasAny(w.Instruction, "put send move bring sort place deliver carry store") && !hasAny(w.Instruction, "to in into on onto"):
		return w.fill(subjects, "Where should %s go?", "Where would you like %s?", "Could you tell me where to put %s?")
	case subjects != "":
		return w.fill(subjects, "What would you like for %s?", "How should I handle %s?", "Could you tell me what you want for %s?")
	case len(missing) > 0:
		return w.fill(missing[0], "Do you mean %s?", "Is it %s that you mean?")
	}
	return w.pick("What exactly would you like me to do?", "Could you tell me more about what you need?")
}
