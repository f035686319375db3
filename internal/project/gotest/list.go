package gotest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// goPackage is what go list says of a package, and what its test files hold.
type goPackage struct {
	ImportPath, Dir                           string
	TestGoFiles, XTestGoFiles, IgnoredGoFiles []string
	Error                                     *struct{ Err string }

	tests   []string // the names of the functions in its test files
	leftOut []string // the build tags that would add test files
}

func list(ctx context.Context, paths, flags []string) (map[string]goPackage, error) {
	args := []string{"list", "-e", "-find", "-json=ImportPath,Dir,TestGoFiles,XTestGoFiles,IgnoredGoFiles,Error"}
	tags, given := tagsIn(flags)
	if given {
		args = append(args, "-tags="+tags)
	}
	out, err := goCommand(ctx, append(args, paths...)...).Output()
	if exited, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		return nil, fmt.Errorf("go list: %s", bytes.TrimSpace(exited.Stderr))
	} else if err != nil {
		return nil, fmt.Errorf("tests need the Go toolchain: %w", errors.Join(err, ctx.Err()))
	}
	on := strings.FieldsFunc(tags, func(r rune) bool { return r == ',' || r == ' ' })
	packages := map[string]goPackage{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		if p.Dir == "" && p.Error != nil {
			reason, _, _ := strings.Cut(p.Error.Err, "\n")
			return nil, fmt.Errorf("the source of %s is not here: run this inside its module (%s)", p.ImportPath, reason)
		}
		p.readTests(on)
		packages[p.ImportPath] = p
	}
	return packages, nil
}

// tagsIn returns the value of the last -tags among the flags of go test.
func tagsIn(flags []string) (tags string, given bool) {
	for i, flag := range flags {
		switch name, value, joined := strings.Cut(flag, "="); {
		case name != "-tags" && name != "--tags":
		case joined:
			tags = value
			given = true
		case i+1 < len(flags):
			tags = flags[i+1]
			given = true
		}
	}
	return tags, given
}

func (p *goPackage) readTests(on []string) {
	for _, name := range slices.Concat(p.TestGoFiles, p.XTestGoFiles) {
		for _, decl := range p.parse(name).Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && strings.HasPrefix(f.Name.Name, "Test") {
				p.tests = append(p.tests, f.Name.Name)
			}
		}
	}
	for _, name := range p.IgnoredGoFiles {
		if !strings.HasSuffix(name, "_test.go") {
			continue
		}
		for _, group := range p.parse(name).Comments {
			for _, comment := range group.List {
				if expr, err := constraint.Parse(comment.Text); err == nil {
					p.leftOut = append(p.leftOut, wanted(expr, on)...)
				}
			}
		}
	}
}

// parse returns as much of a file as can be read; go test reports what is wrong with it.
func (p *goPackage) parse(name string) *ast.File {
	file, _ := parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, parser.ParseComments|parser.SkipObjectResolution)
	if file == nil {
		return &ast.File{}
	}
	return file
}

// wanted returns the opt-in tags that a constraint asks for and that are not on.
func wanted(expr constraint.Expr, on []string) []string {
	switch e := expr.(type) {
	case *constraint.AndExpr:
		return append(wanted(e.X, on), wanted(e.Y, on)...)
	case *constraint.OrExpr:
		return append(wanted(e.X, on), wanted(e.Y, on)...)
	case *constraint.TagExpr:
		if !slices.Contains(on, e.Tag) && !setByGo(e.Tag) {
			return []string{e.Tag}
		}
	}
	return nil
}

// setByGo reports whether the toolchain sets a tag itself, so that a user cannot opt in to it.
func setByGo(tag string) bool {
	if strings.Contains(tag, ".") || slices.Contains([]string{"unix", "cgo", "gc", "gccgo", "race", "ignore"}, tag) {
		return true
	}
	// go/build does not export its list of platforms. So ask a context that has no platform whether it would build p_TAG.go:
	// it refuses only if the tag names a platform.
	nowhere := build.Context{OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }}
	match, _ := nowhere.MatchFile("", "p_"+strings.ReplaceAll(tag, "_", "")+".go")
	return !match
}
