// Package repl is the interactive prompt: line editing, history and completion.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/chzyer/readline"
)

// Prompt is a language to read on the terminal.
type Prompt struct {
	// Exec runs a line. Its error is printed, and the prompt goes on unless it says to quit.
	Exec func(line string) (quit bool, err error)
	// Complete returns the last word of the text before the cursor, and what could be typed in its place.
	Complete func(text string) (word string, candidates []string)
}

// Run reads lines until Exec quits, the input ends or ctx is done. Ctrl-C drops the line being typed, and on an empty line interrupts.
// History is kept in the user's cache folder.
func (p Prompt) Run(ctx context.Context) error {
	keys := readline.NewCancelableStdin(readline.Stdin)
	echo := readline.Stdout
	if !readline.IsTerminal(int(os.Stdout.Fd())) {
		echo = readline.Stderr // the results go to a file or a pipe, and the typing must still show
	}
	terminal, err := readline.NewEx(&readline.Config{Prompt: "> ", EOFPrompt: "exit", Stdin: keys, Stdout: echo,
		HistoryFile: historyFile(), HistorySearchFold: true, AutoComplete: completer(p.Complete)})
	if err != nil {
		return err
	}
	defer terminal.Close()
	defer keys.Close() // first, or closing the terminal would wait for one more key
	type read struct {
		line string
		err  error
	}
	reads := make(chan read, 1)
	for {
		go func() {
			line, err := terminal.Readline()
			reads <- read{line, err}
		}()
		var r read
		select {
		case <-ctx.Done():
			return ctx.Err()
		case r = <-reads:
		}
		switch {
		case errors.Is(r.err, io.EOF):
			return nil
		case errors.Is(r.err, readline.ErrInterrupt) && r.line == "":
			return context.Canceled
		case errors.Is(r.err, readline.ErrInterrupt):
			continue
		case r.err != nil:
			return r.err
		}
		quit, err := p.Exec(r.line)
		if quit {
			return nil
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "error:", err)
		}
	}
}

// historyFile returns "" if there is nowhere to keep one, which costs only the history.
func historyFile() string {
	dir, err := os.UserCacheDir()
	dir = filepath.Join(dir, "scenarios")
	if err != nil || os.MkdirAll(dir, 0o700) != nil {
		return ""
	}
	return filepath.Join(dir, "history")
}

// completer adapts Complete to readline, whose own completer would add a space after each word.
type completer func(string) (string, []string)

func (c completer) Do(line []rune, pos int) (endings [][]rune, length int) {
	if c == nil {
		return nil, 0
	}
	word, candidates := c(string(line[:pos]))
	for _, candidate := range candidates {
		if ending, ok := strings.CutPrefix(candidate, word); ok {
			endings = append(endings, []rune(ending))
		}
	}
	return endings, len([]rune(word))
}
