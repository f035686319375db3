package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/python"
)

var otherPairing = &analysis.Rule{Check: wording, ID: "other-pairing", Severity: analysis.Warning, Needs: analysis.Python,
	Doc: "The user pairs a thing with one name, and a Python goal pairs it with another that the agent never hears.", Idle: "no goal has a dict of names"}

// pairingAnalyzer holds the dicts among a Python task's goals against the words. It needs no play.
var pairingAnalyzer = &analysis.Analyzer{Name: "python-pairing", Rules: []*analysis.Rule{otherPairing}, Run: runPairing}

var (
	sentenceEnd = regexp.MustCompile(`[.!?]\s|\n`)
	// thisName matches "this new area4", which points at nothing but the name.
	thisName = regexp.MustCompile(`(?i)\b(?:this|that)(?: \pL+)? (\pL[\pL_]*\d+)\b`)
)

func runPairing(p *analysis.Pass) {
	all, err := python.Pairings(p.Task)
	if err != nil {
		p.Gap(otherPairing, "the fields of the goals: "+err.Error())
		return
	}
	said := strings.Join(p.Task.Env.Memory, "\n")
	var earlier []python.Pairing
	for _, s := range p.Stages {
		said += "\n" + s.Instruction
		for _, pair := range all[s.Index] {
			p.Tried(otherPairing, 1)
			if sentence := pairsOtherwise(p.Run, said, pair, earlier); sentence != "" {
				p.Report(analysis.Diagnostic{Rule: otherPairing, Stage: s, Culprit: s.Stage, Script: analysis.At(s, "status"),
					Message: fmt.Sprintf("the user says %q, but a goal pairs %s with %s, which the user never names", sentence, pair.Key, pair.Value)})
				return
			}
		}
		earlier = append(earlier, all[s.Index]...)
	}
}

// pairsOtherwise returns the last sentence about a pair's key, if it gives that a like of the pair's value and the value itself is never told.
func pairsOtherwise(r *playthrough.Run, said string, pair python.Pairing, earlier []python.Pairing) string {
	stem := stemOf(pair.Value)
	if stem == pair.Value || stem == stemOf(pair.Key) || r.Read(said).SinglesOut(pair.Value) {
		return ""
	}
	// A pairing that an earlier goal wanted may since have been changed in words that name neither.
	isUnheeded := func(name string) bool {
		return stemOf(name) == stem && !slices.Contains(earlier, python.Pairing{Key: pair.Key, Value: name})
	}
	for _, sentence := range slices.Backward(sentenceEnd.Split(said, -1)) {
		names := numberedName.FindAllString(sentence, -1)
		if !r.Read(sentence).Says(pair.Key) {
			continue
		}
		// "Move the cube from area1 to the next one" names a like of the value, and does not pair the key with it.
		isPlain := !r.Read(thisName.ReplaceAllString(sentence, "$1")).Points() && len(r.Read(sentence).Bans) == 0 && !slices.Contains(strings.Fields(sentence), "from")
		if isPlain && slices.ContainsFunc(names, isUnheeded) {
			return strings.TrimSpace(sentence)
		}
		break
	}
	return ""
}

// stemOf returns a name without the number that ends it.
func stemOf(name string) string { return strings.TrimRight(name, "0123456789") }
