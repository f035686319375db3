package scaffold

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/scenarios/scenarios/internal/base/textfile"
)

const (
	library   = "github.com/scenarios/scenarios"
	goVersion = "1.26.0"
)

// Release returns the version of this module in a binary if others can fetch it, and otherwise "".
func Release(info *debug.BuildInfo) string {
	if info == nil {
		return ""
	}
	for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
		// A build in a checkout is stamped with its commit too, which may never have been pushed.
		tagged := semver.IsValid(m.Version) && semver.Build(m.Version) == "" && !module.IsPseudoVersion(m.Version)
		if m.Path == library && m.Replace == nil && (m.Sum != "" || tagged) {
			return m.Version
		}
	}
	return ""
}

// moduleFiles returns go.mod and, from a checkout, a go.sum that lets the module build with nothing fetched first.
func (o Options) moduleFiles(path string) (files map[string][]byte, err error) {
	source := o.Source
	if source == "" {
		source = enclosingCheckout()
	}
	if source == "" && o.Release == "" {
		return nil, errors.New("this binary is not a released version: pass --source with the path of a checkout of " + library)
	}
	mod := &modfile.File{}
	if err := errors.Join(mod.AddModuleStmt(path), mod.AddGoStmt(goVersion)); err != nil {
		return nil, err
	}
	files = map[string][]byte{}
	if source == "" {
		mod.AddNewRequire(library, o.Release, false)
	} else if files["go.sum"], err = requireCheckout(mod, source); err != nil {
		return nil, fmt.Errorf("--source %s: %w", source, err)
	}
	mod.Cleanup()
	files["go.mod"], err = mod.Format()
	return files, err
}

func requireCheckout(mod *modfile.File, dir string) (sum []byte, err error) {
	theirs, err := readCheckout(dir)
	if err != nil {
		return nil, err
	}
	requires := []*modfile.Require{{Mod: module.Version{Path: library, Version: "v0.0.0"}}}
	for _, r := range theirs.Require {
		requires = append(requires, &modfile.Require{Mod: r.Mod, Indirect: true})
	}
	mod.SetRequireSeparateIndirect(requires)
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if err := errors.Join(mod.AddReplace(library, "", dir, ""), mod.AddGoStmt(theirs.Go.Version)); err != nil {
		return nil, err
	}
	return textfile.Read(filepath.Join(dir, "go.sum"))
}

func readModule(dir string) (*modfile.File, error) {
	name := filepath.Join(dir, "go.mod")
	data, err := textfile.Read(name)
	if err != nil {
		return nil, err
	}
	mod, err := modfile.Parse(name, data, nil)
	if err == nil && (mod.Module == nil || mod.Go == nil) {
		return nil, fmt.Errorf("%s lacks its module or go line", name)
	}
	return mod, err
}

func readCheckout(dir string) (*modfile.File, error) {
	mod, err := readModule(dir)
	if err == nil && mod.Module.Mod.Path != library {
		err = fmt.Errorf("it holds the module %s", mod.Module.Mod.Path)
	}
	if err != nil {
		return nil, fmt.Errorf("not a checkout of %s: %w", library, err)
	}
	return mod, nil
}

func enclosingCheckout() string {
	dir, err := os.Getwd()
	for ; err == nil; dir = filepath.Dir(dir) {
		if _, err := readCheckout(dir); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return ""
}

// providerID makes an ID of a folder's name.
func providerID(folder string) string {
	words := strings.FieldsFunc(strings.ToLower(folder), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	if len(words) == 0 {
		return "my_scenario"
	}
	return strings.Join(words, "_")
}
