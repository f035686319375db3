// Package runner talks to agents, one turn at a time.
//
// An error from a runner is the agent's failure, unless it is marked with blame.Unreachable.
package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/play/dialogue"
)

// Runner is an agent. It keeps nothing between turns but what it puts in the Session, and is safe for concurrent use.
type Runner interface {
	// Probe reports whether the agent can be reached.
	Probe(ctx context.Context) error
	// Declines says why the runner cannot take part in a session, or returns "".
	Declines(s *Session) string
	// Next hands the agent a turn and returns its decision.
	Next(ctx context.Context, s *Session, t Turn) (Reply, error)
}

// Adapter is a runner that changes its settings when a server refuses them.
type Adapter interface {
	// Adapted returns the settings as they are now sent, and says in words what differs from s.
	Adapted(s Spec) (Spec, []string)
}

// Session is one conversation, as plain data, so that it can be stored and resumed.
type Session struct {
	Episode bool     `json:"episode"`          // a scenario's episode, and not a plain prompt
	Skills  []Skill  `json:"skills,omitempty"` // on offer
	Memory  []string `json:"memory,omitempty"` // the scenario's standing rules at the start
	Events  []Event  `json:"events"`
	// Observed says that Events holds all that the agent read and ran.
	Observed bool            `json:"observed"`
	State    json.RawMessage `json:"state,omitempty"` // the runner's own

	// The attempt stores what follows.
	Usage Usage `json:"-"`
	// Warnings cast doubt on the score. They are worded alike in every conversation, so that a report can count them.
	Warnings []string `json:"-"`
	// Hint is a likely cause, should the agent's last reply fail.
	Hint string `json:"-"`
}

// Warn adds a warning, once.
func (s *Session) Warn(text string) {
	if !slices.Contains(s.Warnings, text) {
		s.Warnings = append(s.Warnings, text)
	}
}

// A runner trades in the dialogue's turns and replies.
type (
	// Skill is a SKILL.md with its files.
	Skill = dialogue.Skill
	// Turn is what an agent is told.
	Turn = dialogue.Turn
	// Tool is something that a robot can be told to do.
	Tool = dialogue.Tool
	// Reply is an agent's decision.
	Reply = dialogue.Reply
	// Call asks a robot to use a tool.
	Call = dialogue.Call
	// Result is how a call ended.
	Result = dialogue.Result
)

// Kind is the kind of an Event.
type Kind string

// The kinds of event.
const (
	User        Kind = "user"
	Message     Kind = "agent"
	ToolCall    Kind = "call"
	ToolResult  Kind = "result"
	SkillLoaded Kind = "skill"
	FileRead    Kind = "read"
	Command     Kind = "command"
	Note        Kind = "note" // not shown to the agent
)

// Event is one entry of a transcript.
type Event struct {
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
	// Failed marks a program's call or command that failed or was denied. The agent tried it, and has read nothing through it.
	Failed bool `json:"failed,omitempty"`
}

// Log adds an event, unless its text is empty.
func (s *Session) Log(kind Kind, text string) {
	if text != "" {
		s.Events = append(s.Events, Event{Kind: kind, Text: text})
	}
}

// Ask plays one turn, and logs the words of both sides.
func (s *Session) Ask(ctx context.Context, r Runner, t Turn) (Reply, error) {
	s.Log(User, t.Instruction)
	s.Hint = ""
	began := time.Now()
	waited := s.Usage.WaitSeconds
	reply, err := r.Next(ctx, s, t)
	seconds := max(0, time.Since(began).Seconds()-(s.Usage.WaitSeconds-waited))
	s.Usage.Add(Usage{Turns: 1, LatencySeconds: seconds, SlowestSeconds: seconds})
	reply.Say = strings.TrimSpace(reply.Say)
	s.Log(Message, reply.Say)
	return reply, err
}

// Transcript is events as text, one under another.
func Transcript(events []Event) string {
	var b strings.Builder
	for _, e := range events {
		if e.Failed {
			e.Text += " (failed)"
		}
		fmt.Fprintf(&b, "%-8s %s\n", e.Kind+":", strings.ReplaceAll(e.Text, "\n", "\n         "))
	}
	return b.String()
}

func (s *Session) restore(state any) error {
	if s.State == nil {
		return nil
	}
	if err := decode(s.State, state); err != nil {
		return fmt.Errorf("resume the conversation: %w", err)
	}
	return nil
}

// decode is json.Unmarshal that keeps numbers as they were written.
func decode(data []byte, value any) error {
	if !json.Valid(data) {
		return errors.New("it is not JSON")
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	return dec.Decode(value)
}

func unreachable(format string, args ...any) error {
	return blame.Unreachable(fmt.Errorf(format, args...))
}

// Func is an agent in this process that answers plain prompts.
type Func func(ctx context.Context, prompt string) (string, error)

// Probe implements Runner.
func (Func) Probe(context.Context) error { return nil }

// Declines implements Runner.
func (Func) Declines(s *Session) string { return promptsOnly(s) }

// Next implements Runner.
func (f Func) Next(ctx context.Context, _ *Session, t Turn) (Reply, error) {
	say, err := f(ctx, t.Instruction)
	return Reply{Say: say}, err
}

func promptsOnly(s *Session) string {
	if s.Episode {
		return "this runner answers prompts, and cannot play an episode"
	}
	return ""
}

// idle never says or does anything: the floor of every score.
type idle struct{}

func (idle) Probe(context.Context) error                         { return nil }
func (idle) Declines(*Session) string                            { return "" }
func (idle) Next(context.Context, *Session, Turn) (Reply, error) { return Reply{}, nil }

// oracle plays the author's solutions: the ceiling of every score.
type oracle struct{}

func (oracle) Probe(context.Context) error { return nil }

func (oracle) Declines(s *Session) string {
	if !s.Episode {
		return "the oracle plays solutions, and a prompt has none"
	}
	return ""
}

func (oracle) Next(_ context.Context, _ *Session, t Turn) (Reply, error) {
	if t.Solution == nil {
		return Reply{}, errors.New("the oracle can only play solutions")
	}
	return t.Solution()
}

// LoadSkill reads the name and description of the skill in dir.
func LoadSkill(dir string) (Skill, error) { return dialogue.LoadSkill(dir) }

// SameSkill reports whether two names are one skill's.
func SameSkill(a, b string) bool { return dialogue.SameSkill(a, b) }
