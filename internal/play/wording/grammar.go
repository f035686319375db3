package wording

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// sentences splits a text after each full stop, question mark or exclamation mark that a space follows.
func sentences(text string) []string {
	var found []string
	var words []string
	for _, word := range strings.Fields(text) {
		words = append(words, word)
		if strings.ContainsAny(word[len(word)-1:], ".?!") && !slices.Contains([]string{"Dr.", "Mr.", "Mrs.", "Ms.", "e.g.", "i.e."}, word) {
			found = append(found, strings.Join(words, " "))
			words = nil
		}
	}
	if len(words) > 0 {
		found = append(found, strings.Join(words, " ")+".")
	}
	return found
}

// bare returns a word in lower case, without the punctuation after it.
func bare(word string) string { return strings.ToLower(strings.TrimRight(word, ".,;:?!")) }

func isOneOf(word, words string) bool { return strings.Contains(" "+words+" ", " "+bare(word)+" ") }

// hasAny reports whether a text has one of some words, which are parted by spaces.
func hasAny(text, words string) bool {
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool { return isOneOf(word, words) })
}

var leadIn = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:please )?(?i:(?:keep in mind|bear in mind|remember|note) that |[a-z ]*\b(?:rules?|note|change|remember|fyi)[.:](?: |$))`)
})

// withoutLeadIn drops words that only announce a rule, such as "Make a note:" or the whole of "Here is a standing rule."
func withoutLeadIn(sentence string) string {
	found := leadIn().FindString(sentence)
	// "Forget that rule." is a rule itself.
	if found == sentence && !isOneOf(strings.Fields(sentence)[0], "here this a one new") {
		return sentence
	}
	return capitalised(sentence[len(found):])
}

// everyday are words that open sentences and are no names, so their first letter can change case.
const everyday = "the a an all any each every from in on of for until unless when whenever if it there they this that these those " +
	"i you your my none no nothing one two three after before while with never always do team here just only"

// capitalised gives a sentence its capital, unless it opens with what may be a name.
func capitalised(sentence string) string {
	first, _, _ := strings.Cut(sentence, " ")
	if first != "" && (isOneOf(first, everyday) || isVerb(first)) {
		return strings.ToUpper(sentence[:1]) + sentence[1:]
	}
	return sentence
}

// asClause undoes capitalised, and drops the full stop.
func asClause(sentence string) string {
	sentence = strings.TrimRight(sentence, ".!")
	first, _, _ := strings.Cut(sentence, " ")
	if first != "" && first != "I" && (isOneOf(first, everyday) || isVerb(first)) {
		return strings.ToLower(sentence[:1]) + sentence[1:]
	}
	return sentence
}

// otherPerson maps the user's words for either party to the assistant's. "You" is left to turnRound.
var otherPerson = map[string]string{
	"i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself", "i'm": "you're", "i'll": "you'll", "i've": "you've", "i'd": "you'd",
	"your": "my", "yours": "mine", "yourself": "myself", "you're": "I'm", "you'll": "I'll", "you've": "I've", "you'd": "I'd",
}

// turnRound puts a sentence of the user's into the assistant's mouth: "until I tell you" becomes "until you tell me".
func turnRound(sentence string) string {
	words := strings.Fields(sentence)
	turned := slices.Clone(words)
	for i, word := range words {
		before := ""
		if i > 0 {
			before = bare(words[i-1])
		}
		text := otherPerson[bare(word)]
		switch {
		case bare(word) == "you" && (isVerb(before) || isOneOf(before, "to for with from by at of told gave asked")) && !strings.HasSuffix(words[i-1], ","):
			text = "me"
		case bare(word) == "you":
			text = "I"
		case before == "you" && turned[i-1] == "I":
			text = map[string]string{"are": "am", "were": "was"}[bare(word)]
		case before == "i":
			text = map[string]string{"am": "are", "was": "were"}[bare(word)]
		}
		if text != "" {
			turned[i] = text + word[len(strings.TrimRight(word, ".,;:?!")):]
		}
	}
	return capitalised(strings.Join(turned, " "))
}

// commandAt returns the index of the word at which a sentence's command begins, as "use" does in "From now on, use soap", or -1.
func commandAt(words []string) int {
	for i := 0; i < len(words); {
		switch word := words[i]; {
		case isOneOf(word, "please then now also first next and"):
			i++
		case isOneOf(word, "never always don't") || bare(word) == "do" && i+1 < len(words) && words[i+1] == "not":
			return i
		case isVerb(word) && i+1 < len(words) && !isOneOf(words[i+1], "is are has was goes must can will"):
			return i
		case isOneOf(word, "from in on of for until unless when whenever if after before while just this at every each"):
			comma := slices.IndexFunc(words[i:], func(w string) bool { return strings.HasSuffix(w, ",") })
			if comma < 0 {
				return -1
			}
			i += comma + 1
		default:
			return -1
		}
	}
	return -1
}

// promise turns a command into what the assistant will do. It leaves any other sentence as it is.
func promise(sentence, will string) string {
	words := slices.DeleteFunc(strings.Fields(sentence), func(word string) bool { return strings.EqualFold(word, "please") })
	at := commandAt(words)
	if at < 0 {
		return sentence
	}
	words[at] = will + " " + strings.ToLower(words[at])
	negations := strings.NewReplacer(will+" do not ", "I will not ", will+" don't ", "I won't ", " and do not ", " and I will not ", " and don't ", " and I won't ")
	return negations.Replace(strings.Join(words, " "))
}

var politeOpening = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:Could|Can|Would|Will) you|I (?:need|want|would like) you to|I'd like you to|Go ahead and) `)
})

// deed turns a command into what was done, without its subject: "Could you press sw1?" becomes "pressed sw1".
// With perfect set it gives the form that follows "have". It returns "" for a sentence that it cannot turn safely.
func deed(sentence string, perfect bool) string {
	sentence = politeOpening().ReplaceAllString(sentence, "")
	// In "Wait: press sw4" the command comes after the colon, and in "Sort these: I want them apart" before it.
	if head, rest, found := strings.Cut(sentence, ": "); found && (!isVerb(strings.Fields(head + " -")[0]) || !strings.Contains(head, " ")) {
		sentence = rest
	} else if found && hasAny(rest, "i you") {
		sentence = head
	}
	words := strings.Fields(turnRound(strings.TrimRight(sentence, ".?!")))
	at := commandAt(words)
	// A pronoun would have nothing to refer to, and a condition or a ban tells of nothing that was done.
	if at < 0 || !isVerb(words[at]) || isOneOf(words[at], "wait hold keep stay stop let go") || hasAny(sentence, "if unless until when whenever not never note mind remember forget") {
		return ""
	}
	words = words[at:]
	if len(words) > 1 && isOneOf(words[1], "it them that those these") || hasAny(sentence, "there instead") {
		return ""
	}
	for i, word := range words {
		opensCommand := i == 0 || isOneOf(words[i-1], "and then") || strings.HasSuffix(words[i-1], ";") || strings.HasSuffix(words[i-1], ",")
		hasObject := i+1 < len(words) && !isOneOf(words[i+1], "to in from with for and into") && bare(word) == strings.ToLower(word)
		if isVerb(word) && (i == 0 || opensCommand && hasObject) {
			words[i] = pastOf(bare(word), perfect)
		}
	}
	return strings.TrimSuffix(strings.TrimSuffix(strings.Join(words, " "), " please"), ",")
}
