// Package source remembers where in an author's code a value was made, or a panic began.
package source

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"
)

// Place is where a value was made. The zero Place is unknown.
// Values of package scenario embed it, so its exported methods are theirs too: add none lightly.
type Place struct{ made *record }

// record is a call stack, kept raw because few are ever looked at, or else the foreign original of the value.
type record struct {
	pcs     [6]uintptr
	foreign Foreign
}

// Here returns the place of its caller's caller.
func Here() Place {
	made := new(record)
	runtime.Callers(3, made.pcs[:])
	return Place{made}
}

// Source returns the file and line of the author's code that made this value, or "" and 0.
func (p Place) Source() (file string, line int) {
	switch {
	case p.made == nil:
		return "", 0
	case p.made.foreign != nil:
		return p.made.foreign.Source()
	}
	return authorLine(p.made.pcs[:])
}

// PackageOf returns the import path of the author's package at a place.
func PackageOf(p Place) string {
	if p.made == nil {
		return ""
	}
	return packageOf(authorFrame(p.made.pcs[:]).Function)
}

const module = "github.com/scenarios/scenarios/"

func packageOf(function string) string {
	function, _, _ = strings.Cut(function, "[")
	slash := strings.LastIndexByte(function, '/') + 1
	name, _, _ := strings.Cut(function[slash:], ".")
	return function[:slash] + name
}

// IsAuthor reports whether a function, named in full, is neither this module's engine nor the standard library's.
func IsAuthor(function, file string) bool {
	pkg := packageOf(function)
	inner, ours := strings.CutPrefix(pkg, module)
	first, _, _ := strings.Cut(pkg, "/")
	// An author's module may have no dot in its path either, so the file must be in Go's own tree too.
	standard := !strings.Contains(first, ".") && strings.Contains(file, "/src/"+pkg+"/")
	if pkg == "" || standard || first == "runtime" || function == "panic" {
		return false
	}
	// This module's examples and tests stand in for authors.
	return !ours || strings.HasPrefix(inner, "examples/") || strings.HasSuffix(file, "_test.go") || strings.Contains(inner, "testdata/")
}

func authorFrame(pcs []uintptr) runtime.Frame {
	for frames := runtime.CallersFrames(pcs); ; {
		f, more := frames.Next()
		if IsAuthor(f.Function, f.File) {
			return f
		}
		if !more {
			return runtime.Frame{}
		}
	}
}

func authorLine(pcs []uintptr) (string, int) {
	f := authorFrame(pcs)
	return f.File, f.Line
}

// Panic is a panic in an author's code, as an error.
type Panic struct {
	Kind  string // in Python code "exception", "hang" or "crash"; "" is a panic
	Value string
	File  string
	Line  int
}

func (p *Panic) Error() string {
	kind := cmp.Or(p.Kind, "panic")
	if p.File == "" {
		return kind + ": " + p.Value
	}
	return fmt.Sprintf("%s at %s:%d: %s", kind, p.File, p.Line, p.Value)
}

// Catch turns a panic into a *Panic in err. It must be deferred.
func Catch(err *error) {
	switch value := recover().(type) {
	case nil:
	case *Panic:
		*err = value
	case Raised:
		*err = value.Err
	default:
		var pcs [48]uintptr
		file, line := authorLine(pcs[:runtime.Callers(2, pcs[:])])
		*err = &Panic{Value: fmt.Sprint(value), File: file, Line: line}
	}
}
