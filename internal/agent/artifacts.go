package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/agent/snapshot"
	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

// version is that of every JSON file and report of this package.
const version = 1

// DefaultArtifacts is the folder under which each run gets one of its own.
const DefaultArtifacts = ".scenarios/runs"

const (
	summaryFile      = "results.json"
	attemptFile      = "attempt.json"
	transcriptFile   = "transcript.txt"
	replayFile       = "replay.script"
	explanationsFile = "explanations.json"
)

// stored is an attempt with all that explain needs to resume it.
type stored struct {
	Version int    `json:"version"`
	Case    string `json:"case"`
	Attempt
	Runner    runner.Spec     `json:"runner"`
	Questions []string        `json:"questions,omitempty"` // the case's own
	Session   *runner.Session `json:"session"`
	Next      runner.Turn     `json:"next_turn"`
}

// NewArtifactsDir makes a folder for one run under DefaultArtifacts, which git is told to ignore.
func NewArtifactsDir() (string, error) {
	if err := textfile.Write(filepath.Join(DefaultArtifacts, ".gitignore"), []byte("*\n")); err != nil {
		return "", fmt.Errorf("%w: choose a folder with --artifacts", err)
	}
	base := filepath.Join(DefaultArtifacts, time.Now().Format("2006-01-02T15-04-05"))
	for dir, n := base, 2; ; dir, n = fmt.Sprintf("%s-%d", base, n), n+1 {
		if err := os.Mkdir(dir, 0o755); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
}

func (r *Run) writeAttempt(a *Attempt, c suite.Case, rn Runner, talk *conversation) error {
	if r.Artifacts == "" {
		return nil
	}
	parts := []string{r.Artifacts}
	for part := range strings.SplitSeq(c.Label, "/") {
		parts = append(parts, snapshot.Slug(part))
	}
	a.Dir = filepath.Join(append(parts, snapshot.Slug(rn.Spec.Name), fmt.Sprintf("repeat-%d", a.Repetition))...)
	if a.Retry > 0 {
		a.Dir += fmt.Sprintf("-retry-%d", a.Retry)
	}
	// An earlier run may have used this folder.
	for _, name := range []string{explanationsFile, replayFile} {
		if err := os.Remove(filepath.Join(a.Dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if talk.script != "" {
		if err := textfile.Write(filepath.Join(a.Dir, replayFile), []byte(talk.script)); err != nil {
			return err
		}
	}
	if err := textfile.Write(filepath.Join(a.Dir, transcriptFile), []byte(printable(runner.Transcript(talk.Session.Events)))); err != nil {
		return err
	}
	return writeJSON(filepath.Join(a.Dir, attemptFile), stored{version, c.Label, *a, rn.Spec, c.Questions, talk.Session, talk.last})
}

func (r *Run) writeSummary(s *Summary) error {
	if r.Artifacts == "" {
		return nil
	}
	return writeJSON(filepath.Join(r.Artifacts, summaryFile), s)
}

func writeJSON(path string, value any) error {
	var data bytes.Buffer
	enc := json.NewEncoder(&data)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	if err := enc.Encode(value); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return textfile.Write(path, data.Bytes())
}

// readJSON reads a file that writeJSON wrote.
func readJSON(path string, value any) error {
	data, err := textfile.Read(path)
	if err != nil {
		return err
	}
	var head struct{ Version int }
	if err = json.Unmarshal(data, &head); err == nil && head.Version != version {
		err = fmt.Errorf("its version is %d, and this program reads version %d", head.Version, version)
	}
	if err == nil {
		err = json.Unmarshal(data, value)
	}
	if err != nil {
		return fmt.Errorf("read %s: %w", path, err)
	}
	return nil
}
