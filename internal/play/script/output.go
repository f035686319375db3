package script

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/scenarios/scenarios/internal/base/jsonout"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/judge"
)

// Output is what one command printed. With --json it is written as it stands.
type Output struct {
	Version int             `json:"version"`
	Command string          `json:"command"`
	Error   string          `json:"error,omitempty"`
	Case    *play.Case      `json:"case,omitempty"`
	Tools   []toolJSON      `json:"tools,omitempty"`
	Events  []episode.Event `json:"events,omitempty"`
	Steps   []StepJSON      `json:"steps,omitempty"`
	Poses   []poseJSON      `json:"poses,omitempty"`
	// Rewards, Stages and Finished have an item for each environment, as it stands after the command.
	// After a step, Rewards is what its last REWARD line shows.
	Rewards  []int    `json:"rewards"`
	Stages   []int    `json:"stages"`
	Finished []bool   `json:"finished"`
	Lines    []string `json:"lines"` // the text form
}

// StepJSON is one round of calls, or one answer, in one environment.
type StepJSON struct {
	Env         int                 `json:"env"`
	Stage       int                 `json:"stage"`
	Step        string              `json:"step"`
	OK          bool                `json:"ok"`
	Ignored     string              `json:"ignored,omitempty"`
	Results     []resultJSON        `json:"results,omitempty"`
	Published   []episode.Published `json:"published,omitempty"`
	Reward      int                 `json:"reward"`
	Goals       []goalJSON          `json:"goals,omitempty"`
	Answer      *judge.Verdict      `json:"answer,omitempty"`
	Budget      episode.Budget      `json:"budget"`
	NotModelled []string            `json:"not_modelled,omitempty"`
	Failure     string              `json:"failure,omitempty"`
	Events      []episode.Event     `json:"events,omitempty"`
}

type resultJSON struct {
	Call     string `json:"call"`
	OK       bool   `json:"ok"`
	Message  string `json:"message"`
	Injected string `json:"injected,omitempty"`
	Data     any    `json:"data,omitempty"` // a JSON value
}

type goalJSON struct {
	Goal   string `json:"goal,omitempty"`
	Reward int    `json:"reward"`
	Reason string `json:"reason"`
}

type toolJSON struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

func (o *Output) line(text string) { o.Lines = append(o.Lines, textfile.OneLine(text)) }

func (s *Session) print(out *Output) (err error) {
	out.Version = 1
	if out.Rewards == nil {
		out.Rewards = s.rewards()
	}
	for _, e := range s.envs {
		out.Stages = append(out.Stages, e.Index())
		out.Finished = append(out.Finished, e.Finished())
	}
	if s.JSON {
		out.Lines = append([]string{}, out.Lines...)
		err = jsonout.Line(s.Out, out)
	} else if len(out.Lines) > 0 {
		_, err = io.WriteString(s.Out, strings.Join(out.Lines, "\n")+"\n")
	}
	if s.After != nil {
		s.After(s, out)
	}
	return err
}

func (s *Session) rewards() []int {
	rewards := make([]int, len(s.envs))
	for i, e := range s.envs {
		rewards[i] = e.reward
	}
	return rewards
}

func numbers(values []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", ", ")
}

// grouped gathers what environments have to say, so that those that agree say it once.
type grouped struct {
	blocks []block
	index  map[string]int
}

type block struct {
	lines []string
	envs  []int
}

func (g *grouped) add(env int, lines ...string) {
	if len(lines) == 0 {
		return
	}
	key := strings.Join(lines, "\n")
	i, ok := g.index[key]
	if !ok {
		if g.index == nil {
			g.index = map[string]int{}
		}
		i = len(g.blocks)
		g.index[key] = i
		g.blocks = append(g.blocks, block{lines: lines})
	}
	g.blocks[i].envs = append(g.blocks[i].envs, env)
}

// write marks each block with its environments, unless it is true of all.
func (g *grouped) write(out *Output, all int) {
	for _, b := range g.blocks {
		for i, line := range b.lines {
			if len(b.envs) < all && (i == 0 || !strings.HasPrefix(line, " ")) {
				line += "  [env " + numbers(b.envs) + "]"
			}
			out.line(line)
		}
	}
}
