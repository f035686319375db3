package script

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/scenarios/scenarios/internal/draw/screen"
)

// Complete returns what could be typed in place of the last word of line, and that word.
func (s *Session) Complete(line string) (word string, candidates []string) {
	word, all := s.choices(strings.TrimLeft(line, " "))
	return word, slices.DeleteFunc(all, func(c string) bool { return !strings.HasPrefix(c, word) })
}

func (s *Session) choices(line string) (word string, all []string) {
	name, rest, spaced := strings.Cut(line, " ")
	switch {
	case spaced && name == "expect":
		return rest, []string{"reward 1", "reward 0", "reward -1", "stage ", "stage below ", "stage failed", "goals pending", "finished", "ok", "failed"}
	case spaced && name == "select":
		return rest, []string{"all"}
	case spaced && name == "solve":
		return rest, []string{"stage"}
	case spaced && name == "pose":
		return rest, s.shownNames()
	case spaced && name == "screenshot" && strings.Contains(rest, " "):
		return rest[strings.LastIndexByte(rest, ' ')+1:], screen.CameraWords()
	case spaced && name == "cut":
		return s.callChoices(rest)
	}
	word, all = s.callChoices(line)
	if word == line {
		for _, c := range commands() {
			if c.args != "" && c.name != "solve" {
				c.name += " "
			}
			all = append(all, c.name)
		}
		all = append(all, `say("`, "quit")
	}
	return word, all
}

func (s *Session) callChoices(line string) (word string, all []string) {
	e := s.envs[s.selected[0]]
	line = strings.TrimLeft(line[strings.LastIndexByte(line, ';')+1:], " ")
	callee, args, open := strings.Cut(line, "(")
	_, tool, dotted := strings.Cut(callee, ".")
	if !dotted {
		tool = callee
	}
	if open {
		return s.argumentChoices(tool, args)
	}
	for _, t := range e.Tools() {
		if len(t.Params) == 0 {
			all = append(all, t.Name+"()")
		} else {
			all = append(all, t.Name+"(")
		}
	}
	for _, robot := range e.Robots() {
		if !dotted {
			all = append(all, robot+".")
		}
	}
	return tool, all
}

func (s *Session) argumentChoices(tool, args string) (word string, all []string) {
	e := s.envs[s.selected[0]]
	name, value, valued := strings.Cut(strings.TrimLeft(args[strings.LastIndexByte(args, ',')+1:], " "), "=")
	value = strings.TrimLeft(value, " ")
	given := "," + strings.ReplaceAll(args, " ", "")
	t := s.tool(tool)
	if t == nil {
		return value, nil
	}
	left := slices.DeleteFunc(t.Params.Names(), func(p string) bool { return strings.Contains(given, ","+p+"=") })
	if !valued {
		for _, p := range left {
			all = append(all, p+"=")
		}
		return name, all
	}
	end := ", "
	if len(left) == 0 {
		end = ")"
	}
	if i := slices.Index(t.Params.Names(), strings.TrimSpace(name)); i >= 0 {
		for _, v := range e.Values(t.Params[i]) {
			all = append(all, quoteLike(value, v, t.Params[i].Type)+end)
		}
	}
	return value, all
}

// quoteLike writes a value in the way that the user has begun to: in either quotes, or bare.
func quoteLike(typed, value, kind string) string {
	switch {
	case kind == "list":
		return "[" + strconv.Quote(value) + "]"
	case kind != "str" || typed != "" && (unicode.IsLetter(rune(typed[0])) || unicode.IsDigit(rune(typed[0]))):
		return value
	case strings.HasPrefix(typed, "'"):
		return "'" + value + "'"
	}
	return strconv.Quote(value)
}
