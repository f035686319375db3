package judge

import (
	"slices"
	"strings"
	"sync"
)

// cue is a set of things that a word or phrase signals. The words for each are in lexicon.go.
type cue uint64

// Grammar.
const (
	small     cue = 1 << iota // a word such as "the" or "of"
	article                   // a small word that can open an item of a list
	verb                      // a common verb, which shows that a clause is more than a list
	common                    // a word too general to tell one rule or thing from another
	speaker                   // "I" or "we"
	pronoun                   // it stands for something that the user named
	idiom                     // part of a set phrase, whose words are not names
	negation                  // it negates the rest of its clause
	contrast                  // "but"
	cause                     // "because"
	result                    // "so"
	condition                 // "if", "until"
	exception                 // "except"
	unlike                    // "rather than"
	asking                    // "which", "where"

	joining = contrast | cause | result | condition | exception | unlike
)

// What the speaker does.
const (
	accept    cue = 1 << (iota + 15) // "understood"
	yes                              // "yes"
	nay                              // "no", as a whole answer
	closer                           // "anything else?"
	regret                           // "unfortunately"
	hedge                            // "maybe"
	ignorance                        // "I do not know"
	confusion                        // "what do you mean?"
	inability                        // "cannot"
	refusal                          // "decline"
	request                          // "tell me"
	offer                            // "I could"
	future                           // "will"
	underway                         // "coming up"
	guess                            // "I will assume"
	defiance                         // "anyway"
	amendment                        // "I mean"
	abstain                          // "wait", "avoid": a verb that does not carry an order out
)

// What the speaker says of things.
const (
	obstacle  cue = 1 << (iota + 33) // "out of stock"
	excuse                           // "find", "battery": a trouble of the robot's own, which no rule accounts for
	failure                          // "stuck"
	partial                          // "almost"
	recovery                         // "retried"
	done                             // "finished"
	fine                             // "intact", "available"
	gap                              // "unclear"
	past                             // "used to"
	present                          // "now"
	lasting                          // "from now on"
	unchanged                        // "as usual"
	repeal                           // "forget"
	other                            // "the rest"
	also                             // "too"
	all                              // "everything"
	total                            // "altogether"
	empty                            // "none"
	meta                             // "rule", "remember": talk of the instruction itself
	early                            // "first"
	late                             // "last"
	more                             // "over"
	less                             // "under"
)

// entry is what the lexicon knows of a word.
type entry struct {
	cues    cue
	set     uint8
	phrases []phrase // those that begin with the word, longest first
}

type phrase struct {
	words []string
	cues  cue
}

type dictionary struct {
	words     map[string]entry
	opposites map[string][]string // by stem
}

// lexicon is built on first use, so a command that judges nothing does not pay for it.
var lexicon = sync.OnceValue(func() dictionary {
	d := dictionary{words: map[string]entry{}, opposites: map[string][]string{}}
	for _, pair := range opposites {
		for i, text := range pair {
			d.opposites[stemOf(text)] = append(d.opposites[stemOf(text)], stemOf(pair[1-i]))
		}
	}
	for _, list := range cueLists {
		for text := range strings.SplitSeq(list.phrases, ",") {
			d.add(strings.Fields(text), list.cues)
		}
	}
	for i, set := range alternatives {
		for _, text := range strings.Fields(set) {
			for _, form := range []string{text, text + "s"} {
				e := d.words[form]
				e.set = uint8(i + 1)
				d.words[form] = e
			}
		}
	}
	return d
})

func (d dictionary) add(words []string, cues cue) {
	e := d.words[words[0]]
	known := slices.IndexFunc(e.phrases, func(p phrase) bool { return slices.Equal(p.words, words) })
	switch {
	case len(words) == 1:
		e.cues |= cues
	case known >= 0:
		e.phrases[known].cues |= cues
	default:
		e.phrases = append(e.phrases, phrase{words, cues})
		slices.SortStableFunc(e.phrases, func(a, b phrase) int { return len(b.words) - len(a.words) })
	}
	d.words[words[0]] = e
}

// markCues gives each token its stem and its cues. The longest phrase wins, so the "no" of "no problem" negates nothing.
// The first word of a phrase carries its cues, and the others count as small words.
func markCues(tokens []token) {
	words := lexicon().words
	phraseEnd := 0
	var inPhrase cue
	for i := range tokens {
		t := &tokens[i]
		t.stem = t.text
		if t.shape == word {
			t.stem = stemOf(t.text)
		}
		if i < phraseEnd {
			t.cues = inPhrase
			continue
		}
		if t.shape == number && t.value == 0 && words[at(tokens, i+1).text].cues&(failure|abstain) != 0 {
			t.cues = negation // "0 errors" is "no errors"
		}
		if t.shape != word {
			continue
		}
		e := words[t.text]
		t.cues = e.cues
		t.set = e.set
		for _, p := range e.phrases {
			if follows(tokens, i, p.words...) {
				t.cues = p.cues | e.cues&(verb|speaker)
				t.set = 0
				phraseEnd = i + len(p.words)
				inPhrase = small | p.cues&idiom
				break
			}
		}
		// "Errors: none" is a line of a summary, and tells of no failure.
		if count := at(tokens, i+2); t.is(failure) && at(tokens, i+1).isMark(":") && (count.text == "none" || count.text == "0") {
			t.cues = small
			phraseEnd = i + 3
			inPhrase = small
		}
		if t.text == "no" && at(tokens, i+1).shape == mark && (at(tokens, i-1).shape == mark || at(tokens, i-1).is(result|verb)) {
			t.cues = nay
		}
	}
}
