package dialogue

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/internal/play/call"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// ResumeTool stands for the empty step that resumes held skills, which a chat model cannot be relied on to give.
const ResumeTool = "resume"

// Player carries words and calls between an agent and one episode. The executor does all the judging.
type Player struct {
	Episode *episode.Episode
	tools   []Tool
	params  map[string][]string // of each tool, in order
}

// Start returns the player of an episode that has just begun with these events, and the agent's first turn.
func Start(e *episode.Episode, events []episode.Event) (*Player, Turn) {
	p := &Player{Episode: e, params: map[string][]string{}}
	for _, s := range e.Tools() {
		p.tools = append(p.tools, Tool{Name: s.Name, Description: s.Description, Schema: s.Params.Schema()})
		p.params[s.Name] = s.Params.Names()
	}
	return p, p.turn(nil, events)
}

// Clone returns a player that goes on by itself from here.
func (p *Player) Clone() *Player {
	c := *p
	c.Episode = p.Episode.Clone()
	return &c
}

// Exchange is what one reply of the agent led to.
type Exchange struct {
	Transitions []episode.Transition // the steps that the executor took
	Next        Turn                 // what the agent is told next
}

// UnreadableError is a call that no script could hold, such as one that is nested too deep. The episode is left as it was.
type UnreadableError struct {
	Line string
	Err  error
}

func (e *UnreadableError) Error() string {
	return fmt.Sprintf("the agent's call %.200s cannot be read: %v", e.Line, e.Err)
}

// Take hands the agent's reply to the executor. Its error is an *UnreadableError, or a fault in the author's code.
// After such a fault the last Transition has only its action.
func (p *Player) Take(reply Reply) (Exchange, error) {
	step := p.stepOf(reply)
	if len(step.Calls) > 0 {
		if _, err := call.Parse(step.String(), nil); err != nil {
			return Exchange{}, &UnreadableError{step.String(), err}
		}
	}
	t, err := p.Episode.Do(step)
	exchange := Exchange{Transitions: []episode.Transition{t}}
	if err == nil {
		exchange.Next = p.turn(Results(t), t.Events())
	}
	return exchange, err
}

// ScriptLine returns the line of a script that repeats a step.
func (p *Player) ScriptLine(t episode.Transition) string {
	// A script reads solve() as its own command, and solve () as the call of a tool that the agent made up.
	name, bare := strings.CutSuffix(t.Line(), "()")
	if _, known := p.params[name]; bare && !known && words.IsIdentifier(name) {
		return name + " ()"
	}
	return t.Line()
}

func (p *Player) turn(results []Result, events []episode.Event) Turn {
	e := p.Episode
	t := Turn{Results: results, Tools: p.tools, Robots: e.Robots(), Attributes: e.Attributes(), Holding: e.Holding()}
	for _, event := range events {
		t.Instruction = strings.TrimSpace(t.Instruction + "\n" + event.Instruction)
	}
	if t.Holding {
		t.Tools = append(slices.Clip(t.Tools), Tool{Name: ResumeTool, Description: "Go on with the skills that are on hold."})
	}
	return t
}

// stepOf returns the reply as a step of the executor.
func (p *Player) stepOf(reply Reply) scenario.Step {
	onlyResumes := !slices.ContainsFunc(reply.Calls, func(c Call) bool { return c.Tool != ResumeTool })
	if len(reply.Calls) == 0 {
		return scenario.Step{Say: reply.Say}
	}
	if onlyResumes && p.Episode.Holding() {
		return scenario.Step{}
	}
	var step scenario.Step
	for _, c := range reply.Calls {
		step.Calls = append(step.Calls, p.callOf(c))
	}
	return step
}

// callOf puts the arguments in the tool's own order, so that equal calls read alike in baselines.
func (p *Player) callOf(c Call) scenario.Call {
	made := scenario.Call{Tool: identifier(c.Tool)}
	if c.Robot != "" {
		made.Robot = identifier(c.Robot)
	}
	declared := p.params[c.Tool]
	for _, name := range declared {
		if value, given := c.Args[name]; given {
			made.Args = append(made.Args, scenario.Arg{Name: name, Value: value})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Args)) {
		if !slices.Contains(declared, name) {
			made.Args = append(made.Args, scenario.Arg{Name: identifier(name), Value: c.Args[name]})
		}
	}
	return made
}

// identifier turns a name that no script could hold into one that is just as unknown, so the call is refused and still replays.
func identifier(name string) string {
	if words.IsIdentifier(name) && name != "say" {
		return name
	}
	return "invalid_" + strings.Map(func(c rune) rune {
		if words.IsIdentifier("_" + string(c)) {
			return c
		}
		return '_'
	}, fmt.Sprintf("%.80s", name))
}

// Ordered returns a step's replies in the order of its calls. The executor gives a skill's reply only when the skill ends.
func Ordered(t episode.Transition) []scenario.Outcome {
	place := func(o scenario.Outcome) int {
		return slices.IndexFunc(t.Action.Calls, func(c scenario.Call) bool {
			return c.On(cmp.Or(c.Robot, o.Call.Robot)).String() == o.Call.String()
		})
	}
	return slices.SortedStableFunc(slices.Values(t.Replies), func(a, b scenario.Outcome) int { return place(a) - place(b) })
}

// Results returns what the agent is told of a step's calls, in their order.
func Results(t episode.Transition) []Result {
	var results []Result
	for _, o := range Ordered(t) {
		r := Result{Call: agentCall(o.Call), OK: o.OK, Message: o.Message}
		if o.Data != nil {
			data, _ := json.Marshal(o.Data) // a JSON value
			r.Message = strings.TrimSpace(r.Message + " " + shorten(string(data)))
		}
		results = append(results, r)
	}
	return results
}

// shorten keeps a result's data, which may be a whole image, to what a model can read.
func shorten(data string) string {
	const most = 4000
	if len(data) > most {
		return fmt.Sprintf("(%d bytes of data, too much to show)", len(data))
	}
	return data
}

// ReplyOf returns the reply with which an agent would take a step.
func ReplyOf(step scenario.Step) Reply {
	reply := Reply{Say: step.Say}
	for _, c := range step.Calls {
		reply.Calls = append(reply.Calls, agentCall(c))
	}
	return reply
}

func agentCall(c scenario.Call) Call {
	args := map[string]any{}
	for _, a := range c.Args {
		args[a.Name] = a.Value
	}
	return Call{Robot: c.Robot, Tool: c.Tool, Args: args}
}
