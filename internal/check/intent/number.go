package intent

import (
	"regexp"
	"slices"
	"strconv"
)

// thousands matches a number that is written in groups, such as 1,200.
var thousands = regexp.MustCompile(`\b([0-9]{1,3}),([0-9]{3})\b`)

// numberOf reads a number in digits, or one of the small ones in words.
func numberOf(word string) (float64, bool) {
	if isDigits(word) {
		n, err := strconv.ParseFloat(word, 64)
		return n, err == nil
	}
	n := slices.Index(numberWords.phrases, word)
	return float64(n), n >= 0
}

// joinNumbers writes in digits each number that takes several words, such as "thirty two", "2 dozen" and "minus 18".
func joinNumbers(words []string) []string {
	var joined []string
	for i := 0; i < len(words); i++ {
		n, length := longNumberAt(words, i)
		if length == 0 {
			joined = append(joined, words[i])
			continue
		}
		joined = append(joined, strconv.FormatFloat(n, 'f', -1, 64))
		i += length - 1
	}
	return joined
}

var factors = map[string]float64{"dozen": 12, "hundred": 100, "thousand": 1000}

// longNumberAt returns the number that begins at words[i] and its length in words, or a length of 0 if it needs no joining.
func longNumberAt(words []string, i int) (n float64, length int) {
	next := ""
	if i+1 < len(words) {
		next = words[i+1]
	}
	n, isNumber := numberOf(words[i])
	units, unitsFollow := numberOf(next)
	factor := factors[next]
	tens := slices.Index(tensWords.phrases, words[i])
	switch {
	case words[i] == "minus" && unitsFollow && (i == 0 || words[i-1] != "or" && !isCount(words[i-1])):
		return -units, 2
	case factor > 0 && words[i] == "a":
		return factor, 2
	case factor > 0 && isNumber:
		return n * factor, 2
	case tens >= 0 && unitsFollow && !isDigits(next) && units < 10:
		return float64(20+10*tens) + units, 2
	case tens >= 0:
		return float64(20 + 10*tens), 1
	}
	return 0, 0
}
