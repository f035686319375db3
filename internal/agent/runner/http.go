package runner

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

const (
	// maxReply is the most that an agent may send in one turn, in bytes.
	maxReply = 8 << 20
	// shortestSecret keeps placeholders such as "none" from being blanked out of every answer.
	shortestSecret = 8
	firstBackoff   = 250 * time.Millisecond
	longestBackoff = 30 * time.Second
)

// server sends requests to one address: with its keys, a time limit and retries, and to no other address.
type server struct {
	headers map[string]string
	secrets []string
	timeout time.Duration // for each try; 0 is none
	retries int
}

// send returns a response whose body is already read, with the secrets blanked out: servers quote a wrong key back.
func (s server) send(req *http.Request, body []byte) (*http.Response, error) {
	for try, wait := 0, firstBackoff; ; try, wait = try+1, min(2*wait, longestBackoff) {
		resp, err := s.sendOnce(req, body)
		if try == s.retries || err == nil && resp.StatusCode != http.StatusTooManyRequests && resp.StatusCode < 500 {
			return resp, err
		}
		pause := wait
		if err == nil {
			asked, _ := time.ParseDuration(resp.Header.Get("Retry-After") + "s")
			pause = min(max(wait, asked), longestBackoff)
		}
		select {
		case <-req.Context().Done():
			return nil, req.Context().Err()
		case <-time.After(pause):
		}
	}
}

func (s server) sendOnce(req *http.Request, body []byte) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Body, req.ContentLength, req.GetBody = http.NoBody, int64(len(body)), nil
	if len(body) > 0 {
		req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
		req.Body, _ = req.GetBody()
		req.Header.Set("Content-Type", "application/json")
	}
	for name, value := range s.headers {
		req.Header.Set(name, value)
	}
	client := http.Client{Timeout: s.timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(io.LimitReader(resp.Body, maxReply+1))
	if len(data) > maxReply {
		err = fmt.Errorf("the reply is past the limit of %d MiB", maxReply>>20)
	}
	if err != nil {
		return nil, err
	}
	resp.Body = io.NopCloser(strings.NewReader(redact(string(data), s.secrets)))
	return resp, nil
}

func redact(text string, secrets []string) string {
	for _, secret := range secrets {
		if len(secret) >= shortestSecret {
			text = strings.ReplaceAll(text, secret, "[redacted]")
		}
	}
	return text
}

// secretName reports whether a header or an environment variable is named like a credential.
func secretName(name string) bool {
	name = strings.ToUpper(name)
	for _, end := range []string{"KEY", "TOKEN", "SECRET", "PASSWORD", "AUTHORIZATION"} {
		if strings.HasSuffix(name, end) {
			return true
		}
	}
	return false
}

// whoseFault returns the context's error if it ended the request, and otherwise marks err as the infrastructure's.
func whoseFault(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return unreachable("%.600s", err.Error())
}
