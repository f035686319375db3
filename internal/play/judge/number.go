package judge

import (
	"math"
	"strconv"
	"strings"
)

const (
	hour    = 60 // minutes
	halfDay = 12 * hour
)

// readDigits reads a number such as 3, -18, 0.75 or 1,200, or a time such as 21:30. The digits of a name such as area1 are only digits.
func (l *lexer) readDigits() {
	start := l.next
	l.skipDigits()
	t := token{shape: number, glued: l.glued}
	if !l.glued {
		for l.digitsAfter(',') == 3 || l.digitsAfter(' ') == 3 && !l.followsWord(start) {
			l.next += len(",000")
		}
		switch {
		case l.next-start <= 2 && (l.digitsAfter(':') == 2 || l.digitsAfter('h') == 2):
			l.readClock(start)
			return
		case l.digitsAfter('.') > 0:
			l.next++
			l.skipDigits()
		case l.isListNumber(start):
			l.next++
			return
		}
	}
	t.text = l.text[start:l.next]
	t.value, _ = strconv.ParseFloat(strings.ReplaceAll(strings.ReplaceAll(t.text, ",", ""), " ", ""), 64) // too many digits give infinity
	if hasMinusSign(l.text[:start]) {
		t.value = -t.value
	}
	l.tokens = append(l.tokens, t)
}

// followsWord reports whether the digits at an offset may be a thing's number, as the 2 of "bin 2 100 times" is.
func (l *lexer) followsWord(start int) bool {
	last := at(l.tokens, len(l.tokens)-1)
	return start > 0 && last.shape == word && lexicon().words[last.text].cues == 0
}

func (l *lexer) skipDigits() {
	for isDigit(l.text, l.next) {
		l.next++
	}
}

// digitsAfter returns how many digits follow a separator that comes next, or 0 if it does not come next.
func (l *lexer) digitsAfter(separator byte) int {
	if l.next >= len(l.text) || l.text[l.next] != separator {
		return 0
	}
	count := 0
	for isDigit(l.text, l.next+1+count) {
		count++
	}
	return count
}

// isListNumber reports whether the digits that were just read number an item of a list, as in "1. Apples".
func (l *lexer) isListNumber(start int) bool {
	rest := l.text[l.next:]
	if !strings.HasPrefix(rest, ". ") && !strings.HasPrefix(rest, ") ") {
		return false
	}
	before := strings.TrimRight(l.text[:start], " ")
	if before == "" {
		return l.text[start:l.next] == "1" && strings.Contains(rest, "\n2")
	}
	return strings.HasSuffix(before, "\n")
}

// hasMinusSign reports whether a text ends in a minus sign, and not in a hyphen such as those of area-1 and 3-4.
func hasMinusSign(before string) bool {
	before, found := strings.CutSuffix(strings.TrimRight(before, "$€£"), "-")
	return found && (before == "" || strings.IndexByte(" \n(*:=$`\"'", before[len(before)-1]) >= 0)
}

func (l *lexer) readClock(start int) {
	hours, _ := strconv.Atoi(l.text[start:l.next])
	minutes, _ := strconv.Atoi(l.text[l.next+1 : l.next+3])
	l.next += len(":00")
	l.tokens = append(l.tokens, token{
		text:      l.text[start:l.next],
		shape:     clock,
		value:     float64(hours*hour + minutes),
		eitherDay: hours <= 12 && l.text[start] != '0',
	})
}

var numberWords = map[string]float64{
	"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
	"eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19,
	"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90, "single": 1,
	"dozen": 12, "hundred": 100, "thousand": 1000, "million": 1e6,
}

var ordinals = map[string]float64{
	"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10,
	"eleventh": 11, "twelfth": 12, "thirteenth": 13, "fourteenth": 14, "fifteenth": 15, "sixteenth": 16, "seventeenth": 17,
	"eighteenth": 18, "nineteenth": 19, "twentieth": 20,
}

func isScale(text string) bool {
	return text == "dozen" || text == "hundred" || text == "thousand" || text == "million"
}

// readNumbers makes one token of each number or time that is written in several, such as "minus eighteen" or "9:30 pm".
func readNumbers(tokens []token) []token {
	out := tokens[:0]
	for i := 0; i < len(tokens); {
		t := tokens[i]
		end := i + 1
		_, spelled := numberWords[t.text]
		switch {
		case t.text == "noon" || t.text == "midday":
			t.shape = clock
			t.value = halfDay
		case t.text == "midnight":
			t.shape = clock
		case spelled && !isPronounOne(at(out, len(out)-1), &t, at(tokens, end)):
			t.shape = number
			t.value, end = spelledNumber(tokens, i)
		}
		if t.isNumeric() && !t.glued {
			out = takeWordsBefore(out, &t)
			end = takeWordsAfter(tokens, end, &t)
		}
		out = append(out, t)
		i = end
	}
	return out
}

// isPronounOne reports whether a token is the "one" of "which one" or "the black one", which counts nothing.
func isPronounOne(before, t, after *token) bool {
	if t.text != "one" || isScale(after.text) {
		return false
	}
	switch before.text {
	case "the", "which", "that", "this", "no", "each", "every", "any", "same", "other", "last", "first", "make", "right", "wrong":
		return true
	}
	return after.text == "moment" || lexicon().words[before.text].set != 0
}

// spelledNumber reads a number in words that starts at an index, and returns its value and the index after it.
func spelledNumber(tokens []token, i int) (float64, int) {
	total := 0.0
	group := 0.0        // the part below a thousand
	room := math.Inf(1) // what the next word must be less than, to be part of this number
	for ; i < len(tokens); i++ {
		text := tokens[i].text
		if _, more := numberWords[at(tokens, i+1).text]; text == "and" && more && room >= 100 {
			continue
		}
		value, spelled := numberWords[text]
		switch {
		case spelled && value >= 1000:
			total += max(group, 1) * value
			group = 0
			room = value
		case spelled && isScale(text):
			group = max(group, 1) * value
			room = value
		case spelled && value < room:
			group += value
			room = 0
			if value >= 20 {
				room = 10
			}
		default:
			return total + group, i
		}
	}
	return total + group, i
}

// takeWordsBefore folds words such as "minus" and "half past" into the number that follows them.
func takeWordsBefore(before []token, t *token) []token {
	n := len(before)
	last := at(before, n-1).text
	if last == "minus" && !at(before, n-2).isNumeric() || last == "negative" {
		t.value = -t.value
		return before[:n-1]
	}
	minutes := 0.0
	switch part := at(before, n-2); {
	case t.shape != number || last != "past" && last != "to":
	case part.text == "half" && last == "past":
		minutes = 30
	case part.text == "quarter" && last == "to":
		minutes = -15
	case part.text == "quarter":
		minutes = 15
	case part.shape == number && last == "past":
		minutes = part.value
	}
	if minutes == 0 {
		return before
	}
	t.toClock()
	t.value += minutes
	return before[:n-2]
}

// toClock reads a number such as 9 or 9.30 as a time.
func (t *token) toClock() {
	if t.shape == number {
		hours, fraction := math.Modf(t.value)
		t.shape = clock
		t.value = hours*hour + math.Round(fraction*100)
		t.eitherDay = hours <= 12
	}
}

// takeWordsAfter folds words such as "pm" and "below zero" into the number before them, and returns the index after them.
func takeWordsAfter(tokens []token, i int, t *token) int {
	for {
		first := at(tokens, i)
		second := at(tokens, i+1)
		switch {
		case isScale(first.text):
			t.value *= numberWords[first.text]
			i++
		case first.text == "k" && first.glued && !first.capital:
			t.value *= 1000
			i++
		case first.text == "point" && second.shape == word && numberWords[second.text] > 0 && numberWords[second.text] < 10:
			t.value += numberWords[second.text] / 10
			i += 2
		case follows(tokens, i, "and", "a", "half"):
			t.value += 0.5
			i += 3
		case follows(tokens, i, "below", "zero"):
			t.value = -math.Abs(t.value)
			i += 2
		case follows(tokens, i, "degrees", "below"):
			t.value = -math.Abs(t.value)
			return i + 2 + countIf(at(tokens, i+2).text == "zero")
		case first.text == "dollars" || first.text == "euros" || first.text == "dollar":
			return takeCents(tokens, i, t)
		case follows(tokens, i, "o", "clock"):
			t.toClock()
			i += 2
		case t.shape == number && t.value <= 12 && !isDigit(t.text, 0) && (first.text == "thirty" || first.text == "fifteen"):
			t.toClock()
			t.value += numberWords[first.text]
			i++
		default:
			return takeHalfOfDay(tokens, i, t)
		}
	}
}

// takeCents reads the end of "three dollars and fifty cents". The index is that of "dollars".
func takeCents(tokens []token, i int, t *token) int {
	start := i + 1 + countIf(at(tokens, i+1).text == "and")
	cents, end := spelledNumber(tokens, start)
	if at(tokens, start).shape == number {
		cents = tokens[start].value
		end = start + 1
	}
	if end == start || at(tokens, end).text != "cents" && at(tokens, end).shape != mark {
		return i
	}
	t.value += cents / 100
	return end + countIf(at(tokens, end).text == "cents")
}

// takeHalfOfDay reads "am", "pm" or "in the morning" after a time.
func takeHalfOfDay(tokens []token, i int, t *token) int {
	if t.shape == number && (t.value < 1 || t.value >= 13) {
		return i
	}
	end := i
	switch first := at(tokens, i).text; {
	case first == "am" || first == "pm" || first == "tonight" && t.shape == clock:
	case follows(tokens, i, "in", "the") && (t.shape == clock || at(tokens, i+3).shape == mark):
		end += 2
	case follows(tokens, i, "at", "night"), first == "this" && t.shape == clock:
		end++
	default:
		return i
	}
	offset := 0.0
	switch at(tokens, end).text {
	case "am", "morning":
	case "pm", "tonight", "afternoon", "evening", "night":
		offset = halfDay
	default:
		return i
	}
	t.toClock()
	t.value = math.Mod(t.value, halfDay) + offset
	t.eitherDay = false
	return end + 1
}

// follows reports whether these words come at an index.
func follows(tokens []token, i int, words ...string) bool {
	for k, text := range words {
		if at(tokens, i+k).text != text {
			return false
		}
	}
	return true
}

func countIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// sameValue compares two numbers or times. A time that does not say which half of the day it is in matches both.
func sameValue(a, b *token) bool {
	if a.shape == number && b.shape == number {
		return math.Abs(a.value-b.value) < 1e-9
	}
	x := *a
	y := *b
	x.toClock()
	y.toClock()
	if x.eitherDay || y.eitherDay {
		return math.Mod(x.value, halfDay) == math.Mod(y.value, halfDay)
	}
	return x.value == y.value
}
