package skill_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/scenarios/scenarios/skill"
)

const full = `---
name: sort-parts
description: Sorts parts --- by colour.
license: MIT
compatibility: needs one arm
allowed-tools: pick Bash(git add:*), place
metadata: {version: 1.10, tags: [a, b]}
robot:
  arms: 2
  since: 2024-01-02
---

# Sort

---

Pick, then place.
`

func TestParseReadsEveryFormOfOneFile(t *testing.T) {
	want := skill.Skill{
		Frontmatter: skill.Frontmatter{
			Name: "sort-parts", Description: "Sorts parts --- by colour.", License: "MIT", Compatibility: "needs one arm",
			AllowedTools: []string{"pick", "Bash(git add:*)", "place"},
			Metadata:     map[string]string{"version": "1.10", "tags": `["a","b"]`},
			Extra:        map[string]any{"robot": map[string]any{"arms": 2, "since": "2024-01-02"}},
		},
		Body: "# Sort\n\n---\n\nPick, then place.\n",
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(full)
	rendered, err := want.Render()
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean": full, "crlf": strings.ReplaceAll(full, "\n", "\r\n"), "bom": "\ufeff" + full, "utf-16": utf16,
		"blank lines": "\n \n" + full, "space after fence": strings.Replace(full, "---\n", "--- \n", 2), "rendered": string(rendered),
	} {
		got, err := skill.Parse([]byte(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestValidate(t *testing.T) {
	file := func(front string) string { return "---\n" + front + "\n---\nBody.\n" }
	named := func(name string) string { return file("name: " + name + "\ndescription: d") }
	const ok = "name: a\ndescription: d\n"
	bomb := ok + "k0: &k0 [x, x]\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("k%d: &k%d [*k%d, *k%[3]d]\n", i, i, i-1)
	}
	for _, c := range []struct {
		text, folder string
		want         []string
	}{
		{named("a-1"), "a-1", nil},
		{named("caf\u00e9"), "cafe\u0301", nil},
		{named(strings.Repeat("é", 64)), "", nil},
		{named(strings.Repeat("é", 65)), "", []string{"error line 2: name: has 65 characters"}},
		{named("-A_b--c"), "x", []string{"lower-case", "only letters", "start or end", "two hyphens", `folder, "x"`}},
		{file("name: a\ndescription: " + strings.Repeat("d", 1025)), "", []string{"error line 3: description: has 1025"}},
		{file(ok + "compatibility: " + strings.Repeat("c", 501)), "", []string{"error line 4: compatibility: has 501"}},
		{file("description: ' '"), "", []string{"error line 1: name: is required", "error line 2: description: is required"}},
		{file("name: a\ndescription: [x]"), "", []string{"error line 3: description: must be text"}},
		{file("name: a\ndescription: Use when: asked"), "", []string{"error line 3: the frontmatter is not valid YAML: mapping values are not allowed in this context: put"}},
		{file(ok + "name: b"), "", []string{"error line 4: the frontmatter is not valid YAML"}},
		{file(ok + "licence: MIT\nhooks: 1"), "", []string{"warning line 4: licence: is not in the specification: did you mean license?", "warning line 5: hooks"}},
		{file(ok + "allowed-tools: [a]\ncompatibility: {os: linux}"), "", []string{"warning line 4: allowed-tools", "warning line 5: compatibility"}},
		{file(ok + "metadata: x"), "", []string{"error line 4: metadata: must be a map"}},
		{file(ok + "metadata:\n  tags: [x]"), "", []string{"warning line 5: metadata.tags"}},
		{file(ok + "x: &x [*x]"), "", []string{"not valid YAML"}},
		{file(bomb), "", []string{"not valid YAML"}},
		{file(ok + "x: " + strings.Repeat("y", 300<<10)), "", []string{"limit of 256 KiB"}},
		{file(ok + "x: [" + strings.Repeat("y,", 10001) + "]"), "", []string{"limit of 10000"}},
		{file("- a"), "", []string{"must be lines of key: value"}},
		{named("a") + "caf\xe9\n", "", []string{"error line 6: the text is not UTF-8"}},
		{named("a") + strings.Repeat("line\n", 500), "", []string{"warning line 501"}},
		{"---\n" + ok + "---\n", "", []string{"warning line 4: there are no instructions"}},
		{"---\n" + ok, "", []string{"never closed"}},
		{"# Title\n", "", []string{"no frontmatter"}},
		{"", "", []string{"empty"}},
	} {
		var got []string
		for _, p := range skill.Validate([]byte(c.text), c.folder) {
			got = append(got, map[bool]string{false: "error ", true: "warning "}[p.Warning]+p.String())
		}
		if !cmp.Equal(c.want, got, cmp.Comparer(func(a, b string) bool { return strings.Contains(a, b) || strings.Contains(b, a) })) {
			t.Errorf("%.100q:\n got %q\nwant %q", c.text, got, c.want)
		}
	}
}

func TestRenderRefusesExtraThatShadowsAField(t *testing.T) {
	s := skill.Skill{Frontmatter: skill.Frontmatter{Name: "a", Extra: map[string]any{"name": "b"}}}
	if _, err := s.Render(); err == nil {
		t.Error("rendered two names")
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(full))
	f.Add([]byte("---\nname: &n a\ndescription: |\n  x\n  ---\n  y\nk: {1: .nan, <<: {b: *n}}\n---\n  indented"))
	f.Fuzz(func(t *testing.T, data []byte) {
		problems := skill.Validate(data, "")
		s, err := skill.Parse(data)
		if err != nil {
			if len(problems) == 0 {
				t.Fatalf("Validate accepts what Parse refuses: %v", err)
			}
			return
		}
		if _, err := json.Marshal(s.Frontmatter); err != nil {
			t.Fatal(err)
		}
		text, err := s.Render()
		if err != nil {
			t.Fatal(err)
		}
		again, err := skill.Parse(text)
		if err != nil || again.Name != s.Name || again.Description != s.Description {
			t.Fatalf("rendered as %q, read back as %+v, %v", text, again, err)
		}
	})
}
