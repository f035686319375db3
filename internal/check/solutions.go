package check

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/search"
	"github.com/scenarios/scenarios/scenario"
)

// Solutions are ways through Python stages that the user has supplied, by provider.
type Solutions map[string][]search.Precedent

// ReadSolutions plays the saved scripts under a folder, those of test-agent's attempts among them, and keeps the way through each stage
// that one passes. It reads only scripts of the components' providers, and says on notices which it cannot play.
func ReadSolutions(dir string, components []play.Component, notices io.Writer) (Solutions, error) {
	found := Solutions{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !slices.Contains([]string{".txt", ".script"}, strings.ToLower(filepath.Ext(path))) {
			return err
		}
		if err := found.read(path, components); err != nil {
			fmt.Fprintf(notices, "warning: --solutions: %s: %v\n", path, err)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("--solutions: %w", err)
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("--solutions: no script under %s passes a stage of these Python scenarios; make one with save at the prompt", dir)
	}
	return found, nil
}

func (s Solutions) read(path string, components []play.Component) error {
	data, err := textfile.Read(path)
	if err != nil {
		return err
	}
	var lines []string
	for line := range strings.Lines(string(data)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	head := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "case {") })
	if head < 0 {
		return nil // it is some other text, such as a transcript
	}
	c, err := play.ParseCase([]byte(strings.TrimPrefix(lines[head], "case ")))
	provider, _, _ := strings.Cut(c.Component, ".")
	if err != nil || !c.Python || !slices.ContainsFunc(components, func(each play.Component) bool { return each.Provider.ID == provider }) {
		return err
	}
	// Only the calls matter, so no words are judged and no model is asked.
	c.Answers = false
	c.Physics = false
	c.AllowChange = true
	game, err := play.Open(c)
	if err != nil {
		return err
	}
	e, _, err := game.Start(0)
	if err != nil {
		return err
	}
	ways, err := waysIn(e, lines[head+1:])
	for _, way := range ways {
		isKnown := slices.ContainsFunc(s[provider], func(known search.Precedent) bool { return fmt.Sprint(known) == fmt.Sprint(way) })
		if !isKnown {
			s[provider] = append(s[provider], way)
		}
	}
	return err
}

// waysIn plays a script's lines, and returns the calls that succeeded on each stage that they pass.
func waysIn(e *episode.Episode, lines []string) ([]search.Precedent, error) {
	var ways []search.Precedent
	entry := e.Clone()
	var calls []scenario.Call
	for _, line := range withoutUndone(lines) {
		turn, isStep, err := typeLine(e, line)
		if err != nil {
			return ways, err
		}
		for _, reply := range turn.Replies {
			if made, err := e.Vocabulary().Real(reply.Call); reply.OK && err == nil {
				calls = append(calls, made)
			}
		}
		if e.Index() == entry.Index() {
			continue
		}
		if isStep {
			clues, err := entry.Surveyor().Clues()
			if err != nil {
				return ways, err
			}
			ways = append(ways, search.Precedent{Stage: entry.Stage().Name, Clues: clues, Way: calls})
		}
		entry = e.Clone()
		calls = nil
	}
	if len(ways) == 0 {
		return nil, errors.New("it passes no stage")
	}
	return ways, nil
}

// withoutUndone leaves out the calls that a later undo or reset takes back.
func withoutUndone(lines []string) []string {
	var kept []string
	for _, line := range lines {
		switch {
		case line == "reset":
			kept = nil
		case line == "undo":
			kept = kept[:max(0, len(kept)-1)]
		case line == "skip" || strings.HasSuffix(line, ")") && !strings.HasPrefix(line, "#"):
			kept = append(kept, line)
		}
	}
	return kept
}
