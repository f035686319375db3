// Package shellword writes commands that a user can paste into a POSIX shell.
package shellword

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
	"sync"
)

// plain holds the characters that need no quotes.
const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,:=/"

// Join returns the words as one command line, quoting each that a shell would read as more than text.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if word == "" || strings.Trim(word, plain) != "" {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// Program returns the words that start this program again with the same providers, already quoted.
var Program = sync.OnceValue(func() string {
	main := "."
	if info, ok := debug.ReadBuildInfo(); ok && info.Path != "command-line-arguments" {
		main = info.Path
	}
	if interpreter := os.Getenv("SCENARIOS_PYTHON"); interpreter != "" {
		return program(os.Args[0], main) + " " + Join("--python", interpreter)
	}
	return program(os.Args[0], main)
})

// program returns the words that start the program at path, whose main package is main.
func program(path, main string) string {
	path = strings.TrimSuffix(filepath.ToSlash(path), ".exe")
	// The go command keeps what it runs in a temporary folder or in its cache, under a name that no shell finds.
	if regexp.MustCompile(`/(go-build\d+/b\d+/exe|[0-9a-f]{64}-d)/[^/]+$`).MatchString(path) {
		return Join("go", "run", main)
	}
	if filepath.IsAbs(path) {
		path = filepath.Base(path)
	}
	return Join(path)
}
