package skillcheck

import (
	"errors"
	"path"
	"slices"

	"github.com/scenarios/scenarios/internal/skills/graph"
	"github.com/scenarios/scenarios/skill"
)

// The statuses of a File.
const (
	Pass = "pass"
	Warn = "warn"
	Fail = "fail"
)

// Problem is one thing wrong in a File.
type Problem struct {
	Severity string `json:"severity"` // error or warning
	Line     int    `json:"line"`
	Location string `json:"location,omitempty"` // a frontmatter key, or a dotted path in a graph
	Rule     string `json:"rule,omitempty"`
	Message  string `json:"message"`
}

// Check sets the problems and status of each file. Graphs may use what is known, and the skills among the files.
// With strict, a warning fails its file.
func Check(files []File, known graph.Known, strict bool) {
	known.Skills = slices.Concat(Frontmatter(files), known.Skills)
	for i := range files {
		f := &files[i]
		f.Status = Pass
		switch {
		case errors.Is(f.unread, errNoFiles):
			f.add(Problem{Line: 1, Message: f.unread.Error()}, true)
		case f.unread != nil:
			f.add(Problem{Line: 1, Message: "cannot be read: " + f.unread.Error()}, false)
		case f.Kind == Skill:
			f.checkSkill()
		default:
			f.checkGraph(known)
		}
		if strict && f.Status == Warn {
			f.Status = Fail
		}
	}
}

// Failed reports whether the file did not pass.
func (f File) Failed() bool { return f.Status == Fail }

// Frontmatter returns the frontmatter of each readable skill among the files.
func Frontmatter(files []File) (fronts []skill.Frontmatter) {
	for _, f := range files {
		if f.front.Name != "" {
			fronts = append(fronts, f.front)
		}
	}
	return fronts
}

func (f *File) checkSkill() {
	if name := path.Base(f.inTree); name != skill.FileName {
		f.add(Problem{Line: 1, Message: "name the file " + skill.FileName + ", or some agents will not find it"}, name == "skill.md")
	}
	for _, p := range skill.Validate(f.data, f.folder()) {
		f.add(Problem{Line: p.Line, Location: p.Key, Message: p.Message}, p.Warning)
	}
}

func (f *File) checkGraph(known graph.Known) {
	// An example in a skill's subfolder names scripts from the skill's own folder.
	dir := path.Dir(f.inTree)
	known.HasScript = graph.ScriptsIn(f.tree.FS, dir, path.Dir(dir))
	for _, p := range graph.Check(f.data, known) {
		f.add(Problem{Line: p.Line, Location: p.Location, Rule: p.Rule, Message: p.Message}, p.Warning)
	}
}

func (f *File) add(p Problem, warning bool) {
	p.Severity = "warning"
	if !warning {
		p.Severity = "error"
		f.Status = Fail
	} else if f.Status == Pass {
		f.Status = Warn
	}
	f.Problems = append(f.Problems, p)
}
