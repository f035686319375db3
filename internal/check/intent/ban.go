package intent

import "slices"

// Ban is something that the words say must not be done.
type Ban struct {
	// Names are what must be left alone. With none, the ban is of a tool, or of the Rest.
	Names []string
	// Places, if there are any, are where the Names must not go. They may then go elsewhere.
	Places []string
	// Verbs, if there are any, are the roots of the words for what is banned. Other handling is then allowed.
	Verbs []string
	// particle is the "off" of "never switch off", or "".
	particle string
	// StaysAt is a place that the words give the Names. If they are not there yet, the words are an order and no ban.
	StaysAt string
	// Rest says that it covers all that the order does not ask for: "touch nothing else".
	Rest bool
	// Excepted says that the Names are only left out of an order, so that other handling is allowed.
	Excepted bool
	// Keeps says that only a change to the Names breaks it, and State that it is about their condition and not their place: "keep it shut".
	Keeps, State bool
	Words        string // the clause that says so
}

func (r *Reading) findBans() {
	for i, c := range r.Clauses {
		if c.Conditional {
			continue
		}
		if c.Mood == Forbids || c.Mood == Keeps {
			r.addBan(i)
			continue
		}
		for _, m := range c.Mentions {
			if m.Role == Excepted && m.Clear && !m.Qualified && c.meansAGroup() {
				r.Bans = append(r.Bans, Ban{Names: m.Names, Excepted: true, Words: c.String()})
			}
		}
		if c.Mood == Asks && slices.ContainsFunc(c.Mentions, func(m Mention) bool { return m.Sole && m.Clear && !m.Any }) {
			r.Bans = append(r.Bans, Ban{Rest: true, Excepted: true, Words: c.String()})
		} else if c.Mood == Asks && hasAny(c.words, "nothing", "nobody", "no") && restCues.in(c.words) {
			r.Bans = append(r.Bans, Ban{Rest: true, Excepted: len(c.Mentions) > 0, Words: c.String()})
		}
	}
}

func (r *Reading) addBan(i int) {
	c := r.Clauses[i]
	ban := Ban{Rest: restCues.in(c.words), Words: c.String()}
	var places []string
	for _, m := range c.Mentions {
		switch {
		case !m.Clear, m.start >= len(c.main()):
		case m.Role == Excepted, len(m.Names) > 1 && m.Qualified && !ban.Rest && !closesBan(c.words[m.end:]):
			return // it is not known which are meant
		case m.Role == Place || m.Role == Source || m.Role == Landmark && len(ban.Names) > 0:
			places = append(places, m.Names...)
		default:
			ban.Names = append(ban.Names, m.Names...)
		}
	}
	if len(ban.Names) == 0 && !ban.Rest && (slices.Contains(c.words, "it") || slices.Contains(c.words, "them") || modals.at(c.words, 0) > 0) {
		ban.Names = r.lastObject(i)
	}
	switch {
	case len(ban.Names) == 0:
		ban.Names = places // as in "put nothing on the stove"
	case c.Mood == Forbids || awayCues.in(c.words):
		ban.Places = places
	case len(places) == 1:
		ban.StaysAt = places[0]
	case len(places) > 1:
		return
	}
	if c.Mood == Keeps && len(ban.Places) == 0 {
		ban.Keeps = true
		ban.State = ban.StaysAt == "" && c.namesAState()
	}
	if c.Mood == Forbids && len(ban.Places) == 0 && banCues.in(c.words) {
		ban.Verbs = c.bannedVerbs()
		if i := slices.IndexFunc(c.words, func(word string) bool { return opposites[word] != "" }); i >= 0 {
			ban.particle = c.words[i]
		}
	}
	if len(ban.Names) > 0 || len(ban.Verbs) > 0 || ban.Rest {
		r.Bans = append(r.Bans, ban)
	}
}

// lastObject returns what an "it" in clause i stands for.
func (r *Reading) lastObject(i int) []string {
	if i > 0 {
		for _, m := range r.Clauses[i-1].Mentions {
			if m.Clear && (m.Role == Object || len(r.Clauses[i-1].Mentions) == 1 && m.Role == Landmark) {
				return m.Names
			}
		}
	}
	return nil
}

// bannedVerbs returns the roots of the words for what a clause forbids, or none if it forbids any handling.
func (c *Clause) bannedVerbs() []string {
	var verbs []string
	general := false
	start := banCues.index(c.words)
	for i := start; i < len(c.words); i++ {
		word := c.words[i]
		switch {
		case slices.ContainsFunc(generalVerbs.phrases, func(verb string) bool { return root(verb) == root(word) }):
			general = true
		case i >= start+banCues.at(c.words, start) && isContent(word) && !c.inMention(i):
			verbs = append(verbs, root(word))
		}
	}
	if general && (len(c.Mentions) > 0 || restCues.in(c.words) || slices.Contains(c.words, "it")) {
		return nil
	}
	return verbs
}

// closesBan reports whether the words after a thing finish the ban, as "alone" does, and do not describe the thing.
func closesBan(words []string) bool {
	return stayCues.at(words, 0) > 0 || generalVerbs.at(words, 0) > 0 || len(words) > 0 && words[0] == "where"
}

// namesAState reports whether a clause that says "keep" has a word for how the thing is to be kept.
func (c *Clause) namesAState() bool {
	for i, word := range c.words {
		if isContent(word) && !c.inMention(i) && !stayCues.has(word) && !generalVerbs.has(word) && !exactCues.has(word) && word != "left" && word != "still" && word != "fine" {
			return true
		}
	}
	return false
}

// meansAGroup reports whether the clause is about several things, from which one could be excepted.
func (c *Clause) meansAGroup() bool {
	return universals.in(c.words) || slices.Contains(c.words, "everything") || slices.ContainsFunc(c.Mentions, func(m Mention) bool { return m.Plural && !m.Any })
}

var opposites = map[string]string{"on": "off", "off": "on", "up": "down", "down": "up"}

// Opposes reports whether a call, as it is typed, does the opposite of what is banned: switch_on under "never switch off".
func (b Ban) Opposes(call string) bool {
	words := split(call)
	if b.particle == "off" && slices.Contains(words, "true") {
		return true
	}
	return b.particle != "" && slices.Contains(words, opposites[b.particle]) && !slices.Contains(words, "false")
}
