package mass

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/play"
)

// mostWordingTasks is how many tasks are read for their wordings, whatever the count.
const mostWordingTasks = 10_000

// Wordings are the distinct instructions of some tasks, with the scene's names and the numbers blanked.
type Wordings struct {
	Tasks int       `json:"tasks"` // how many were read
	List  []Wording `json:"list"`  // the most frequent first
}

// Wording is one way in which the user speaks.
type Wording struct {
	Text  string `json:"text"`
	Count int    `json:"count"`
	Task  int    `json:"task"` // the first that has it
}

// IsPreset reports whether the settings name a preset, which has wordings but no requests.
func (s Settings) IsPreset() bool {
	component, err := play.FindFor(s.Case.Component, s.Case.Options)
	return err == nil && component.Preset != nil
}

// Wordings builds the first tasks in this process, and lists their instructions. It leaves out a task that cannot be built, and fails if none can.
func (s Settings) Wordings(ctx context.Context, count int) (*Wordings, error) {
	component, err := play.FindFor(s.Case.Component, s.Case.Options)
	if err != nil {
		return nil, err
	}
	w := &Wordings{List: []Wording{}}
	index := map[string]int{}
	var unbuilt error
	for task := s.Case.Task; task < s.Case.Task+min(count, mostWordingTasks); task++ {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		game, err := component.Open(s.caseOf(task))
		if err != nil {
			unbuilt = cmp.Or(unbuilt, err)
			continue
		}
		w.Tasks++
		lexicon := intent.NewLexicon(&game.Task.Env)
		for i := range game.Task.Stages {
			text := lexicon.Blank(game.Task.Stages[i].Instruction)
			if text == "" {
				continue
			}
			if _, seen := index[text]; !seen {
				index[text] = len(w.List)
				w.List = append(w.List, Wording{Text: text, Task: task})
			}
			w.List[index[text]].Count++
		}
	}
	if w.Tasks == 0 {
		return w, unbuilt
	}
	slices.SortStableFunc(w.List, func(a, b Wording) int { return cmp.Compare(b.Count, a.Count) })
	return w, nil
}

// WriteText writes the wordings for a person, a line each.
func (w *Wordings) WriteText(to io.Writer) error {
	out := bufio.NewWriter(to)
	printLine(out, "Wordings in %d task(s), with their counts and first tasks:", w.Tasks)
	for _, wording := range w.List {
		printLine(out, "  %6d  task %-5d %s", wording.Count, wording.Task, wording.Text)
	}
	return out.Flush()
}
