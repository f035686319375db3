package vocab

import (
	"slices"
	"strings"
)

// replacer swaps names in one pass, longest first, where no letter or digit adjoins them.
type replacer struct {
	byFirst map[byte][]swap // the swaps by their first byte, longest first
}

type swap struct {
	from, to string
	callOnly bool // only where a bracket follows, for a tool named by an everyday word
}

func (r *replacer) put(s swap) {
	if s.from == "" {
		return
	}
	if r.byFirst == nil {
		r.byFirst = map[byte][]swap{}
	}
	list := r.byFirst[s.from[0]]
	at := slices.IndexFunc(list, func(o swap) bool { return len(o.from) < len(s.from) })
	if at < 0 {
		at = len(list)
	}
	r.byFirst[s.from[0]] = slices.Insert(list, at, s)
}

// add swaps a name, and also its forms in prose: with spaces for underscores, and with a capital to open a sentence.
func (r *replacer) add(from, to string) {
	r.put(swap{from: from, to: to})
	if from == "" {
		return
	}
	for _, form := range []string{from, strings.ReplaceAll(from, "_", " ")} {
		if form != from {
			r.put(swap{from: form, to: to})
		}
		if c := form[0]; c >= 'a' && c <= 'z' {
			r.put(swap{from: string(c-'a'+'A') + form[1:], to: to})
		}
	}
}

// keep protects a name, so that no shorter name within it is swapped.
func (r *replacer) keep(name string) { r.put(swap{from: name, to: name}) }

// addTool swaps a tool's name, and protects its alias. A name with no underscore may be an everyday word, so it is swapped only in a call.
func (r *replacer) addTool(from, to string) {
	r.put(swap{from, to, !strings.Contains(from, "_")})
	if to != from {
		r.put(swap{to, to, !strings.Contains(to, "_")})
	}
}

// inWord reports whether s has an ASCII letter or digit at index i.
func inWord(s string, i int) bool {
	if i < 0 || i >= len(s) {
		return false
	}
	c := s[i]
	return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')
}

func (r *replacer) replace(s string) string {
	var out strings.Builder
	done := 0 // how much of s has been written to out
	for i := 0; i < len(s); i++ {
		if inWord(s, i-1) {
			continue
		}
		for _, w := range r.byFirst[s[i]] {
			end := i + len(w.from)
			if strings.HasPrefix(s[i:], w.from) && !inWord(s, end) && (!w.callOnly || strings.HasPrefix(s[end:], "(")) {
				out.WriteString(s[done:i])
				out.WriteString(w.to)
				done = end
				i = end - 1
				break
			}
		}
	}
	if done == 0 {
		return s
	}
	return out.String() + s[done:]
}
