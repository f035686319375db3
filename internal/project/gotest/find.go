package gotest

import (
	"errors"
	"fmt"
	"net/url"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/scenario"
)

// Find returns the targets that the ids name, or with none every provider.
// A skill goes by the name of its call or of its folder, and the first provider with a name owns it.
func Find(registered []scenario.Registration, ids []string) ([]Target, error) {
	var providers, skills []Target
	for _, r := range registered {
		provider := Target{ID: r.ID, Packages: []string{importPath(r.Package())}}
		for _, s := range r.Skills {
			if s.Package() == "" {
				continue // not made by NewSkill
			}
			path := importPath(s.Package())
			skills = append(skills, Target{s.Name, []string{path}, s.Name})
			if !slices.Contains(provider.Packages, path) {
				provider.Packages = append(provider.Packages, path)
			}
		}
		providers = append(providers, provider)
	}
	if len(providers) == 0 {
		return nil, errors.New("this binary has no providers")
	}
	if len(ids) == 0 {
		return providers, nil
	}
	all := slices.Concat(providers, skills)
	var targets []Target
	for _, id := range ids {
		i := slices.IndexFunc(all, func(t Target) bool { return t.ID == id || t.Focus == strings.ReplaceAll(id, "-", "_") && id != "" })
		if i < 0 {
			return nil, unknown(id, all)
		}
		if !slices.ContainsFunc(targets, func(t Target) bool { return t.ID == all[i].ID }) {
			targets = append(targets, all[i])
		}
	}
	return targets, nil
}

// unknown lists every id, however many there are.
func unknown(id string, all []Target) error {
	var known []string
	for _, t := range all {
		known = append(known, t.ID)
	}
	hint := ""
	if near := suggest.Nearest(id, known); len(near) > 0 {
		hint = ": did you mean " + strings.Join(near, " or ") + "?"
	}
	return fmt.Errorf("unknown provider or skill %.80q%s\nknown: %s", id, hint, strings.Join(known, ", "))
}

// importPath returns the import path of a package, given its name in the binary. There, some dots are escaped, and a command is called main.
func importPath(linked string) string {
	if info, ok := debug.ReadBuildInfo(); ok && linked == "main" {
		return info.Path
	}
	if path, err := url.PathUnescape(linked); err == nil {
		return path
	}
	return linked
}
