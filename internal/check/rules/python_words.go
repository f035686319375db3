package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/python"
	"github.com/scenarios/scenarios/scenario"
)

var (
	closedLookup = &analysis.Rule{Check: wording, ID: "no-lookup", Severity: analysis.Warning, Needs: analysis.Python,
		Doc: "A Python question allows no tool, though its answer names things that the agent cannot have heard of.", Idle: "there is no such question"}
	wrongToolName = &analysis.Rule{Check: wording, ID: "tool-name", Severity: analysis.Warning, Needs: analysis.Python,
		Doc: "The memory tells the agent to use a tool by a name that is only part of a tool's.", Idle: "the memory names no tool"}
	scrambledName = &analysis.Rule{Check: wording, ID: "scrambled-name", Severity: analysis.Warning, Needs: analysis.Python,
		Doc: "The words have a name that nothing has, and whose parts are those of a known name in another order.", Idle: "the words have no name with parts"}
)

var pythonWordsAnalyzer = &analysis.Analyzer{Name: "python-words", Rules: []*analysis.Rule{closedLookup, wrongToolName, scrambledName}, Run: runPythonWords}

var (
	// numberedName matches a name that no ordinary word could be, such as cube_2 or area4.
	numberedName = regexp.MustCompile(`\b\pL[\pL_]*\d+\b`)
	partedName   = regexp.MustCompile(`\b[\pL\pN]+(?:_[\pL\pN]+)+\b`)
	sweeping     = regexp.MustCompile(`(?i)\b(all|every\w*)\b`)
	digits       = regexp.MustCompile(`\d+`)
	usedName     = regexp.MustCompile("(?i)\\b(?:use|call|run) ['\"`](\\w+)['\"`]")
)

func runPythonWords(p *analysis.Pass) {
	env := &p.Task.Env
	checkScrambled(p)
	told := strings.Join(env.Memory, "\n") + fmt.Sprint(env.Attributes)
	for _, s := range p.Stages {
		// Once the agent has been free to call tools, it may have seen anything.
		if !s.IsText() || len(s.Lookups) > 0 {
			break
		}
		told += "\n" + s.Instruction
		checkAnswerable(p, s, told)
	}
	for _, match := range usedName.FindAllStringSubmatch(strings.Join(env.Memory, "\n"), -1) {
		p.Tried(wrongToolName, 1)
		i := slices.IndexFunc(env.Tools, func(t scenario.Tool) bool { return slices.Contains(strings.Split(t.Name, "_"), match[1]) })
		if i >= 0 && env.Tool(match[1]) == nil && !strings.Contains(fmt.Sprint(env.Attributes), match[1]) {
			p.Report(analysis.Diagnostic{Rule: wrongToolName, Site: env.Tools[i].Name, Culprit: &env.Tools[i],
				Message: fmt.Sprintf("the memory says %q, and the tool's name is %s", match[0], env.Tools[i].Name)})
		}
	}
}

// mayReword reports whether the user may have changed a Python rule. Such a rule is only a sentence, so any telling word in common will do.
func mayReword(words *intent.Reading, rule string) bool {
	const shortest = 4
	isShared := func(word string) bool {
		return (len(word) >= shortest || digits.MatchString(word)) && (words.Says(word) || words.HasRoot(intent.Roots(word)...))
	}
	return words.Amends() || sweeping.MatchString(words.Text+" "+rule) || slices.ContainsFunc(strings.Fields(strings.TrimRight(rule, ".")), isShared)
}

// hangsOnReworded reports whether a Python rule has a telling word in common with another that the user has just changed.
// A provider may stop showing where a category goes, for example, once nothing is in that category.
func hangsOnReworded(p *analysis.Pass, words *intent.Reading, rule scenario.Rule, before, after scenario.Rules) bool {
	return slices.ContainsFunc(before, func(other scenario.Rule) bool {
		_, kept := after.Get(other.Kind, other.Subject)
		return !kept && mayReword(words, other.Text) && mayReword(p.Read(other.Text), rule.Text)
	})
}

// checkScrambled also looks at text stages, where a user may well name what is not there, since nobody scrambles a name on purpose.
func checkScrambled(p *analysis.Pass) {
	var known []string
	for _, attributes := range []scenario.Attributes{p.Task.Env.Attributes, p.Task.Env.Names} {
		for _, key := range attributes.Keys() {
			known = append(known, attributes[key]...)
		}
	}
	partsOf := func(name string) []string { return slices.Sorted(strings.SplitSeq(name, "_")) }
	for _, s := range p.Stages {
		for _, word := range partedName.FindAllString(s.Instruction, -1) {
			p.Tried(scrambledName, 1)
			i := slices.IndexFunc(known, func(name string) bool { return slices.Equal(partsOf(name), partsOf(word)) })
			// Two numbers in another order, as in cell_1_2 and cell_2_1, are another name.
			if i >= 0 && !slices.Contains(known, word) && digits.ReplaceAllString(known[i], "") != digits.ReplaceAllString(word, "") {
				p.Report(analysis.Diagnostic{Rule: scrambledName, Stage: s, Script: analysis.At(s, "status"),
					Message: fmt.Sprintf("the user names %s, which nothing is called; there is %s", word, known[i])})
			}
		}
	}
}

func checkAnswerable(p *analysis.Pass, s *playthrough.Stage, told string) {
	original := python.StageOf(s.Stage)
	if original.Answer == nil || original.Answer.AnyWords || !slices.ContainsFunc(p.Task.Env.Tools, func(t scenario.Tool) bool { return t.Senses }) {
		return
	}
	p.Tried(closedLookup, 1)
	unheard := without(numberedName.FindAllString(original.Answer.Rubric, -1), numberedName.FindAllString(told, -1))
	if len(unheard) > 0 {
		p.Report(analysis.Diagnostic{Rule: closedLookup, Stage: s, Script: analysis.At(s, "status"),
			Message: fmt.Sprintf("the answer to %q must name %s, of which the agent has not been told, and the stage allows no tool before the answer", s.Instruction, unheard[0])})
	}
}
