package record

import (
	"slices"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// Speaker is who said a line.
type Speaker string

// The speakers.
const (
	User  Speaker = "user"
	Agent Speaker = "agent"
)

// Line is one thing that was said.
type Line struct {
	Stage   int     `json:"stage"`
	Speaker Speaker `json:"speaker"`
	Text    string  `json:"text"`
}

// Conversation is all that the agent has to go by, in the words that it is shown.
type Conversation struct {
	Memory  []string // what it knew from the start
	Lines   []Line   // the dialogue so far
	Earlier int      // how many lines before those are left out
	// Rules are the standing rules as they were when the present request began. A rule that it gives is in Lines.
	// Only a definition's tasks have them: a preset's rules are in its words alone.
	Rules []string
}

// ConversationOf returns an episode's conversation so far. answers are the agent's lines, which an episode does not keep.
func ConversationOf(e *episode.Episode, answers []Line) Conversation {
	talk := Conversation{Memory: e.Memory()}
	reached := min(e.Index()+1, len(e.Task.Stages))
	for i := range reached {
		if instruction := e.Task.Stages[i].Instruction; instruction != "" {
			talk.Lines = append(talk.Lines, Line{Stage: i, Speaker: User, Text: instruction})
		}
	}
	talk.Lines = append(talk.Lines, answers...)
	slices.SortStableFunc(talk.Lines, func(a, b Line) int { return a.Stage - b.Stage })
	for i, line := range talk.Lines {
		if line.Speaker == User {
			talk.Lines[i].Text = e.Vocabulary().Text(line.Text)
		}
	}
	if stage := e.Stage(); stage != nil {
		for _, rule := range stage.Rules {
			rule.Pending = false // Whether a rule has been used matters only to the sampler.
			talk.Rules = append(talk.Rules, e.Vocabulary().Text(rule.String()))
		}
	}
	return talk
}

// latest returns the conversation with only its last lines.
func (c Conversation) latest(lines int) Conversation {
	c.Earlier = max(0, len(c.Lines)-lines)
	c.Lines = slices.Clone(c.Lines[c.Earlier:])
	return c
}

// hasConversation reports whether a task ever says more than the one instruction that the caption shows.
func hasConversation(task *scenario.Task) bool {
	instructions := 0
	for i := range task.Stages {
		if task.Stages[i].Instruction != "" {
			instructions++
		}
		if instructions > 1 || len(task.Stages[i].Rules) > 0 {
			return true
		}
	}
	return len(task.Env.Memory) > 0
}
