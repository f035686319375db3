package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/scenarios/scenarios/"

// rows returns the row of each package in the drawing of docs/architecture.md.
func rows(t *testing.T) map[string]int {
	page, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, drawing, _ := strings.Cut(string(page), "```layers")
	drawing, _, _ = strings.Cut(drawing, "```")
	const labelWidth = 13
	rowOf := map[string]int{}
	for row, line := range strings.Split(drawing, "\n") {
		for _, name := range strings.Fields(line[min(len(line), labelWidth):]) {
			rowOf[name] = row
		}
	}
	return rowOf
}

func TestImportOrder(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	rowOf := rows(t)
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		name := strings.TrimPrefix(fields[0], module)
		drawn := func(name string) string {
			if strings.HasPrefix(name, "examples/") && name != "examples/all" {
				return "examples/*"
			}
			return name
		}
		row, ok := rowOf[drawn(name)]
		if !ok {
			t.Errorf("%s is not in the drawing", name)
		}
		for _, path := range fields[1:] {
			imported, ours := strings.CutPrefix(path, module)
			switch {
			case strings.Contains(path, "/ebiten/") && name != "viewer":
				t.Errorf("%s imports Ebiten", name)
			case ours && rowOf[drawn(imported)] <= row:
				t.Errorf("%s imports %s, which is not below it", name, imported)
			case ours && drawn(name) == "examples/*" && slices.Contains(strings.Split(imported, "/"), "internal"):
				t.Errorf("the example %s imports %s, which an author could not", name, imported)
			}
		}
	}
}
