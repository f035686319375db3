// Package scaffold writes a new provider's Go module, and adds skills to one.
package scaffold

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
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
	starterTool  = "put_in_tray"
)

// Options say what to write.
type Options struct {
	Dir     string
	Skill   string // also add this skill; if Dir already holds a module, add only that
	Source  string // a checkout of this project; empty means the one that holds the working directory, if any
	Release string // the version to require when there is no checkout
}

// Written is what Write did.
type Written struct {
	ID    string   // the provider's, if it is new
	Files []string // relative to Dir
}

// names fills the templates.
type names struct {
	Module, ID                    string
	Call, Folder, Variable, Title string // of the skill: clear_table, clear-table, clearTable, ClearTable
}

// Write writes all of the files or none, and never replaces one.
func Write(ctx context.Context, o Options) (Written, error) {
	var n names
	var err error
	wanted, files := map[string]string{}, map[string][]byte{}
	if o.Skill != "" {
		if n, err = skillNames(o.Skill); err != nil {
			return Written{}, err
		}
		// The name comes first, since Go would read a last word such as test or linux as a build constraint.
		wanted["provider/"+n.Call+"_skill.go"] = "skill.go"
		wanted["provider/"+n.Call+"_skill_test.go"] = "skill_test.go"
		wanted["provider/skills/"+n.Folder+"/SKILL.md"] = "SKILL.md"
	}
	if _, err := os.Stat(filepath.Join(o.Dir, "go.mod")); err == nil && o.Skill != "" {
		if text, _ := textfile.Read(filepath.Join(o.Dir, providerFile)); !bytes.Contains(text, []byte("func offer(")) {
			return Written{}, fmt.Errorf("cannot add a skill to %s: it has no %s with the function offer, as new writes it", o.Dir, providerFile)
		}
	} else {
		dir, err := filepath.Abs(o.Dir)
		if err != nil {
			return Written{}, err
		}
		n.ID = providerID(filepath.Base(dir))
		n.Module = "example.com/" + n.ID
		if files, err = o.moduleFiles(n.Module); err != nil {
			return Written{}, err
		}
		for _, name := range []string{"main.go", providerFile, "provider/provider_test.go"} {
			wanted[name] = filepath.Base(name)
		}
	}
	for name, source := range wanted {
		if files[name], err = fill(source, n); err != nil {
			return Written{}, err
		}
	}
	written := Written{n.ID, slices.Sorted(maps.Keys(files))}
	if err := create(o.Dir, written.Files, files); err != nil {
		return Written{}, err
	}
	if files["go.mod"] != nil && files["go.sum"] == nil {
		return written, tidy(ctx, o.Dir)
	}
	return written, nil
}

func skillNames(name string) (names, error) {
	folder := strings.ReplaceAll(name, "_", "-")
	if len(name) > 64 || !regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`).MatchString(folder) {
		return names{}, fmt.Errorf("--skill %.80q: use up to 64 lower-case letters, digits and single hyphens, starting with a letter", name)
	}
	n := names{Folder: folder, Call: strings.ReplaceAll(folder, "-", "_")}
	trial := scenario.NewSkill[scenario.NoArgs](scenario.SkillSpec{Name: n.Call, Files: templates}, nil)
	if (scenario.Provider{ID: "trial", Skills: []scenario.Skill{trial.Skill}}).Validate() != nil || n.Call == starterTool {
		return names{}, fmt.Errorf("--skill %s: in a call that name already has a meaning", name)
	}
	for word := range strings.SplitSeq(folder, "-") {
		n.Title += strings.ToUpper(word[:1]) + word[1:]
	}
	n.Variable = folder[:1] + n.Title[1:]
	return n, nil
}

func fill(source string, n names) ([]byte, error) {
	// Go's own literals are full of double braces.
	t, err := template.New(source+".tmpl").Delims("«", "»").ParseFS(templates, "template/"+source+".tmpl")
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.Execute(&text, n)
	return text.Bytes(), err
}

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
