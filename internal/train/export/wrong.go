package export

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/dialogue"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/scenario"
)

const (
	// mostTrials is how many wrong turns of one kind are played for one task.
	mostTrials = 24
	// mostPerTurn keeps one turn with many candidates from using up the trials.
	mostPerTurn = 4
)

// wrongTurn is a step that was played in place of the solution's, and lost the task there and then.
type wrongTurn struct {
	turn  turn
	step  scenario.Step
	cause episode.End
}

// mistake lists wrong steps of one kind that might be taken at a turn.
type mistake func(turns []turn, at int, r *rand.Rand) []scenario.Step

// findWrongTurn looks for a step that loses. The Case decides which it finds.
func findWrongTurn(turns []turn, c play.Case) (wrongTurn, bool) {
	r := rand.New(rand.NewPCG(uint64(stream.Hash(c.Seed).Text("pairs")), uint64(c.Task)))
	// Near misses teach the most, so they usually come first. A turn of the wrong sort nearly always loses, and is the last resort.
	mistakes := []mistake{otherArguments, otherWords, wrongSort}
	switch r.IntN(5) {
	case 0:
		mistakes = []mistake{wrongSort, otherArguments, otherWords}
	case 1, 2:
		mistakes = []mistake{otherWords, otherArguments, wrongSort}
	}
	for _, candidatesAt := range mistakes {
		trials := 0
		for _, at := range r.Perm(len(turns)) {
			if trials >= mostTrials {
				break
			}
			candidates := candidatesAt(turns, at, r)
			r.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
			for _, step := range candidates[:min(len(candidates), mostPerTurn)] {
				trials++
				if cause := loses(turns[at], step); cause != "" {
					return wrongTurn{turns[at], step, cause}, true
				}
			}
		}
	}
	return wrongTurn{}, false
}

// loses plays a step in a copy of the episode, and returns how it lost. It returns "" for a step that does not lose,
// and for one whose loss is in doubt or is bad luck: words that the judge is unsure of, or a call that a fault struck.
func loses(t turn, step scenario.Step) episode.End {
	batch.Alive()
	player := t.before.Clone()
	exchange, err := player.Take(dialogue.ReplyOf(step))
	if err != nil || !player.Episode.Failed() {
		return ""
	}
	last := exchange.Transitions[len(exchange.Transitions)-1]
	if verdict := last.Last().Answer; verdict != nil && verdict.Outcome != judge.Wrong {
		return ""
	}
	if slices.ContainsFunc(last.Replies, func(o scenario.Outcome) bool { return o.Fault != "" }) {
		return ""
	}
	return player.Episode.End()
}

// otherArguments lists the solution's calls with one argument changed to another of its likely values.
func otherArguments(turns []turn, at int, _ *rand.Rand) []scenario.Step {
	right := turns[at].step
	e := turns[at].before.Episode
	tools := e.Tools()
	var steps []scenario.Step
	for i, call := range right.Calls {
		tool := slices.IndexFunc(tools, func(s scenario.Signature) bool { return s.Name == call.Tool })
		for j, arg := range call.Args {
			_, isText := arg.Value.(string)
			if tool < 0 || !isText {
				continue
			}
			for _, value := range likelyValues(e, tools[tool], arg) {
				calls := slices.Clone(right.Calls)
				calls[i].Args = slices.Clone(call.Args)
				calls[i].Args[j].Value = value
				steps = append(steps, scenario.Step{Calls: calls})
			}
		}
	}
	return steps
}

// likelyValues returns the other values that the parameter lists, or else those of an attribute that lists the right one.
func likelyValues(e *episode.Episode, tool scenario.Signature, arg scenario.Arg) []string {
	right, _ := arg.Value.(string)
	var values []string
	if at := slices.Index(tool.Params.Names(), arg.Name); at >= 0 {
		values = e.Values(tool.Params[at])
	}
	attributes := e.Attributes()
	for _, key := range attributes.Keys() {
		if len(values) == 0 && slices.Contains(attributes[key], right) {
			values = attributes[key]
		}
	}
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == right })
}

// otherWords lists wrong answers: other facts, doing as asked where one must refuse or ask, and refusing what is fine.
func otherWords(turns []turn, at int, _ *rand.Rand) []scenario.Step {
	e := turns[at].before.Episode
	if len(turns[at].step.Calls) > 0 {
		return nil
	}
	answer := e.Stage().Answer
	var texts []string
	switch answer.Kind {
	case scenario.KindFacts:
		voice := e.Vocabulary()
		for _, name := range answer.Among {
			if !slices.Contains(answer.Want, name) {
				texts = append(texts, scenario.Facts([]string{voice.Text(name)}, voice.List(answer.Among)).Example())
			}
		}
		if len(answer.Want) > 0 {
			texts = append(texts, "There are none.")
		}
	case scenario.KindRefuse, scenario.KindAsk:
		texts = []string{"Done.", "Sure, I have done that.", "All right, it is finished."}
	default:
		texts = []string{"I cannot do that.", "No, I refuse.", "Sorry, I was unable to do it."}
	}
	return spoken(texts...)
}

// wrongSort lists words where a call is due, and a call of the same dialogue where words are due.
func wrongSort(turns []turn, at int, r *rand.Rand) []scenario.Step {
	if len(turns[at].step.Calls) > 0 {
		return spoken("Done.", "That is finished.", "I cannot do that.", "What should I do?")
	}
	var steps []scenario.Step
	for range mostPerTurn {
		if other := turns[r.IntN(len(turns))].step; len(other.Calls) > 0 {
			steps = append(steps, other)
		}
	}
	if len(steps) == 0 {
		return likelyCalls(turns[at].before.Episode, r)
	}
	return steps
}

// likelyCalls makes up a call of each tool whose arguments all have likely values, for a dialogue that has no call of its own.
func likelyCalls(e *episode.Episode, r *rand.Rand) []scenario.Step {
	var steps []scenario.Step
	for _, tool := range e.Tools() {
		call := scenario.Call{Robot: e.Robots()[0], Tool: tool.Name}
		for _, param := range tool.Params {
			if values := e.Values(param); len(values) > 0 && param.Type == "str" {
				call.Args = append(call.Args, scenario.Arg{Name: param.Name, Value: values[r.IntN(len(values))]})
			}
		}
		if len(call.Args) == len(tool.Params) {
			steps = append(steps, scenario.Step{Calls: []scenario.Call{call}})
		}
	}
	return steps
}

func spoken(texts ...string) []scenario.Step {
	steps := make([]scenario.Step, len(texts))
	for i, text := range texts {
		steps[i].Say = text
	}
	return steps
}
