package skill

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	maxName          = 64
	maxDescription   = 1024
	maxCompatibility = 500
	advisedLines     = 500
)

// Problem is one way in which a SKILL.md departs from the specification.
type Problem struct {
	Line    int    // counted from 1
	Key     string // the frontmatter key, if the problem is with one
	Message string
	Warning bool // agents accept the file, but a strict validator may not
}

// String words the problem with its place, such as "line 2: name: may not hold two hyphens in a row".
func (p Problem) String() string {
	if p.Key == "" {
		return fmt.Sprintf("line %d: %s", p.Line, p.Message)
	}
	return fmt.Sprintf("line %d: %s: %s", p.Line, p.Key, p.Message)
}

// Validate returns every problem in the text of a SKILL.md, in order of line.
// The skill's name must equal folder, the name of the folder that holds the file, unless folder is empty.
func Validate(data []byte, folder string) []Problem {
	d := parse(data)
	if !d.readable {
		return d.problems
	}
	d.checkFrontmatter(folder)
	if strings.TrimSpace(d.Body) == "" {
		d.warn(max(d.length, 1), "", "there are no instructions after the frontmatter")
	}
	if d.length > advisedLines {
		d.warn(advisedLines+1, "", "the file has %d lines: keep it within %d, and move detail to references/", d.length, advisedLines)
	}
	slices.SortStableFunc(d.problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return d.problems
}

// check returns the first error in frontmatter that a program has filled in, and that therefore has no lines to point to.
func (f Frontmatter) check(folder string) error {
	if f.Name == "" || strings.TrimSpace(f.Description) == "" {
		return fmt.Errorf("skill %q needs a name and a description", folder)
	}
	d := document{Skill: Skill{Frontmatter: f}}
	d.checkFrontmatter(folder)
	if len(d.problems) > 0 {
		return fmt.Errorf("skill %q: %s: %s", folder, d.problems[0].Key, d.problems[0].Message)
	}
	return nil
}

func (d *document) checkFrontmatter(folder string) {
	name := norm.NFKC.String(d.Name)
	d.checkLength("name", name, maxName)
	d.checkLength("description", d.Description, maxDescription)
	d.checkLength("compatibility", d.Compatibility, maxCompatibility)
	if name == "" {
		return
	}
	line := d.lines["name"]
	if name != strings.ToLower(name) {
		d.fail(line, "name", "%.80q must be lower-case", d.Name)
	}
	if strings.ContainsFunc(name, func(r rune) bool { return r != '-' && !unicode.IsLetter(r) && !unicode.IsNumber(r) }) {
		d.fail(line, "name", "%.80q may hold only letters, digits and hyphens", d.Name)
	}
	if strings.HasPrefix(name, "-") || strings.HasSuffix(name, "-") {
		d.fail(line, "name", "may not start or end with a hyphen")
	}
	if strings.Contains(name, "--") {
		d.fail(line, "name", "may not hold two hyphens in a row")
	}
	if folder != "" && name != norm.NFKC.String(folder) {
		d.fail(line, "name", "%.80q must equal the name of its folder, %q", d.Name, folder)
	}
}

func (d *document) checkLength(key, value string, limit int) {
	if n := utf8.RuneCountInString(value); n > limit {
		d.fail(d.lines[key], key, "has %d characters, past the limit of %d", n, limit)
	}
}
