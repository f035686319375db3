package repl_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/scenarios/scenarios/repl"
)

func ExamplePrompt() {
	prompt := repl.Prompt{
		Exec: func(line string) (quit bool, err error) {
			fmt.Println(strings.ToUpper(line))
			return line == "quit", nil
		},
		Complete: func(text string) (word string, candidates []string) {
			return text, []string{"hello", "quit"}
		},
	}
	if err := prompt.Run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
