package wording

import "strings"

// regularVerbs are verbs that orders and rules open with, and whose past ends in -ed.
const regularVerbs = "add allow answer arrange ask assemble avoid brew call carry change charge check clean clear close collect cook count cover " +
	"deliver dry empty ensure enter fetch fill finish fold gather handle heat ignore inspect label launder launch lift limit load lock lower mix move " +
	"notify open pack park pick place play pour preheat prepare press print pull push raise record refuse remember remove replace report restock return " +
	"rinse rotate save serve sort stack start stay store switch tidy touch treat turn unload unlock unpack use wait wash water weigh wipe"

// irregularVerbs maps a verb to its past, and to the form that follows "have".
var irregularVerbs = map[string][2]string{
	"begin": {"began", "begun"}, "bring": {"brought", "brought"}, "build": {"built", "built"}, "cut": {"cut", "cut"}, "drop": {"dropped", "dropped"},
	"feed": {"fed", "fed"}, "find": {"found", "found"}, "forget": {"forgot", "forgotten"}, "get": {"got", "got"}, "give": {"gave", "given"},
	"go": {"went", "gone"}, "grab": {"grabbed", "grabbed"}, "hit": {"hit", "hit"}, "hold": {"held", "held"}, "keep": {"kept", "kept"},
	"leave": {"left", "left"}, "let": {"let", "let"}, "make": {"made", "made"}, "put": {"put", "put"}, "run": {"ran", "run"},
	"scan": {"scanned", "scanned"}, "sell": {"sold", "sold"}, "send": {"sent", "sent"}, "set": {"set", "set"}, "ship": {"shipped", "shipped"},
	"shut": {"shut", "shut"}, "skip": {"skipped", "skipped"}, "stop": {"stopped", "stopped"}, "swap": {"swapped", "swapped"},
	"take": {"took", "taken"}, "tell": {"told", "told"}, "throw": {"threw", "thrown"}, "transfer": {"transferred", "transferred"},
}

func isVerb(word string) bool {
	_, irregular := irregularVerbs[bare(word)]
	return irregular || word != "" && isOneOf(word, regularVerbs)
}

func pastOf(verb string, perfect bool) string {
	forms, irregular := irregularVerbs[verb]
	switch {
	case irregular && perfect:
		return forms[1]
	case irregular:
		return forms[0]
	case strings.HasSuffix(verb, "y") && !strings.HasSuffix(verb, "ay"):
		return strings.TrimSuffix(verb, "y") + "ied"
	}
	return strings.TrimSuffix(verb, "e") + "ed"
}
