// Package scaffold writes a new provider, as a Go module or a Python package, and adds skills to a Go one.
package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/scenario"
)

//go:embed template
var templates embed.FS

const (
	providerFile = "provider/provider.go"
	ignoreFile   = ".gitignore"
	workflowFile = ".github/workflows/scenarios.yml"
	starterTool  = "put_in_tray"
)

// Options say what to write.
type Options struct {
	Dir     string
	Python  bool   // write a Python package, not a Go module
	Skill   string // also add this skill; if Dir already holds a module, add only that
	Source  string // a checkout of this project; empty means the one that holds the working directory, if any
	Release string // the version to require when there is no checkout
}

// Written is what Write did.
type Written struct {
	ID    string   // the provider's, if it is new
	Files []string // relative to Dir
	Kept  []string // optional files that Dir had already, and that were left as they are
}

// project is the files to write. Its exported fields and methods fill the templates.
type project struct {
	ID           string // the provider's
	Module       string // the Go module's path
	Package      string // the Python package's name
	Version      string // the version of this project for a workflow to install
	FromCheckout bool   // go.mod builds against a checkout of this project
	skillNames

	templates map[string]string // for each file to write, its template
	files     map[string][]byte // for each file to write, its text
	kept      []string
}

// Library is this project's module path.
func (*project) Library() string { return library }

// Repository is this project's name on GitHub.
func (*project) Repository() string { return strings.TrimPrefix(library, "github.com/") }

// skillNames are the forms of a skill's name.
type skillNames struct {
	Call     string // clear_table
	Folder   string // clear-table
	Variable string // clearTable
	Title    string // ClearTable
}

// Write writes all of the files or none, and never replaces one.
func Write(ctx context.Context, o Options) (Written, error) {
	p, err := plan(o)
	if err != nil {
		return Written{}, err
	}
	for name, source := range p.templates {
		if p.files[name], err = p.fill(source); err != nil {
			return Written{}, err
		}
	}
	written := Written{ID: p.ID, Files: slices.Sorted(maps.Keys(p.files)), Kept: p.kept}
	if err := create(o.Dir, written.Files, p.files); err != nil {
		return Written{}, err
	}
	if p.files["go.mod"] != nil && p.files["go.sum"] == nil {
		return written, tidy(ctx, o.Dir)
	}
	return written, nil
}

// plan decides which files to write.
func plan(o Options) (*project, error) {
	p := &project{Version: cmp.Or(o.Release, "latest"), templates: map[string]string{}, files: map[string][]byte{}}
	if o.Skill != "" && !o.Python {
		if err := p.addSkill(o.Skill); err != nil {
			return nil, err
		}
		if exists(filepath.Join(o.Dir, "go.mod")) {
			return p, checkTakesSkills(o.Dir)
		}
	}
	dir, err := filepath.Abs(o.Dir)
	if err != nil {
		return nil, err
	}
	p.ID = providerID(filepath.Base(dir))
	if o.Python {
		return p, p.addPythonProvider(o)
	}
	return p, p.addGoProvider(o)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (p *project) addGoProvider(o Options) error {
	p.Module = "example.com/" + p.ID
	p.templates["main.go"] = "main.go"
	p.templates[providerFile] = "provider.go"
	p.templates["provider/provider_test.go"] = "provider_test.go"
	p.addUnlessThere(o.Dir, ignoreFile, "gitignore")
	p.addUnlessThere(o.Dir, workflowFile, "workflow.yml")
	return p.addModuleFiles(o)
}

// addUnlessThere adds a file that the provider works without, and that a fresh repository may well have already.
func (p *project) addUnlessThere(dir, name, source string) {
	if exists(filepath.Join(dir, name)) {
		p.kept = append(p.kept, name)
	} else {
		p.templates[name] = source
	}
}

func checkTakesSkills(dir string) error {
	if text, _ := textfile.Read(filepath.Join(dir, providerFile)); !bytes.Contains(text, []byte("func offer(")) {
		return fmt.Errorf("cannot add a skill to %s: it has no %s with the function offer, as new writes it", dir, providerFile)
	}
	return nil
}

var skillFolder = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

func (p *project) addSkill(name string) error {
	p.Folder = strings.ReplaceAll(name, "_", "-")
	if len(name) > 64 || !skillFolder.MatchString(p.Folder) {
		return fmt.Errorf("--skill %.80q: use up to 64 lower-case letters, digits and single hyphens, starting with a letter", name)
	}
	p.Call = strings.ReplaceAll(p.Folder, "-", "_")
	// A provider's own validation knows which names are reserved.
	trial := scenario.NewSkill[scenario.NoArgs](scenario.SkillSpec{Name: p.Call, Files: templates}, nil)
	if (scenario.Provider{ID: "trial", Skills: []scenario.Skill{trial.Skill}}).Validate() != nil || p.Call == starterTool {
		return fmt.Errorf("--skill %s: in a call that name already has a meaning", name)
	}
	for word := range strings.SplitSeq(p.Folder, "-") {
		p.Title += strings.ToUpper(word[:1]) + word[1:]
	}
	p.Variable = p.Folder[:1] + p.Title[1:]
	// The skill's name comes first in a file's, since Go would read a last word such as test or linux as a build constraint.
	p.templates["provider/"+p.Call+"_skill.go"] = "skill.go"
	p.templates["provider/"+p.Call+"_skill_test.go"] = "skill_test.go"
	p.templates["provider/skills/"+p.Folder+"/SKILL.md"] = "SKILL.md"
	return nil
}

func (p *project) fill(source string) ([]byte, error) {
	// The usual delimiters will not do, because Go's own literals are full of double braces.
	t, err := template.New(path.Base(source)+".tmpl").Delims("«", "»").ParseFS(templates, "template/"+source+".tmpl")
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.Execute(&text, p)
	return text.Bytes(), err
}

// create writes the files in this order. If one cannot be written, it removes those before it.
func create(dir string, order []string, files map[string][]byte) error {
	for _, name := range order {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s already exists, and new never overwrites: nothing was written", path)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for i, name := range order {
		if err := textfile.Write(filepath.Join(dir, name), files[name]); err != nil {
			for _, made := range order[:i] {
				err = errors.Join(err, os.Remove(filepath.Join(dir, made)))
			}
			return err
		}
	}
	return nil
}

// tidy has the go command write go.sum.
func tidy(ctx context.Context, dir string) error {
	cmd := exec.CommandContext(ctx, "go", "mod", "tidy")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("the module is written, but its requirements could not be fetched: run go mod tidy in %s (%w)\n%s", dir, err, bytes.TrimSpace(out))
	}
	return nil
}
