// Command canned stands in for an agent, so that the example runs with no model.
// It answers the prompt on its standard input with the closest section of the skill in its argument,
// so an edit to the skill changes its answers. It prints JSON Lines events, so its reading is observed.
package main

import (
	"encoding/json"
	"io"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/scenarios/scenarios/skill"
)

type event struct {
	Type string `json:"type"`
	Path string `json:"path,omitempty"`
	Text string `json:"text,omitempty"`
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: canned SKILL_DIR < PROMPT")
	}
	prompt, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	emit := func(e event) {
		if err := json.NewEncoder(os.Stdout).Encode(e); err != nil {
			log.Fatal(err)
		}
	}
	text, err := answer(os.Args[1], string(prompt), func(path string) { emit(event{Type: "file_read", Path: path}) })
	if err != nil {
		log.Fatal(err)
	}
	emit(event{Type: "message", Text: text})
}

// answer calls read with each file that it uses.
func answer(dir, prompt string, read func(path string)) (string, error) {
	s, err := skill.Load(dir)
	if err != nil {
		return "", err
	}
	if sharedWords(prompt, s.Description) == 0 {
		return "I have no skill for that.", nil
	}
	read(filepath.Join(dir, skill.FileName))
	best := "The skill does not cover that."
	most := 0
	for _, section := range strings.Split(s.Body, "\n## ")[1:] {
		heading, text, _ := strings.Cut(section, "\n")
		if n := sharedWords(prompt, heading); n > most {
			best = strings.TrimSpace(text)
			most = n
		}
	}
	reference := regexp.MustCompile(`references/\w+\.md`).FindString(best)
	if reference == "" {
		return best, nil
	}
	read(filepath.Join(dir, reference))
	text, err := os.ReadFile(filepath.Join(dir, reference))
	return string(text), err
}

// sharedWords counts the longer words of a that b has too.
func sharedWords(a, b string) (n int) {
	for _, word := range regexp.MustCompile(`\pL{5,}`).FindAllString(strings.ToLower(a), -1) {
		if strings.Contains(strings.ToLower(b), word) {
			n++
		}
	}
	return n
}
