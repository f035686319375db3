package runner

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
)

// Failure is a way in which a model fails before the executor sees its reply.
type Failure struct {
	Cause   string
	Message string
}

func (f *Failure) Error() string { return f.Message }

// The causes of a Failure.
const (
	ContextFull   = "context_full"
	MalformedCall = "malformed_call"
	CallAsText    = "call_as_text"
	OutOfTokens   = "out_of_tokens"
	ContentFilter = "content_filter"
)

// complaint is what a server says when it gives no answer.
type complaint struct {
	status int    // 0 if it has none to make
	words  string // for the user
	all    string // the whole error in lower case, with its code and parameter
}

func (c complaint) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%d %s: %.400s", c.status, http.StatusText(c.status), c.words), ": ")
}

// complaint reads a response for an error. Gateways also send one with the status 200, when the server behind them fails.
func (s *server) complaint(r response) complaint {
	var body struct {
		Error, Message, Detail json.RawMessage
		Choices                []struct{ Error json.RawMessage }
	}
	data := strings.TrimSpace(string(r.body))
	var list []json.RawMessage
	if r.status != http.StatusOK && json.Unmarshal(r.body, &list) == nil && len(list) > 0 {
		data = string(list[0])
	}
	_ = json.Unmarshal([]byte(data), &body) // whatever cannot be read is shown as it is
	if len(body.Choices) > 0 && body.Error == nil {
		body.Error = body.Choices[0].Error
	}
	var inner struct {
		Message string
		Code    json.RawMessage
	}
	_ = json.Unmarshal(body.Error, &inner)
	words := cmp.Or(inner.Message, stringIn(body.Error))
	c := complaint{status: r.status}
	if r.status == http.StatusOK {
		if words == "" {
			return complaint{}
		}
		data = string(body.Error)
		c.status, _ = strconv.Atoi(strings.Trim(string(inner.Code), `"`))
		if c.status < 400 || c.status > 599 {
			c.status = http.StatusBadGateway
		}
	}
	words = cmp.Or(words, stringIn(body.Message), stringIn(body.Detail), data)
	c.words = s.secrets.hideAll(strings.Join(strings.Fields(words), " "))
	c.all = strings.ToLower(fmt.Sprintf("%.4000s %.4000s", words, data))
	return c
}

// stringIn returns a JSON value if it is a string, and otherwise "".
func stringIn(value json.RawMessage) string {
	var text string
	_ = json.Unmarshal(value, &text)
	return text
}

// modelFailures are the words in which servers say that the model has failed, and not they.
var modelFailures = []struct{ cause, says, pattern string }{
	{ContextFull, "the conversation no longer fits the model's context",
		`context[ _-]?(length|size|window|limit)|maximum context|exceeds? (the )?(available )?context|context (is )?(full|overflow)|` +
			`(prompt|input|conversation|messages?) (is |are |was )?too long|too many (input )?tokens|input token count|` +
			`maximum (model|prompt|sequence) length|max_model_len|reduce the length|exceeded model token limit|` +
			`tokens \+ .max_new_tokens|too large for model|range of input length`},
	{MalformedCall, "the model wrote a tool call that the server could not read",
		`(pars|decod)\w* (the |a )?(tool|function)[ _-]?call|tool[ _-]?call pars\w* (fail|error)|tool_use_failed|failed to call a function|` +
			`tool call validation failed|malformed[ _](tool|function)[ _]call|failed to parse input at pos|xml syntax error|` +
			`model (produced|generated) (invalid|an invalid|a malformed|output that)|invalid tool call arguments|output_parse_failed`},
	{OutOfTokens, outOfTokens, `output limit was reached`},
	{ContentFilter, filtered, `content_filter|content management policy|content_policy_violation|data_inspection_failed`},
}

const (
	outOfTokens = "the model ran out of tokens before it answered: raise max_tokens, or the server's limit"
	filtered    = "the server's content filter stopped the reply (content_filter)"
)

// failure returns the model's failure that the complaint is about, or nil if it is about the server or the request.
func (c complaint) failure() *Failure {
	if !c.refusesRequest() && c.status != http.StatusRequestEntityTooLarge && c.status != http.StatusInternalServerError && c.status != http.StatusBadGateway {
		return nil
	}
	for _, known := range modelFailures {
		if c.mentions(known.pattern) {
			return &Failure{known.cause, known.says + ": " + c.String()}
		}
	}
	return nil
}

func (c complaint) mentions(pattern string) bool {
	return regexp.MustCompile(pattern).MatchString(c.all)
}

// refusesRequest reports whether the server objects to something in the request's body.
func (c complaint) refusesRequest() bool {
	return c.status == http.StatusBadRequest || c.status == http.StatusUnprocessableEntity
}

// passing reports whether the same request may succeed later.
func (c complaint) passing() bool {
	switch c.status {
	case http.StatusTooManyRequests:
		return !c.mentions(`insufficient_quota`)
	case http.StatusRequestTimeout:
		return true
	case http.StatusNotImplemented:
		return false
	}
	// llama.cpp answers 500 when it was started without what a request needs.
	return c.status >= 500 && c.failure() == nil && !c.mentions(`requires --jinja|input is not supported`)
}
