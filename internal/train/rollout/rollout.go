package rollout

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/jsonout"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/dialogue"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/judge"
)

// ScenarioError is the cause of an episode that the author's code cut short.
const ScenarioError episode.End = "scenario_error"

// mostReads is how many actions in a row may only read skills. They cost no call, so nothing else would end them.
const mostReads = 16

// Step is what a reset or an action gives, in OpenEnv's form.
type Step struct {
	Observation Observation `json:"observation"`
	// Reward is the share of the task's stages that this step passed.
	Reward float64 `json:"reward"`
	Done   bool    `json:"done"`
}

// Observation is what the agent may know. The reasons of goals and verdicts stay out, since they say what the right thing was.
type Observation struct {
	Messages []dialogue.Message  `json:"messages"`       // the new ones, without the agent's own
	Tools    []dialogue.ChatTool `json:"tools,omitzero"` // only when they change
	// Instruction repeats the user's new words, if the messages have any.
	Instruction  string       `json:"instruction,omitempty"`
	Success      bool         `json:"success"`
	Terminated   bool         `json:"terminated"`
	Truncated    bool         `json:"truncated"`
	Cause        *episode.End `json:"cause"` // nil while the episode goes on
	StageReward  int          `json:"stage_reward"`
	StagesPassed int          `json:"stages_passed"`
	Answer       *Answer      `json:"answer,omitempty"`
	Error        string       `json:"error,omitempty"`
	// A reset says which task it has started.
	Seed *int64 `json:"seed,omitempty"`
	Task *int   `json:"task,omitempty"`
}

// Answer is how the agent's words were judged.
type Answer struct {
	Outcome judge.Outcome `json:"outcome"`
	By      judge.Source  `json:"by"`
}

// JSON returns the step as one line.
func (s Step) JSON() []byte {
	text, _ := jsonout.String(s) // it is plain data
	return []byte(text)
}

// BrokenAfter returns the step that ends an episode whose author's code broke. last is the JSON of the step before.
func BrokenAfter(last []byte, message string) Step {
	var before Step
	_ = json.Unmarshal(last, &before) // it is what JSON wrote
	return Step{Done: true, Observation: Observation{Messages: []dialogue.Message{}, Truncated: true, Cause: new(ScenarioError),
		StagesPassed: before.Observation.StagesPassed, Error: message}}
}

// Rollout is one episode.
type Rollout struct {
	talk   *Talk
	paid   float64 // the sum of the rewards so far
	reads  int     // actions in a row that only read skills
	latest []episode.Transition
}

// Start begins a game's episode.
func Start(game *play.Game) (*Rollout, Step, error) {
	talk, err := Begin(game, true)
	if err != nil {
		return nil, Step{}, err
	}
	r := &Rollout{talk: talk}
	step := r.observe(0)
	step.Observation.Tools = append([]dialogue.ChatTool{}, talk.Tools()...)
	step.Observation.Seed = &game.Case.Seed
	step.Observation.Task = &game.Case.Task
	return r, step, nil
}

// Step takes an action in an episode that is not done. Its error is that of [Talk.Hear].
func (r *Rollout) Step(action Action) (Step, error) {
	own := len(r.talk.Chat.Messages)
	held := r.talk.Turn.Holding
	transitions, err := r.talk.Hear(action.message())
	if err != nil {
		return Step{}, err
	}
	r.latest = transitions
	r.reads++
	if len(transitions) > 0 {
		r.reads = 0
	}
	step := r.observe(own + 1)
	if r.talk.Turn.Holding != held { // the tool resume comes and goes
		step.Observation.Tools = r.talk.Tools()
	}
	if len(transitions) > 0 {
		round := transitions[len(transitions)-1].Last()
		step.Observation.StageReward = round.Reward
		if round.Answer != nil {
			step.Observation.Answer = &Answer{round.Answer.Outcome, round.Answer.By}
		}
	}
	return step, nil
}

// ScriptLines returns the lines of a script that repeat the latest action.
func (r *Rollout) ScriptLines() []string {
	var lines []string
	for _, t := range r.latest {
		lines = append(lines, strings.Split(r.talk.Player.ScriptLine(t), "\n")...)
	}
	return lines
}

// observe returns how the episode stands, with the chat's messages from this one on.
func (r *Rollout) observe(from int) Step {
	e := r.talk.Player.Episode
	chat := r.talk.Chat
	o := Observation{Messages: slices.Clone(chat.Messages[from:]), Success: e.Finished(), StagesPassed: e.Index()}
	// The client keeps the messages. Here only their number matters, from which the ids of calls are made.
	clear(chat.Messages[max(0, from-1):])

	if r.reads == 0 {
		o.Instruction = r.talk.Turn.Instruction
	}
	end := e.End()
	if r.reads >= mostReads {
		end = episode.BudgetSpent
	}
	if end != "" {
		o.Cause = &end
		o.Truncated = end == episode.BudgetSpent
		o.Terminated = !o.Truncated
		o.Messages = slices.DeleteFunc(o.Messages, func(m dialogue.Message) bool { return m.Role == dialogue.RoleUser && m.Content == dialogue.GoOn })
	}
	// Paying what is still owed, and not a fixed part for each stage, makes the rounded rewards of a finished task add up to exactly 1.
	reward := float64(e.Index())/float64(len(e.Task.Stages)) - r.paid
	r.paid += reward
	return Step{Observation: o, Reward: reward, Done: end != ""}
}

// message returns the action as a chat model would have sent it.
func (a Action) message() dialogue.Message {
	m := dialogue.Message{Role: dialogue.RoleAssistant, Content: a.Say}
	for _, call := range a.Calls {
		arguments := map[string]any{}
		maps.Copy(arguments, call.Arguments)
		if call.Robot != "" {
			arguments[dialogue.RobotArgument] = call.Robot
		}
		text, _ := jsonout.String(arguments) // they are JSON values
		m.ToolCalls = append(m.ToolCalls, dialogue.ToolCall{ID: call.ID, Function: dialogue.FunctionCall{Name: call.Tool, Arguments: text}})
	}
	return m
}
