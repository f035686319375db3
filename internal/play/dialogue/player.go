package dialogue

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/words"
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
		p.tools = append(p.tools, Tool{Name: s.Name, Description: s.Description, Schema: schemaOf(s)})
		p.params[s.Name] = s.Params.Names()
	}
	return p, p.turn(nil, events)
}

// Opening returns what a chat about the episode is begun with. Call it before the first step.
// With withSkills, which is the Case's Skills, it offers the files of each of the provider's skills that works with the task's tools.
// The files use the real names, so they are left out when a vocabulary has replaced those.
func (p *Player) Opening(provider scenario.Provider, withSkills bool) Opening {
	e := p.Episode
	opening := Opening{Episode: true, Memory: e.Memory()}
	if !withSkills || e.Vocabulary() != nil {
		return opening
	}
	for _, s := range provider.Skills {
		offered, hasFiles := ProviderSkill(provider.ID, s)
		lacksTool := slices.ContainsFunc(s.Tools, func(name string) bool { return e.Task.Env.Tool(name) == nil })
		if hasFiles && !lacksTool {
			opening.Skills = append(opening.Skills, offered)
		}
	}
	return opening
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

// Take hands the agent's reply to the executor. Several calls for one robot run in order, as steps of their own.
// They stop at a failure, or when the user has something to say; the rest are answered as not run, and cost nothing.
//
// Its error is an *UnreadableError, or one of the executor's. After the executor's, the last Transition has only its action.
func (p *Player) Take(reply Reply) (Exchange, error) {
	batches := p.batchesOf(reply)
	for _, b := range batches {
		if err := checkReadable(b.step); err != nil {
			return Exchange{}, err
		}
	}
	var exchange Exchange
	var results, unasked []Result
	var events []episode.Event
	stopped := ""
	for _, b := range batches {
		if stopped == "" && b.resumes && !p.Episode.Holding() {
			stopped = "no skill is on hold"
		}
		if stopped != "" {
			for _, c := range b.calls {
				results = append(results, Result{Call: c, NotRun: true, Message: stopped})
			}
			continue
		}
		t, err := p.Episode.Do(b.step)
		exchange.Transitions = append(exchange.Transitions, t)
		if err != nil {
			return exchange, err
		}
		// A resume has a result for each skill that was held, however many calls asked for it.
		own := Results(t)
		for len(own) < len(b.calls) {
			own = append(own, Result{Call: b.calls[len(own)], OK: true})
		}
		results = append(results, own[:len(b.calls)]...)
		unasked = append(unasked, own[len(b.calls):]...)
		events = append(events, t.Events()...)
		stopped = p.reasonToStop(t)
	}
	exchange.Next = p.turn(append(results, unasked...), events)
	return exchange, nil
}

// reasonToStop says why the rest of a reply must not run after this step, or returns "".
func (p *Player) reasonToStop(t episode.Transition) string {
	if p.Episode.Over() {
		return "the task is over"
	}
	for _, event := range t.Events() {
		if event.Kind == episode.Report {
			return "the work was done before it"
		}
		if event.Instruction != "" || p.Episode.Stage().IsText() {
			return "the user has spoken"
		}
	}
	if !t.OK() {
		return "an earlier call failed"
	}
	return ""
}

// ScriptLine returns the line of a script that repeats a step.
func (p *Player) ScriptLine(t episode.Transition) string {
	if verdict := t.VerdictLine(); verdict != "" {
		return verdict + "\n" + t.Line()
	}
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
	for _, c := range e.Held() {
		t.Held = append(t.Held, agentCall(c))
	}
	if t.Holding {
		t.Tools = append(slices.Clip(t.Tools), Tool{Name: ResumeTool, Description: "Go on with the skills that are on hold."})
	}
	return t
}

// batch is a part of a reply that the executor takes as one step.
type batch struct {
	step    scenario.Step
	calls   []Call // as the agent made them
	resumes bool
}

// batchesOf cuts a reply into steps. A new one starts wherever a robot gets a second call, so no call overtakes an earlier one.
func (p *Player) batchesOf(reply Reply) []batch {
	if len(reply.Calls) == 0 {
		return []batch{{step: scenario.Step{Say: reply.Say}}}
	}
	var batches []batch
	var busy []string
	for _, c := range reply.Calls {
		made := p.callOf(c)
		robot := p.Episode.RobotOf(made)
		resumes := c.Tool == ResumeTool && p.Episode.Holding()
		if len(batches) == 0 || batches[len(batches)-1].resumes != resumes || !resumes && slices.Contains(busy, robot) {
			batches = append(batches, batch{resumes: resumes})
			busy = busy[:0]
		}
		busy = append(busy, robot)
		last := &batches[len(batches)-1]
		last.calls = append(last.calls, c)
		if !resumes {
			last.step.Calls = append(last.step.Calls, made)
		}
	}
	return batches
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
			r.Pictures = picturesIn(data)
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
