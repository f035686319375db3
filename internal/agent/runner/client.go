package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/play/dialogue"
)

// embedChunk is the most bytes sent to an embeddings endpoint at once: about 256 tokens, which the smallest models read.
const embedChunk = 800

// Client is one model behind an OpenAI-compatible endpoint. It serves as a judge and as an embedder too.
type Client struct {
	server   *server
	spec     Spec
	keyUnset string // the variable that should hold a key, and is empty

	mu      sync.Mutex
	dialect dialect // as far as the server has shown it
	// thinksUnopened says that the model's thoughts have no opening mark, so a reply that is cut off before their end is all thoughts.
	thinksUnopened atomic.Bool
}

// NewClient returns the client for the backend or endpoint of s.
func NewClient(s Spec, cfg config.Config) (*Client, error) {
	b, err := backendOf(s, cfg)
	if err != nil {
		return nil, err
	}
	s.Model = cmp.Or(s.Model, b.Model)
	if err := errors.Join(checkKeyVariable(b.KeyEnv), s.checkModel()); err != nil {
		return nil, err
	}
	base, err := url.Parse(b.Endpoint)
	if err != nil {
		return nil, errors.New("the endpoint is not a URL")
	}
	if b.KeyEnv == "" && base.Scheme == "https" && base.Host == "api.openai.com" {
		b.KeyEnv = "OPENAI_API_KEY"
	}
	base.Path = strings.TrimRight(base.Path, "/")
	if s.API == "" && strings.HasSuffix(base.Path, "/responses") {
		s.API = APIResponses
	}
	for _, route := range []string{"/chat/completions", "/responses", "/embeddings"} {
		base.Path = strings.TrimSuffix(base.Path, route)
	}
	base.Path = cmp.Or(base.Path, "/v1")

	c := &Client{spec: s, dialect: dialect{responses: s.API == APIResponses, noTemperature: s.NoTemperature}}
	c.server = &server{base: base, headers: c.headers(b), secrets: newSecrets(keysOf(b)), timeout: b.Timeout, retries: b.MaxRetry}
	if s.MaxRetry != nil {
		c.server.retries = *s.MaxRetry
	}
	return c, nil
}

func (s Spec) checkModel() error {
	switch {
	case s.Model == "":
		return errors.New("name the model with --model, `model` in the suite, or the backend's default_model")
	case !(s.Temperature >= 0 && s.Temperature <= 2):
		return fmt.Errorf("the temperature must be from 0 to 2, not %v", s.Temperature)
	case s.API != "" && s.API != APIChat && s.API != APIResponses:
		return errors.New(suggest.Unknown("API", s.API, []string{APIChat, APIResponses}))
	}
	for _, key := range []string{"model", "messages", "input", "tools", "stream", "api_key"} {
		if _, given := s.ExtraBody[key]; given {
			return fmt.Errorf("the extra body may not hold %q", key)
		}
	}
	return nil
}

func backendOf(s Spec, cfg config.Config) (config.Backend, error) {
	switch {
	case s.Backend != "" && (s.Endpoint != "" || s.KeyEnv != ""):
		return config.Backend{}, errors.New("a backend has its own endpoint and key: give either a backend, or an endpoint")
	case s.Backend != "":
		return cfg.Backend(s.Backend)
	case s.Endpoint == "":
		return config.Backend{}, errors.New("name the server with --backend or --endpoint")
	}
	return config.Backend{Endpoint: s.Endpoint, KeyEnv: s.KeyEnv, MaxRetry: config.RetryForAMinute}, nil
}

// headers returns a backend's headers with its keys filled in, and notes a variable that is not set.
func (c *Client) headers(b config.Backend) map[string]string {
	lookUp := func(variable string) string {
		value := strings.TrimSpace(os.Getenv(variable))
		if value == "" && variable != "" && checkKeyVariable(variable) == nil {
			c.keyUnset = variable
		}
		return value
	}
	headers := map[string]string{}
	if key := lookUp(b.KeyEnv); key != "" {
		headers["Authorization"] = "Bearer " + key
	}
	for name, value := range b.Headers {
		headers[http.CanonicalHeaderKey(name)] = os.Expand(value, lookUp)
	}
	return headers
}

// Probe asks for a few tokens, which shows that the address, the key and the model are all right.
func (c *Client) Probe(ctx context.Context) error {
	_, err := c.complete(ctx, query{messages: []dialogue.Message{{Role: dialogue.RoleUser, Content: "Say OK."}}, maxTokens: 16}, new(Usage))
	if errors.As(err, new(*Failure)) { // the model was reached
		return nil
	}
	return err
}

// Ask returns the model's answer to one question. The model is not the agent under test, so none of its errors is a failure of the agent's.
func (c *Client) Ask(ctx context.Context, system, question string) (string, error) {
	got, err := c.complete(ctx, query{messages: []dialogue.Message{
		{Role: dialogue.RoleSystem, Content: system},
		{Role: dialogue.RoleUser, Content: question},
	}}, new(Usage))
	if errors.As(err, new(*Failure)) {
		return "", c.fault(err)
	}
	return got.message.Content, err
}

// post sends a request until the server answers it, or has a complaint that will not pass.
func (c *Client) post(ctx context.Context, route string, fields map[string]any, usage *Usage) ([]byte, complaint, error) {
	body, err := json.Marshal(fields)
	if err != nil {
		return nil, complaint{}, err
	}
	passing := func(r response) bool { return c.server.complaint(r).passing() }
	resp, err := c.server.send(ctx, request{http.MethodPost, route, body, passing, usage})
	if blame.IsUnreachable(err) {
		return nil, complaint{}, c.fault(err)
	}
	if err != nil {
		return nil, complaint{}, err
	}
	return resp.body, c.server.complaint(resp), nil
}

// fault puts an error down to the server.
func (c *Client) fault(cause any) error {
	hint := ""
	if c.keyUnset != "" {
		hint = " (" + c.keyUnset + " is not set)"
	}
	return unreachable("model %s at %s: %v%s", c.spec.Model, c.server.base.Host, cause, hint)
}

// Name is the model's name.
func (c *Client) Name() string { return c.spec.Model }

// Fits reports whether text is short enough to embed whole.
func (*Client) Fits(_ context.Context, text string) (bool, error) {
	return len(text) <= embedChunk, nil
}

// Embed returns the endpoint's embedding of text.
func (c *Client) Embed(ctx context.Context, text string) ([]float32, error) {
	if strings.TrimSpace(text) == "" { // endpoints refuse it
		return nil, nil
	}
	body, refused, err := c.post(ctx, "embeddings", map[string]any{"model": c.spec.Model, "input": []string{text}}, new(Usage))
	if err != nil {
		return nil, err
	}
	if refused.status != 0 {
		return nil, c.fault(refused)
	}
	var reply struct {
		Data []struct{ Embedding []float32 }
	}
	if json.Unmarshal(body, &reply) != nil || len(reply.Data) == 0 || len(reply.Data[0].Embedding) == 0 {
		return nil, c.fault("the reply has no embedding")
	}
	return reply.Data[0].Embedding, nil
}
