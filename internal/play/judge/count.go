package judge

// orderedCount returns the number with which the instruction counts a noun. It is nil unless the noun occurs once, and is counted.
func (r *reading) orderedCount(noun *token) *token {
	if !isKey(noun) || noun.isNumeric() {
		return nil
	}
	var counts []*token
	for i := range r.order.tokens {
		if r.order.tokens[i].sameAs(noun) {
			counts = append(counts, countBefore(r.order.tokens, i))
		}
	}
	if len(counts) != 1 || counts[0].shape != number {
		return nil
	}
	return counts[0]
}

// countBefore returns the token that would count the noun at an index: the 2 of "2 pens" and of "2 x pen".
func countBefore(tokens []token, i int) *token {
	if at(tokens, i-1).text == "x" {
		return at(tokens, i-2)
	}
	return at(tokens, i-1)
}

// miscounts reports whether the instruction counts a noun with another number, which the reply does not have.
func (r *reading) miscounts(count, noun *token) bool {
	ordered := r.orderedCount(noun)
	return noun.isThing() && ordered != nil && ordered.value != count.value && !r.reply.holds(ordered) && !r.namesAgain(noun)
}

// swapsCounts reports whether the reply gives two things other counts than the instruction does.
func (r *reading) swapsCounts() bool {
	if r.reply.has(past | failure | unlike) {
		return false
	}
	miscounted := 0
	for i := range r.reply.tokens {
		count := countBefore(r.reply.tokens, i)
		if count.shape != number {
			continue
		}
		ordered := r.orderedCount(&r.reply.tokens[i])
		if ordered != nil && ordered.value != count.value && !r.namesAgain(&r.reply.tokens[i]) {
			miscounted++
		}
	}
	return miscounted > 1
}

// namesAgain reports whether the reply has a noun in a second place, as it does when it counts in parts.
func (r *reading) namesAgain(noun *token) bool {
	return anyToken(r.reply.tokens, func(t *token) bool { return t != noun && t.sameAs(noun) })
}
