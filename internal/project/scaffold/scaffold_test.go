package scaffold_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/project/scaffold"
)

const library = "github.com/scenarios/scenarios"

func TestRelease(t *testing.T) {
	const commit = "v0.0.0-20260102030405-abcdefabcdef"
	for _, c := range []struct {
		module debug.Module
		want   string
	}{
		{debug.Module{Path: library, Version: "v1.2.0"}, "v1.2.0"},
		{debug.Module{Path: library, Version: commit, Sum: "h1:x"}, commit},
		{debug.Module{Path: library, Version: commit}, ""},
		{debug.Module{Path: library, Version: "v1.2.0+dirty"}, ""},
		{debug.Module{Path: library, Version: "(devel)"}, ""},
		{debug.Module{Path: library, Version: "v0.0.0", Replace: &debug.Module{Path: "/src"}}, ""},
		{debug.Module{Path: "example.com/other", Version: "v1.2.0"}, ""},
	} {
		asMain, asDep := scaffold.Release(&debug.BuildInfo{Main: c.module}), scaffold.Release(&debug.BuildInfo{Deps: []*debug.Module{&c.module}})
		if asMain != c.want || asDep != c.want {
			t.Errorf("%+v: got %q and %q, want %q", c.module, asMain, asDep, c.want)
		}
	}
}

func TestWhatTheModuleRequires(t *testing.T) {
	write := func() (string, error) {
		dir := t.TempDir()
		_, err := scaffold.Write(t.Context(), scaffold.Options{Dir: dir, Release: "v1.2.0"})
		mod, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
		return string(mod), err
	}
	if mod, err := write(); err != nil || !strings.Contains(mod, "replace "+library) {
		t.Errorf("inside the checkout: %v\n%s", err, mod)
	}
	t.Chdir(t.TempDir())
	t.Setenv("GOPROXY", "off")
	mod, err := write()
	if !strings.Contains(mod, "require "+library+" v1.2.0") || strings.Contains(mod, "replace") {
		t.Errorf("outside it:\n%s", mod)
	}
	if err == nil || !strings.Contains(err.Error(), "run go mod tidy") {
		t.Errorf("with nowhere to fetch from: %v", err)
	}
}

func TestTheReplaceIsRelativeUnlessALinkWouldBreakIt(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(
		textfile.Write("checkout/go.mod", []byte("module "+library+"\n\ngo 1.26.0\n")),
		textfile.Write("checkout/go.sum", []byte("\n")),
		os.MkdirAll("far/away", 0o777),
		os.Symlink("far/away", "link"),
	)
	if err != nil {
		t.Fatal(err)
	}
	absolute, _ := filepath.Abs("checkout")
	for dir, want := range map[string]string{"labs/one": "../../checkout", ".": "./checkout", "checkout/lab": "..", "link/lab": absolute} {
		if _, err := scaffold.Write(t.Context(), scaffold.Options{Dir: dir, Source: "checkout"}); err != nil {
			t.Fatal(err)
		}
		if mod, _ := os.ReadFile(filepath.Join(dir, "go.mod")); !strings.Contains(string(mod), "=> "+want+"\n") {
			t.Errorf("in %s, want %s:\n%s", dir, want, mod)
		}
	}
}
