package shellword

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestProgramCanBePasted(t *testing.T) {
	for path, want := range map[string]string{
		"scenarios": "scenarios",
		"./my lab":  "'./my lab'",
		filepath.Join(t.TempDir(), "scenarios.exe"):        "scenarios",
		"/tmp/go-build123/b001/exe/lab":                    "go run example.com/lab",
		"/cache/ab/" + strings.Repeat("ab", 32) + "-d/lab": "go run example.com/lab",
	} {
		if got := program(path, "example.com/lab"); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}
