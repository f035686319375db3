package textfile_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/base/textfile"
)

func TestTextThatIsNotUTF8IsRefusedWithItsLine(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, text := range []string{"one\ncaf\xe9\n", "\ufeff\ufffd\r\n\x93quoted\x94"} {
		if err := os.WriteFile("cases.json", []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := textfile.Read("cases.json")
		if !errors.Is(err, textfile.ErrNotUTF8) || !strings.HasPrefix(err.Error(), "cases.json:2: the text is not UTF-8") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestEscapedTextStaysText(t *testing.T) {
	for _, c := range []struct{ text, oneLine, lines string }{
		{"a\tb\nc", `a\tb\nc`, "a\tb\nc"},
		{"\x1b[2J\r", `\x1b[2J\r`, `\x1b[2J\r`},
		{"::error::x\n \t::warning::y", `\::error::x\n \t::warning::y`, "\\::error::x\n \t\\::warning::y"},
		{"see ##[error]x", `see ##\[error]x`, `see ##\[error]x`},
		{"std::vector", "std::vector", "std::vector"},
	} {
		if got := textfile.OneLine(c.text); got != c.oneLine {
			t.Errorf("OneLine(%q) = %q, want %q", c.text, got, c.oneLine)
		}
		if got := textfile.Lines(c.text); got != c.lines {
			t.Errorf("Lines(%q) = %q, want %q", c.text, got, c.lines)
		}
	}
}
