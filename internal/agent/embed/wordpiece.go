package embed

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// longestWord is the length in characters past which BERT reads a word as unknown.
const longestWord = 100

// vocabulary maps BERT's uncased word pieces to their ids.
type vocabulary map[string]int

func parseVocabulary(text string) vocabulary {
	v := vocabulary{}
	for id, piece := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
		v[piece] = id
	}
	return v
}

// tokens returns the ids of text's word pieces, without the start and end marks.
func (v vocabulary) tokens(text string) []int {
	var ids []int
	from := 0
	for _, at := range specialToken.FindAllStringIndex(text, -1) {
		ids = append(ids, v.plainTokens(text[from:at[0]])...)
		ids = append(ids, v[text[at[0]:at[1]]])
		from = at[1]
	}
	return append(ids, v.plainTokens(text[from:])...)
}

// specialToken matches BERT's own marks, which sentence-transformers reads as one token wherever a text holds them.
var specialToken = regexp.MustCompile(`\[(?:CLS|SEP|MASK|PAD|UNK)\]`)

func (v vocabulary) plainTokens(text string) []int {
	var ids []int
	for _, word := range words(text) {
		pieces, ok := v.pieces([]rune(word))
		if !ok {
			pieces = []int{v["[UNK]"]}
		}
		ids = append(ids, pieces...)
	}
	return ids
}

// pieces covers a word with the longest known pieces, from the left.
func (v vocabulary) pieces(word []rune) (ids []int, ok bool) {
	if len(word) > longestWord {
		return nil, false
	}
	for prefix := ""; len(word) > 0; prefix = "##" {
		end := len(word)
		for ; end > 0; end-- {
			if id, known := v[prefix+string(word[:end])]; known {
				ids = append(ids, id)
				break
			}
		}
		if end == 0 {
			return nil, false
		}
		word = word[end:]
	}
	return ids, true
}

// words lower-cases text, strips its accents, and makes each punctuation mark and ideograph a word of its own.
func words(text string) []string {
	var b strings.Builder
	for _, c := range norm.NFD.String(text) {
		switch {
		case c == '\t' || c == '\n' || c == '\r':
			b.WriteByte(' ')
		case c == unicode.ReplacementChar || unicode.In(c, unicode.Cc, unicode.Cf, unicode.Co, unicode.Mn):
		case unicode.IsPunct(c) || c < unicode.MaxASCII && unicode.IsSymbol(c) || unicode.Is(unicode.Unified_Ideograph, c):
			b.WriteString(" " + string(c) + " ")
		default:
			b.WriteRune(unicode.ToLower(c))
		}
	}
	return strings.Fields(b.String())
}
