package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/sashabaranov/go-openai"

	"github.com/scenarios/scenarios/internal/base/config"
)

// embedChunk is the most bytes sent to an embeddings endpoint at once: about 256 tokens, which the smallest models read.
const embedChunk = 800

// Client is one model behind an OpenAI-compatible endpoint. It serves as a judge and as an embedder too.
type Client struct {
	api       *openai.Client
	server    server
	spec      Spec
	keyUnset  string // the variable that should hold a key, and is empty
	shownHost string
}

// NewClient returns the client for the backend or endpoint of s.
func NewClient(s Spec, cfg config.Config) (*Client, error) {
	b, err := backendOf(s, cfg)
	if err != nil {
		return nil, err
	}
	if s.Model == "" {
		s.Model = b.Model
	}
	switch {
	case s.Model == "":
		return nil, errors.New("name the model with --model, `model` in the suite, or the backend's default_model")
	case !(s.Temperature >= 0 && s.Temperature <= 2):
		return nil, fmt.Errorf("the temperature must be from 0 to 2, not %v", s.Temperature)
	}
	base, err := url.Parse(b.Endpoint)
	if err != nil {
		return nil, err
	}
	if b.KeyEnv == "" && base.Scheme == "https" && base.Host == "api.openai.com" {
		b.KeyEnv = "OPENAI_API_KEY"
	}
	c := &Client{spec: s, shownHost: base.Host, server: server{headers: map[string]string{}, timeout: b.Timeout, retries: b.MaxRetry}}
	secret := func(variable string) string {
		value := strings.TrimSpace(os.Getenv(variable))
		if value == "" && variable != "" {
			c.keyUnset = variable
		}
		c.server.secrets = append(c.server.secrets, value)
		return value
	}
	for name, value := range b.Headers {
		c.server.headers[name] = os.Expand(value, secret)
		if secretName(name) {
			c.server.secrets = append(c.server.secrets, strings.TrimPrefix(value, "Bearer "))
		}
	}
	settings := openai.DefaultConfig(secret(b.KeyEnv))
	base.Path = strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(base.Path, "/"), "/chat/completions"), "/embeddings")
	if base.Path == "" {
		base.Path = "/v1"
	}
	query := base.RawQuery
	base.RawQuery = ""
	settings.BaseURL, settings.HTTPClient = base.String(), transport{c, query}
	c.api = openai.NewClientWithConfig(settings)
	return c, nil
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
	return config.Backend{Endpoint: s.Endpoint, KeyEnv: s.KeyEnv, MaxRetry: 2}, nil
}

// transport writes the temperature into each chat request, since the library leaves out a zero.
type transport struct {
	client *Client
	query  string
}

func (t transport) Do(req *http.Request) (*http.Response, error) {
	var fields map[string]json.RawMessage
	if err := json.NewDecoder(req.Body).Decode(&fields); err != nil {
		return nil, err
	}
	if fields["messages"] != nil {
		fields["temperature"] = strconv.AppendFloat(nil, t.client.spec.Temperature, 'f', -1, 64)
	}
	body, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	req.URL.RawQuery = t.query
	resp, err := t.client.server.send(req, body)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err // the URL may hold a key
	}
	return resp, err
}

// Probe asks for a few tokens, which shows that the address, the key and the model are all right.
func (c *Client) Probe(ctx context.Context) error {
	_, err := c.complete(ctx, openai.ChatCompletionRequest{
		Messages:            []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleUser, Content: "Say OK."}},
		MaxCompletionTokens: 16,
	})
	return err
}

// Ask returns the model's answer to one question.
func (c *Client) Ask(ctx context.Context, system, question string) (string, error) {
	m, err := c.complete(ctx, openai.ChatCompletionRequest{Messages: []openai.ChatCompletionMessage{
		{Role: openai.ChatMessageRoleSystem, Content: system},
		{Role: openai.ChatMessageRoleUser, Content: question},
	}})
	return m.Content, err
}

// completion is a model's message.
type completion struct {
	openai.ChatCompletionMessage
	cutOff bool // by the limit on tokens
}

func (c *Client) complete(ctx context.Context, req openai.ChatCompletionRequest) (m completion, err error) {
	req.Model = c.spec.Model
	if req.MaxCompletionTokens == 0 {
		req.MaxCompletionTokens = c.spec.MaxTokens
	}
	resp, err := c.api.CreateChatCompletion(ctx, req)
	if err == nil && len(resp.Choices) == 0 {
		err = errors.New("the reply has no choices")
	}
	if err != nil {
		return m, c.failure(ctx, err)
	}
	m = completion{resp.Choices[0].Message, resp.Choices[0].FinishReason == openai.FinishReasonLength}
	if m.Content == "" {
		m.Content = m.Refusal
	}
	// Some servers leave a reasoning model's thoughts in its answer.
	if _, answer, ok := strings.Cut(m.Content, "</think>"); ok && strings.HasPrefix(strings.TrimSpace(m.Content), "<think>") {
		m.Content = answer
	}
	return m, nil
}

func (c *Client) failure(ctx context.Context, err error) error {
	if refused, ok := errors.AsType[*openai.APIError](err); ok {
		err = fmt.Errorf("%s: %s", refused.HTTPStatus, refused.Message)
	}
	if refused, ok := errors.AsType[*openai.RequestError](err); ok {
		err = fmt.Errorf("%s: %.200s", refused.HTTPStatus, strings.TrimSpace(string(refused.Body)))
	}
	if c.keyUnset != "" {
		err = fmt.Errorf("%w (%s is not set)", err, c.keyUnset)
	}
	return whoseFault(ctx, fmt.Errorf("model %s at %s: %w", c.spec.Model, c.shownHost, err))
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
	resp, err := c.api.CreateEmbeddings(ctx, openai.EmbeddingRequestStrings{Input: []string{text}, Model: openai.EmbeddingModel(c.spec.Model)})
	if err == nil && (len(resp.Data) == 0 || len(resp.Data[0].Embedding) == 0) {
		err = errors.New("the reply has no embedding")
	}
	if err != nil {
		return nil, c.failure(ctx, err)
	}
	return resp.Data[0].Embedding, nil
}
