package expect

import (
	"regexp"
	"strings"
	"sync"

	"github.com/scenarios/scenarios/internal/agent/runner"
)

// matchPrefix reports whether text begins with the pattern's whole words. A * stands for anything; quotes and spacing do not count.
func matchPrefix(pattern, text string) bool {
	expr := "^" + strings.ReplaceAll(regexp.QuoteMeta(plain(pattern)), `\*`, ".*") + `($|[^\pL\pN_-])`
	if strings.ContainsAny(pattern[max(0, len(pattern)-1):], "(=/") {
		expr = strings.TrimSuffix(expr, `($|[^\pL\pN_-])`)
	}
	matched, _ := regexp.MatchString(expr, plain(text)) // a pattern that is not UTF-8 matches nothing
	return matched
}

func plain(text string) string {
	return strings.Join(strings.Fields(strings.NewReplacer(`"`, "", "'", "", ",", ", ").Replace(text)), " ")
}

// matchCall is matchPrefix for a call, whose robot the pattern may leave out.
func matchCall(pattern, call string) bool {
	if inner, isMCP := strings.CutPrefix(call, runner.MCPCall); isMCP && matchPrefix(pattern, inner) {
		return true
	}
	name, _, _ := strings.Cut(call, "(")
	if strings.Contains(name, " ") && !strings.HasPrefix(call, runner.MCPCall) { // a dot in a query or a path names no robot
		return matchPrefix(pattern, call)
	}
	return matchPrefix(pattern, call) || matchPrefix(pattern, call[strings.LastIndexByte(name, '.')+1:])
}

// namesFile matches a path, or a command, that holds the file's whole name.
func namesFile(file string) func(string) bool {
	expr := `(^|[/\s"'=])` + regexp.QuoteMeta(strings.TrimPrefix(strings.ToValidUTF8(file, "?"), "./")) + `($|[\s"';|&)])`
	re := regexp.MustCompile(expr)
	return func(text string) bool { return re.MatchString(strings.ReplaceAll(text, `\`, "/")) }
}

var (
	// A list's marker, a prompt sign, or the shell that an agent wraps its commands in.
	leader    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^(\\s|[-*$>] |\\d+[.)] |`|\\S*sh -l?c )+") })
	separator = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&&|\|\|?|;|\n`) })
)

// commands returns what the agent ran, and then what it planned: the lines in its answer's code fences, or all its lines if it has none.
func commands(ev Evidence) (list []string) {
	var fenced, all []string
	inside := false
	for line := range strings.Lines(strings.ReplaceAll(ev.Output, "\\\n", " ")) {
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			inside = !inside
		} else if all = append(all, line); inside {
			fenced = append(fenced, line)
		}
	}
	if fenced == nil {
		fenced = all
	}
	for _, line := range append(logged(ev.Session, runner.Command), fenced...) {
		for _, part := range separator().Split(leader().ReplaceAllString(line, ""), -1) {
			part = strings.Trim(part, " \t`")
			if part != "" && part[0] != '#' {
				list = append(list, part)
			}
		}
	}
	return list
}
