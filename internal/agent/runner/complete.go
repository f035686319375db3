package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/scenarios/scenarios/internal/play/dialogue"
)

// query is what a model is asked, in whichever API.
type query struct {
	messages  []dialogue.Message
	tools     []dialogue.ChatTool
	wordsOnly bool
	maxTokens int // 0 is the runner's own limit
}

// completion is a model's answer, in whichever API.
type completion struct {
	message       dialogue.Message // its Content is without the model's thoughts
	finish        string           // the chat API's finish_reason
	input, output int              // tokens
	thought       bool             // the model thought before it answered
}

func (c completion) cutOff() bool {
	return c.finish == "length" || c.finish == "model_length" || c.finish == "max_tokens"
}

// dialect is how requests must be written for one server.
type dialect struct {
	responses        bool // the Responses API, in place of chat completions
	noTemperature    bool
	completionTokens bool // the limit is named max_completion_tokens
	noSealedThoughts bool // the model has no encrypted reasoning to include
}

// mended returns the dialect that a server's complaint about a request asks for. It is d itself if the complaint asks for none.
func (d dialect) mended(c complaint, sent map[string]any, api string) dialect {
	refused := func(key string) bool {
		_, wasSent := sent[key]
		return wasSent && c.refusesRequest()
	}
	switch {
	case api == "" && !d.responses && (c.refusesRequest() || c.status == http.StatusNotFound) && c.mentions(`v1/responses|responses (api|endpoint)`):
		d.responses = true
	case refused("max_tokens") && c.mentions(`max_completion_tokens`):
		d.completionTokens = true
	case refused("temperature") && strings.Contains(strings.ToLower(c.words), "temperature"), refused("temperature") && c.mentions(`"param": ?"temperature"`):
		d.noTemperature = true
	case refused("include") && c.mentions(`encrypted.content|"param": ?"include`):
		d.noSealedThoughts = true
	}
	return d
}

// complete asks the model. When the server refuses the form of the request and says what it wants, it asks again in that form.
// Its error is the context's, a *Failure of the model's, or put down to the server.
func (c *Client) complete(ctx context.Context, q query, usage *Usage) (completion, error) {
	for {
		d := c.currentDialect()
		route, fields := c.requestOf(q, d)
		body, refused, err := c.post(ctx, route, fields, usage)
		if err != nil {
			return completion{}, err
		}
		if refused.status == 0 {
			return c.read(body, d, usage)
		}
		if failure := refused.failure(); failure != nil {
			return completion{}, failure
		}
		// Each change goes one way, so this ends.
		if d.mended(refused, fields, c.spec.API) == d {
			return completion{}, c.fault(refused)
		}
		c.mu.Lock()
		c.dialect = c.dialect.with(d.mended(refused, fields, c.spec.API))
		c.mu.Unlock()
	}
}

// with returns the changes of both dialects, since parallel cases each learn their own.
func (d dialect) with(other dialect) dialect {
	return dialect{
		responses:        d.responses || other.responses,
		noTemperature:    d.noTemperature || other.noTemperature,
		completionTokens: d.completionTokens || other.completionTokens,
		noSealedThoughts: d.noSealedThoughts || other.noSealedThoughts,
	}
}

func (c *Client) currentDialect() dialect {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.dialect
}

// requestOf returns the route and the body of a request.
func (c *Client) requestOf(q query, d dialect) (route string, fields map[string]any) {
	fields = map[string]any{"model": c.spec.Model}
	limitKey := "max_tokens"
	if d.responses {
		route = "responses"
		limitKey = "max_output_tokens"
		addResponsesFields(fields, q, d)
	} else {
		route = "chat/completions"
		fields["messages"] = q.messages
		if len(q.tools) > 0 {
			fields["tools"] = q.tools
		}
		if d.completionTokens {
			limitKey = "max_completion_tokens"
		}
	}
	if limit := cmp.Or(q.maxTokens, c.spec.MaxTokens); limit > 0 {
		fields[limitKey] = limit
	}
	if !d.noTemperature {
		fields["temperature"] = c.spec.Temperature
	}
	for key, value := range c.spec.ExtraBody {
		fields[key] = value
		// Servers refuse settings for tools in a request that has none, such as the probe.
		if value == nil || len(q.tools) == 0 && (key == "tool_choice" || key == "parallel_tool_calls") {
			delete(fields, key)
		}
	}
	if q.wordsOnly && len(q.tools) > 0 {
		fields["tool_choice"] = "none"
	}
	return route, fields
}

// read returns the completion in a server's answer, and counts its tokens.
func (c *Client) read(body []byte, d dialect, usage *Usage) (completion, error) {
	readBody := readChat
	if d.responses {
		readBody = readResponses
	}
	got, err := readBody(body)
	if err != nil {
		return got, c.fault(fmt.Sprintf("%v: %.200s", err, strings.Join(strings.Fields(string(body)), " ")))
	}
	usage.InputTokens += got.input
	usage.OutputTokens += got.output

	m := &got.message
	answer, unopened := withoutThoughts(m.Content, got.cutOff())
	if unopened {
		c.thinksUnopened.Store(true)
	} else if got.cutOff() && answer == m.Content && c.thinksUnopened.Load() {
		answer = ""
	}
	got.thought = got.thought || answer != m.Content
	m.Content = answer
	empty := strings.TrimSpace(answer) == "" && len(m.ToolCalls) == 0
	switch {
	case strings.Contains(got.finish, "malformed"):
		return got, &Failure{MalformedCall, "the model wrote a tool call that the server could not read: " + got.finish}
	case strings.Contains(got.finish, "content_filter"), got.finish == "safety", got.finish == "sensitive":
		return got, &Failure{ContentFilter, filtered}
	case got.finish == "error", got.finish == "abort", got.finish == "insufficient_system_resource":
		return got, c.fault("the server broke off the reply, with the reason " + got.finish)
	case empty && got.cutOff():
		return got, &Failure{OutOfTokens, outOfTokens}
	}
	return got, nil
}

// readChat reads an answer of the chat completions API.
func readChat(body []byte) (completion, error) {
	var reply struct {
		Choices []struct {
			Message json.RawMessage
			Finish  string `json:"finish_reason"`
		}
		Usage json.RawMessage
	}
	if json.Unmarshal(body, &reply) != nil {
		return completion{}, errors.New("the reply is not a chat completion")
	}
	if len(reply.Choices) == 0 {
		return completion{}, errors.New("the reply has no choices")
	}
	choice := reply.Choices[0]
	got := completion{finish: strings.ToLower(choice.Finish)}
	got.input, got.output = tokensIn(reply.Usage)
	if choice.Message == nil || string(choice.Message) == "null" {
		if got.finish == "" || got.finish == "stop" {
			return got, errors.New("the reply has no message")
		}
		return got, nil
	}
	if err := json.Unmarshal(choice.Message, &got.message); err != nil {
		return got, fmt.Errorf("the reply's message cannot be read (%w)", err)
	}
	var other struct {
		Refusal, Reasoning string
		ReasoningContent   string `json:"reasoning_content"`
	}
	_ = json.Unmarshal(choice.Message, &other) // most servers send none
	got.message.Content = cmp.Or(got.message.Content, other.Refusal)
	got.thought = other.Reasoning != "" || other.ReasoningContent != ""
	return got, nil
}

// tokensIn reads a count of tokens under either API's names. A count that cannot be read costs no answer.
func tokensIn(usage json.RawMessage) (input, output int) {
	var counts struct {
		Prompt     float64 `json:"prompt_tokens"`
		Completion float64 `json:"completion_tokens"`
		Input      float64 `json:"input_tokens"`
		Output     float64 `json:"output_tokens"`
	}
	_ = json.Unmarshal(usage, &counts)
	return int(cmp.Or(counts.Prompt, counts.Input)), int(cmp.Or(counts.Completion, counts.Output))
}
