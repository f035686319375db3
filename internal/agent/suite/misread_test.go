package suite_test

import (
	"os"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/agent/suite"
)

func TestWhatWouldGoUncheckedIsRefused(t *testing.T) {
	const start = "cases:\n- prompt: hi\n  expect:\n    contains: hi\n"
	for _, c := range []struct{ file, text, want string }{
		{"s.yaml", start + "---\n" + start, "s.yaml:5: a second YAML document"},
		{"s.yaml", start + "  not_contains: hi\n", "s.yaml:5: case 0: not_contains would not be checked here"},
		{"s.yaml", start + "  tools:\n    exclude: rm\n", "s.yaml:5: case 0: tools would not be checked here"},
		{"s.yaml", start + "    tools:\n    exclude: rm\n", "s.yaml:6: case 0: expect: exclude would not be checked here"},
		{"s.yaml", start + "    tools:\n      include: ls\n      matches: x\n", "s.yaml:7: case 0: expect: tools: matches would not"},
		{"s.yaml", start + "Not-Contains: hi\n", "s.yaml:5: Not-Contains would not be checked here"},
		{"s.yaml", "cases:\n- prompt: hi\nexpect: hi\n", "s.yaml:3: expect would not be checked here: indent it directly under a case"},
		{"s.json", `[{"prompt": "hi", "not_contains": "hi"}]`, "s.json:1: case 0: not_contains would not be checked here"},
	} {
		if _, err := suite.Parse(c.file, []byte(c.text), ""); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q:\n got %v\nwant %s", c.text, err, c.want)
		}
	}
}

func TestTextCutAtAHashIsWarnedOf(t *testing.T) {
	s, err := suite.Parse("s.yaml", []byte("- prompt: post to #robots\n  expect: ok # a comment\n- prompt: '#1' #quoted\n  expect: #1\n"), "")
	if err != nil {
		t.Fatal(err)
	}
	if len(s.Warnings) != 2 || !strings.Contains(s.Warnings[0], `s.yaml:1: case 0: prompt: the text is cut short at "#robots"`) {
		t.Errorf("warnings: %q", s.Warnings)
	}
}

func TestAttachedTextMustBeUTF8ButAPictureIsOnlyNamed(t *testing.T) {
	dir := t.TempDir()
	instruction := func(content string) (string, error) {
		if err := os.WriteFile(dir+"/file", []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return suite.Case{Files: []suite.Attachment{{Name: "file", Root: dir}}}.Instruction()
	}
	if _, err := instruction("menu\ncaf\xe9\n"); err == nil || !strings.Contains(err.Error(), "file:2: the text is not UTF-8") {
		t.Errorf("Latin-1: got %v", err)
	}
	for _, binary := range []string{"\x89PNG\r\n\x1a\n\x00", "%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"} {
		if text, err := instruction(binary); err != nil || !strings.Contains(text, "(not text)") {
			t.Errorf("%q: got %q, %v", binary, text, err)
		}
	}
}
