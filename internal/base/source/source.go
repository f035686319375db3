// Package source remembers where in an author's code a value was made, or a panic began.
package source

import (
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
)

// Place is a call stack, kept raw because few are ever looked at. A nil Place is unknown.
type Place struct{ pcs [6]uintptr }

var off atomic.Bool

// Track turns Here on or off for the process. It costs more than building a stage, so bulk sampling turns it off.
func Track(on bool) { off.Store(!on) }

// Here returns the place of its caller's caller.
func Here() *Place {
	if off.Load() {
		return nil
	}
	p := new(Place)
	runtime.Callers(3, p.pcs[:])
	return p
}

// Line returns the first file and line of the stack that is the author's, or "" and 0.
func (p *Place) Line() (file string, line int) {
	if p == nil {
		return "", 0
	}
	return authorLine(p.pcs[:])
}

// Package returns the import path of the author's package at this place.
func (p *Place) Package() string {
	if p == nil {
		return ""
	}
	return packageOf(authorFrame(p.pcs[:]).Function)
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
	standard := !strings.Contains(first, ".") && strings.Contains(file, "/src/"+pkg+"/") || first == "runtime" || function == "panic"
	return pkg != "" && !standard && (!ours || strings.HasPrefix(inner, "examples/") || strings.HasSuffix(file, "_test.go") || strings.Contains(inner, "testdata/"))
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
	Value string
	File  string
	Line  int
}

func (p *Panic) Error() string {
	if p.File == "" {
		return "panic: " + p.Value
	}
	return fmt.Sprintf("panic at %s:%d: %s", p.File, p.Line, p.Value)
}

// Catch turns a panic into a *Panic in err. It must be deferred.
func Catch(err *error) {
	switch value := recover().(type) {
	case nil:
	case *Panic:
		*err = value
	default:
		var pcs [48]uintptr
		file, line := authorLine(pcs[:runtime.Callers(2, pcs[:])])
		*err = &Panic{fmt.Sprint(value), file, line}
	}
}
