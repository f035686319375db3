package vocab

import (
	"slices"
	"strings"
)

// replacer swaps names in one pass, longest first, where no letter or digit adjoins them.
type replacer struct{ byFirst map[byte][]swap }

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

// add also covers the name as prose has it: with spaces for underscores, or opening a sentence.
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

func (r *replacer) keep(name string) { r.put(swap{from: name, to: name}) }

func (r *replacer) addTool(from, to string) {
	r.put(swap{from, to, !strings.Contains(from, "_")})
	if to != from {
		r.put(swap{to, to, !strings.Contains(to, "_")})
	}
}

func inWord(s string, i int) bool {
	return i >= 0 && i < len(s) && (s[i] >= '0' && s[i] <= '9' || s[i]|0x20 >= 'a' && s[i]|0x20 <= 'z')
}

func (r *replacer) replace(s string) string {
	var out strings.Builder
	done := 0
	for i := 0; i < len(s); i++ {
		if inWord(s, i-1) {
			continue
		}
		for _, w := range r.byFirst[s[i]] {
			end := i + len(w.from)
			if strings.HasPrefix(s[i:], w.from) && !inWord(s, end) && (!w.callOnly || strings.HasPrefix(s[end:], "(")) {
				out.WriteString(s[done:i])
				out.WriteString(w.to)
				done, i = end, end-1
				break
			}
		}
	}
	if done == 0 {
		return s
	}
	return out.String() + s[done:]
}
