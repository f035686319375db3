package agent

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/agent/snapshot"
	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/base/jsonout"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

// version is that of every JSON file and report of this package.
const version = 1

// DefaultArtifacts is the folder under which each run gets one of its own.
const DefaultArtifacts = ".scenarios/runs"

const (
	summaryFile      = "results.json"
	planFile         = "run.json"
	reserveFile      = ".reserve"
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
	Run       string          `json:"run,omitempty"`     // the id of the run that made it
	Outputs   []string        `json:"outputs,omitempty"` // for a baseline that is yet to be written
}

// NewArtifactsDir makes a folder for one run under DefaultArtifacts, which git is told to ignore.
func NewArtifactsDir() (string, error) {
	if err := textfile.Write(filepath.Join(DefaultArtifacts, ".gitignore"), []byte("*\n")); err != nil {
		return "", fmt.Errorf("%w: choose a folder with --artifacts", err)
	}
	base := filepath.Join(DefaultArtifacts, time.Now().Format("2006-01-02T15-04-05"))
	for dir, n := base, 2; ; dir, n = fmt.Sprintf("%s-%d", base, n), n+1 {
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
}

// dirOf returns the folder of an attempt.
func (r *Run) dirOf(c suite.Case, rn Runner, a Attempt) string {
	parts := []string{r.Artifacts}
	for part := range strings.SplitSeq(c.Label, "/") {
		parts = append(parts, snapshot.Slug(part))
	}
	if strings.EqualFold(parts[1], summaryFile) || strings.EqualFold(parts[1], planFile) {
		parts[1] = snapshot.Slug(parts[1] + " case") // the run's own file has that name
	}
	name := fmt.Sprintf("repeat-%d", a.Repetition)
	if a.Retry > 0 {
		name += fmt.Sprintf("-retry-%d", a.Retry)
	}
	if a.Twin {
		name += "-twin"
	}
	return filepath.Join(append(parts, snapshot.Slug(rn.Spec.Name), name)...)
}

// keep writes an attempt's artifacts. Without a folder, or if they cannot be written, it keeps a failure's in memory for the report.
func (r *Run) keep(a *Attempt, c suite.Case, rn Runner, talk *conversation) (err error) {
	if r.Artifacts != "" {
		a.Dir = r.dirOf(c, rn, *a)
		err = r.writeAttempt(a, c, rn, talk)
	}
	if err != nil {
		a.Dir = ""
	}
	if a.Dir == "" && (a.Status == Failed || a.Status == Errored) {
		a.events = talk.Session.Events
		a.script = talk.script
	}
	return err
}

// writeAttempt writes attempt.json last, so an attempt that has one is whole.
func (r *Run) writeAttempt(a *Attempt, c suite.Case, rn Runner, talk *conversation) error {
	// An earlier run may have used this folder.
	for _, name := range []string{attemptFile, explanationsFile, replayFile} {
		if err := os.Remove(filepath.Join(a.Dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if talk.script != "" {
		if err := textfile.Write(filepath.Join(a.Dir, replayFile), []byte(talk.script)); err != nil {
			return err
		}
	}
	if err := textfile.Write(filepath.Join(a.Dir, transcriptFile), []byte(textfile.Lines(runner.Transcript(talk.Session.Events)))); err != nil {
		return err
	}
	spec, _ := rn.adapted()
	file := stored{Version: version, Case: c.Label, Attempt: *a, Runner: spec, Questions: c.Questions, Session: talk.Session, Next: talk.last, Run: r.plan.ID}
	if a.Status == Recorded {
		file.Outputs = a.outputs
	}
	return writeJSON(filepath.Join(a.Dir, attemptFile), file)
}

func (r *Run) writeSummary(s *Summary) error {
	if r.Artifacts == "" {
		return nil
	}
	_ = os.Remove(filepath.Join(r.Artifacts, reserveFile)) // there may have been no room for it
	return writeJSON(filepath.Join(r.Artifacts, summaryFile), s)
}

// ReadSummary reads the report in an artifacts folder, of this or an earlier release. The folder may have been moved.
func ReadSummary(dir string) (*Summary, error) {
	path := filepath.Join(dir, summaryFile)
	info, err := os.Stat(dir)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		path = dir
		dir = filepath.Dir(path)
	}
	s := new(Summary)
	err = readJSON(path, s)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s: give a folder that test-agent printed after `artifacts:`, or finish its run with --resume", dir, summaryFile)
	}
	if err != nil {
		return nil, err
	}
	if len(s.Runners) == 0 {
		return nil, fmt.Errorf("%s is not a report of test-agent", path)
	}
	for _, res := range s.Results {
		for i := range res.Attempts {
			a := &res.Attempts[i]
			inside, err := filepath.Rel(s.Artifacts, a.Dir)
			if a.Dir != "" && err == nil && filepath.IsLocal(inside) {
				a.Dir = filepath.Join(dir, inside)
			} else {
				a.Dir = ""
			}
		}
	}
	return s, nil
}

func writeJSON(path string, value any) error {
	return textfile.WriteFunc(path, func(w io.Writer) error { return jsonout.Indented(w, value) })
}

// readJSON reads a file that writeJSON wrote. The report of a large run is far past the limit for the files that people write.
func readJSON(path string, value any) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	var data json.RawMessage
	var head struct{ Version int }
	err = json.NewDecoder(textfile.Decode(f)).Decode(&data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("it is empty or cut short")
	}
	if err == nil {
		err = json.Unmarshal(data, &head)
	}
	if err == nil && head.Version != version {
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
