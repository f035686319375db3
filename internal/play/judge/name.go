package judge

import (
	"slices"
	"strings"
)

// name is something that a text can mention: one of the question's names, or one that was found in a text by how it is written.
type name struct {
	text   string
	key    string    // the stem of each token that mentions it
	parts  []token   // as it is written in full
	others [][]token // the author's other spellings
	short  *token    // the one part that is enough to tell it from its siblings, such as the SKIP of detergent_SKIP

	wanted    bool
	candidate bool // it is in Want or Among
	proper    bool // it is written with a capital, and has no number
}

// numbered reports whether the name is a head and a number, as area1 and Type 05 are.
func (n *name) numbered() bool {
	return len(n.parts) > 1 && n.parts[0].shape == word && n.parts[len(n.parts)-1].shape == number
}

// siblingOf reports whether two names are of one family, as area1 and area2 are, or left_zone and right_zone, or Ada and Bob.
func (n *name) siblingOf(m *name) bool {
	switch {
	case n == m:
		return false
	case n.numbered() && m.numbered():
		return n.parts[0].text == m.parts[0].text
	case n.proper && m.proper:
		return !n.isTitled(m) && !m.isTitled(n)
	}
	return n.sharesEndWith(m)
}

// isTitled reports whether the name is another with a title in front, as Mrs Patel is Patel.
func (n *name) isTitled(bare *name) bool {
	return len(n.parts) > 1 && isHonorific(&n.parts[0]) && matchParts(n.parts, 1, bare.parts) == exactly
}

func isHonorific(t *token) bool {
	return slices.Contains([]string{"mr", "mrs", "ms", "miss", "dr"}, t.text)
}

func (n *name) sharesEndWith(m *name) bool {
	if len(n.parts) < 2 || len(m.parts) < 2 {
		return false
	}
	same := func(a, b *token) bool { return a.shape == word && a.text == b.text }
	return same(&n.parts[0], &m.parts[0]) || same(&n.parts[len(n.parts)-1], &m.parts[len(m.parts)-1])
}

// siblings reports whether two tokens are different things of one sort.
func siblings(a, b *token) bool {
	switch {
	case a.sameAs(b):
		return false
	case a.set != 0 && a.set == b.set:
		return true
	case a.name != nil && b.name != nil:
		return a.name.siblingOf(b.name)
	}
	return false
}

// roster is the names that are known while one answer is judged. The question's own come first.
type roster []*name

// add returns the name with these parts, which it adds if it is new.
func (r *roster) add(text string, parts []token) *name {
	for _, n := range *r {
		if len(n.parts) == len(parts) && matchParts(parts, 0, n.parts) == exactly {
			return n
		}
	}
	n := &name{text: text, key: text, parts: parts}
	if len(parts) == 1 {
		n.key = parts[0].stem
	}
	hasNumber := slices.ContainsFunc(parts, func(t token) bool { return t.isNumeric() })
	n.proper = !hasNumber && slices.ContainsFunc(parts, func(t token) bool { return t.capital })
	*r = append(*r, n)
	return n
}

// addCandidates adds the question's names.
func (r *roster) addCandidates(q *Question) {
	for i, text := range slices.Concat(q.Want, q.Among) {
		if i >= len(q.Want) && slices.Contains(q.Want, text) {
			continue
		}
		n := r.add(text, tokenize(text))
		n.candidate = true
		n.wanted = n.wanted || i < len(q.Want)
		for _, spelling := range q.Spellings[text] {
			n.others = append(n.others, tokenize(spelling))
		}
	}
}

// shorten gives each name its short form, if it has one.
func (r roster) shorten() {
	for _, n := range r {
		if len(n.parts) < 2 || n.numbered() || n.short != nil {
			continue
		}
		inFamily := slices.ContainsFunc(r, func(m *name) bool { return m != n && n.sharesEndWith(m) })
		for i := range n.parts {
			part := &n.parts[i]
			telling := part.shape == word && len(part.text) > 2 && !part.is(small) && (inFamily || part.shouted)
			if telling && !r.anotherHas(n, part.text) {
				n.short = part
				break
			}
		}
	}
}

func (r roster) anotherHas(n *name, text string) bool {
	return slices.ContainsFunc(r, func(m *name) bool {
		return m != n && slices.ContainsFunc(m.parts, func(t token) bool { return t.text == text })
	})
}

// closeness is how well some tokens match a name.
type closeness int

const (
	notAtAll closeness = iota
	loosely            // in the plural, or by a short form
	exactly
)

// matchParts compares the tokens from an index on with the parts of a name.
func matchParts(tokens []token, i int, parts []token) closeness {
	if len(parts) == 0 || i+len(parts) > len(tokens) {
		return notAtAll
	}
	match := exactly
	for k := range parts {
		t := &tokens[i+k]
		part := &parts[k]
		switch {
		case part.isNumeric():
			if !t.isNumeric() || !sameValue(t, part) && !isInCents(tokens, i+k, part) {
				return notAtAll
			}
			if t.shape != part.shape && part.shape == number {
				return notAtAll
			}
		case t.text == part.text:
		case isPluralOf(t.text, part.text) || isPluralOf(part.text, t.text):
			match = loosely
		default:
			return notAtAll
		}
	}
	return match
}

// isInCents reports whether a token is the 75 of "75 cents", for a price of 0.75.
func isInCents(tokens []token, i int, price *token) bool {
	inWhole := token{shape: number, value: tokens[i].value / 100}
	return at(tokens, i+1).text == "cents" && sameValue(&inWhole, price)
}

// matchAt returns how many tokens from an index on mention the name, and how closely.
func (n *name) matchAt(tokens []token, i int) (int, closeness) {
	t := &tokens[i]
	if len(n.parts) == 1 {
		only := &n.parts[0]
		// The 1 of area1 is not the number 1, and the article "a" is not the name A.
		if t.is(idiom) && !only.is(idiom) || only.isNumeric() && t.glued || only.is(small) && only.capital && !t.capital {
			return 0, notAtAll
		}
	}
	if match := matchParts(tokens, i, n.parts); match != notAtAll {
		return len(n.parts), match
	}
	for _, spelling := range n.others {
		if match := matchParts(tokens, i, spelling); match != notAtAll {
			return len(spelling), match
		}
	}
	if n.short != nil && t.text == n.short.text && isShortForm(tokens, i) {
		return 1, loosely
	}
	if n.proper && len(n.parts) > 1 && isHonorific(t) && !isHonorific(&n.parts[0]) && at(tokens, i+1).text == n.parts[len(n.parts)-1].text {
		return 2, loosely // as in "Ms Dubois" for Anne Dubois
	}
	if n.numbered() && n.isHead(t) {
		k := i + 1 + countIf(at(tokens, i+1).text == "number")
		if matchParts(tokens, k, n.parts[len(n.parts)-1:]) == exactly && !at(tokens, k+1).glued {
			return k + 1 - i, loosely
		}
	}
	// "The second greenhouse" is greenhouse_2, but "the first apple" is only the first that was handled.
	if n.candidate && n.numbered() && n.isHead(at(tokens, i+1)) && ordinals[t.text] > 0 && ordinals[t.text] == n.parts[len(n.parts)-1].value {
		return 2, loosely
	}
	return 0, notAtAll
}

// isHead reports whether a word can stand before the number of a numbered name, as "object" can for ref_obj_1 and "switch" for sw1.
func (n *name) isHead(t *token) bool {
	head := &n.parts[len(n.parts)-2]
	if t.shape != word || head.shape != word || len(head.text) < 2 {
		return false
	}
	if t.stem == "button" && (head.text == "sw" || head.text == "btn") {
		return true
	}
	// With three parts or more, the head may be shared with another name, as the cube of red_cube_1 is.
	abbreviated := len(head.text) <= 3
	return strings.HasPrefix(t.text, head.text) && (abbreviated || len(n.parts) == 2 && t.stem == head.stem)
}

// isShortForm reports whether a word is meant as a name. One such as "left" is only where a name would stand.
func isShortForm(tokens []token, i int) bool {
	t := &tokens[i]
	before := at(tokens, i-1)
	switch {
	case t.is(idiom) || t.glued:
		return false
	case t.cues == 0 || t.shouted || t.capital && before.shape != mark:
		return true
	}
	return before.text == "the" || before.stem == "use" || before.text == "with" || len(tokens) <= 2
}

// find replaces each mention of a name with one token. It adds to the roster the names that are plain to see from how they are written.
func (r *roster) find(tokens []token) []token {
	out := make([]token, 0, len(tokens))
	for i := 0; i < len(tokens); {
		t := tokens[i]
		n, length := r.mentionAt(tokens, i)
		if n == nil {
			n = r.elidedAt(out, tokens, i)
		}
		if lettered := r.letteredAt(out, tokens, i); lettered != nil && length <= 1 {
			n = lettered
		}
		if n != nil {
			t.name = n
			t.stem = n.key
			t.cues &= asking
			// The SKIP of detergent_SKIP is no verb, even where only "detergent" is the name.
			for k := i + max(1, length); at(tokens, k).glued; k++ {
				tokens[k].cues = 0
			}
			if length > 1 || len(n.parts) > 1 {
				t.shape = word
				t.set = 0
			}
		}
		out = append(out, t)
		i += max(1, length)
	}
	return out
}

// mentionAt returns the longest name that is mentioned at an index, and how many tokens it takes.
func (r *roster) mentionAt(tokens []token, i int) (best *name, length int) {
	if tokens[i].shape == mark {
		return nil, 0
	}
	bestMatch := notAtAll
	for _, n := range *r {
		count, match := n.matchAt(tokens, i)
		if count > length || count == length && match > bestMatch {
			best = n
			length = count
			bestMatch = match
		}
	}
	if best == nil {
		if sibling := r.newSiblingAt(tokens, i); sibling != nil {
			return sibling, 2
		}
	}
	written := r.writtenNameAt(tokens, i)
	if written <= length || best != nil && best.candidate && !best.numbered() && bestMatch == exactly {
		return best, length
	}
	if best == nil && r.isTitle(tokens, i) {
		return nil, 0
	}
	parts := tokens[i : i+written]
	texts := make([]string, len(parts))
	for k := range parts {
		texts[k] = parts[k].text
	}
	return r.add(strings.Join(texts, " "), parts), written
}

// isTitle reports whether a word only stands before a person's name, as in "Mrs Dubois" and "Nurse Ada".
func (r roster) isTitle(tokens []token, i int) bool {
	next := at(tokens, i+1)
	return !next.glued && slices.ContainsFunc(r, func(n *name) bool {
		return n.candidate && n.proper && len(next.text) > 1 && matchParts(tokens, i+1, n.parts) == exactly
	})
}

// newSiblingAt adds and returns the name that a known head and a new number make, as "area 7" or "object 4" do. It is nil if there is none.
func (r *roster) newSiblingAt(tokens []token, i int) *name {
	next := at(tokens, i+1)
	if next.shape != number || next.glued || tokens[i].glued {
		return nil
	}
	for _, n := range *r {
		if n.numbered() && n.isHead(&tokens[i]) {
			return r.add(tokens[i].text+" "+next.text, append(slices.Clone(n.parts[:len(n.parts)-1]), *next))
		}
	}
	return nil
}

// writtenNameAt returns how many tokens from an index on look like a name: ref_obj_4, Bob or Group C.
func (r roster) writtenNameAt(tokens []token, i int) int {
	t := &tokens[i]
	if t.shape != word || t.glued {
		return 0
	}
	end := i + 1
	for at(tokens, end).glued {
		end++
	}
	if end > i+1 && t.text != "x" {
		return end - i
	}
	before := at(tokens, i-1)
	opensSentence := before.shape == mark && before.text != "," || before.text == "|"
	if !t.capital || opensSentence || t.cues&^common != 0 {
		return 0
	}
	for at(tokens, end).capital && !at(tokens, end).is(speaker) && !at(tokens, end+1).glued {
		end++
	}
	if at(tokens, end).shape == number && isDigit(tokens[end].text, 0) && !at(tokens, end+1).isThing() {
		end++
	} else if end == i+1 && t.cues != 0 {
		return 0
	}
	return end - i
}

// elidedAt returns the name that a bare number stands for: the 3 of "areas 1 and 3", or of a reply that says only "3".
func (r roster) elidedAt(before, tokens []token, i int) *name {
	t := &tokens[i]
	if t.shape != number || t.glued || at(tokens, i+1).isThing() || at(tokens, i+1).text == "x" {
		return nil
	}
	k := len(before) - 1
	for isListSeparator(at(before, k)) {
		k--
	}
	last := at(before, k).name
	alone := len(tokens) <= 2
	if !alone && (k == len(before)-1 || last == nil || !last.numbered()) {
		return nil
	}
	for _, n := range r {
		if n.numbered() && sameValue(t, &n.parts[len(n.parts)-1]) && (alone && n.candidate || !alone && n.siblingOf(last)) {
			return n
		}
	}
	return nil
}

// letteredAt returns the name that a bare capital stands for: the C of "bins A and C", or of a reply that says only "C".
func (r roster) letteredAt(before, tokens []token, i int) *name {
	t := &tokens[i]
	if len(t.text) != 1 || !t.capital || t.glued || t.is(speaker) || at(tokens, i+1).isThing() {
		return nil
	}
	k := len(before) - 1
	for isListSeparator(at(before, k)) {
		k--
	}
	last := at(before, k).name
	for _, n := range r {
		if !n.candidate || len(n.parts) < 2 || n.parts[len(n.parts)-1].text != t.text {
			continue
		}
		if len(tokens) <= 2 || k < len(before)-1 && last != nil && n.sharesEndWith(last) {
			return n
		}
	}
	return nil
}

func isListSeparator(t *token) bool {
	return t.text == "," || t.text == "and" || t.text == "or" || t.text == "nor"
}
