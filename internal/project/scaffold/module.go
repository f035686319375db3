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

// addModuleFiles adds go.mod. From a checkout it also adds a go.sum, which lets the module build with nothing fetched first.
func (p *project) addModuleFiles(o Options) (err error) {
	source := o.Source
	if source == "" {
		source = enclosingCheckout()
	}
	if source == "" && o.Release == "" {
		return errors.New("this binary is not a released version: pass --source with the path of a checkout of " + library)
	}
	mod := &modfile.File{}
	if err := errors.Join(mod.AddModuleStmt(p.Module), mod.AddGoStmt(goVersion)); err != nil {
		return err
	}
	p.FromCheckout = source != ""
	if p.FromCheckout {
		p.files["go.sum"], err = requireCheckout(mod, o.Dir, source)
		if err != nil {
			return fmt.Errorf("--source %s: %w", source, err)
		}
	} else {
		mod.AddNewRequire(library, o.Release, false)
	}
	mod.Cleanup()
	p.files["go.mod"], err = mod.Format()
	return err
}

// requireCheckout makes the module in dir build against a checkout, and returns the checkout's go.sum.
func requireCheckout(mod *modfile.File, dir, checkout string) (sum []byte, err error) {
	theirs, err := readCheckout(checkout)
	if err != nil {
		return nil, err
	}
	requires := []*modfile.Require{{Mod: module.Version{Path: library, Version: "v0.0.0"}}}
	for _, r := range theirs.Require {
		requires = append(requires, &modfile.Require{Mod: r.Mod, Indirect: true})
	}
	mod.SetRequireSeparateIndirect(requires)
	replacement, err := pathFrom(dir, checkout)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(mod.AddReplace(library, "", replacement, ""), mod.AddGoStmt(theirs.Go.Version)); err != nil {
		return nil, err
	}
	return textfile.Read(filepath.Join(checkout, "go.sum"))
}

// pathFrom returns the path of the checkout as go.mod in dir should have it. It is relative, so that the two can move together.
// It is absolute if no relative path would always work: on another drive, or when it would climb out of a linked folder.
func pathFrom(dir, checkout string) (string, error) {
	dir, dirErr := filepath.Abs(dir)
	checkout, checkoutErr := filepath.Abs(checkout)
	if err := errors.Join(dirErr, checkoutErr); err != nil {
		return "", err
	}
	relative, err := filepath.Rel(dir, checkout)
	if err != nil || realPath(filepath.Join(realPath(dir), relative)) != realPath(checkout) {
		return checkout, nil //nolint:nilerr // The absolute path always works.
	}
	if filepath.IsLocal(relative) {
		return "./" + filepath.ToSlash(relative), nil
	}
	return filepath.ToSlash(relative), nil
}

// realPath resolves the symbolic links in an absolute path, whose last parts need not exist yet.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(realPath(parent), filepath.Base(path))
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

// enclosingCheckout returns the checkout of this project that holds the working directory, or "".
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
