package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	// maxReply is the most that an agent may send in one turn, in bytes.
	maxReply = 8 << 20

	// patience is how long a request is tried again, unless a number of retries is set.
	patience       = time.Minute
	firstBackoff   = 250 * time.Millisecond
	longestBackoff = 15 * time.Second
	// longestRetryAfter is the longest wait that a server may ask for. Past it the request fails at once.
	longestRetryAfter = 2 * time.Minute
	// A server that has never answered, or that has outlasted our patience for several requests in a row, gets only a few retries.
	// A wrong address is then found in a second, and a run does not wait a minute for each of its remaining cases.
	fewRetries = 2
	mostLost   = 3
)

var errTooLong = fmt.Errorf("the reply is past the limit of %d MiB", maxReply>>20)

// server sends requests to one address: with its keys, a time limit and retries, and to no other address.
type server struct {
	base    *url.URL
	headers map[string]string
	secrets secrets
	timeout time.Duration // for each try; 0 is none
	retries int           // negative means for as long as patience lasts

	answered atomic.Bool
	lost     atomic.Int32 // requests in a row that were given up
}

// response is a server's answer, with the secrets blanked out: servers quote a wrong key back.
type response struct {
	status int
	body   []byte
}

// request is one message to a server.
type request struct {
	method, route string
	body          []byte
	// passing reports whether a response is trouble that may pass, so that the request is worth another try.
	passing func(response) bool
	usage   *Usage // counts the retries and the time that they take
}

// send returns the last response to the request. Its error is the context's, or is put down to the server.
func (s *server) send(ctx context.Context, r request) (response, error) {
	address := s.base.JoinPath(r.route).String()
	req, err := retryablehttp.NewRequestWithContext(ctx, r.method, address, r.body)
	if err != nil {
		return response{}, s.blame(err)
	}
	if r.body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	for name, value := range s.headers {
		req.Header.Set(name, value)
	}
	t := &tries{server: s, request: r, began: time.Now()}
	client := retryablehttp.Client{
		HTTPClient: &http.Client{
			Transport:     t,
			Timeout:       s.timeout,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		RetryMax:     1 << 20, // again decides
		CheckRetry:   t.again,
		Backoff:      func(time.Duration, time.Duration, int, *http.Response) time.Duration { return t.wait },
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}
	resp, err := client.Do(req)
	if resp != nil {
		_ = resp.Body.Close() // it is in memory
	}
	if t.retried > 0 {
		r.usage.Retries += t.retried
		r.usage.Trouble = t.trouble
		r.usage.WaitSeconds += t.lostTime(ctx).Seconds()
	}
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded) && t.retried > 0:
		return response{}, unreachable("the time ran out while the server was being tried again, after %s", t.trouble)
	case ctx.Err() != nil:
		return response{}, ctx.Err()
	case err != nil:
		return response{}, s.blame(err)
	}
	return t.last, nil
}

// blame puts an error of the connection down to the server. It leaves out the URL, which may hold a key.
func (s *server) blame(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
		if failed.Timeout() && s.timeout > 0 {
			err = fmt.Errorf("no answer in %v, which is the config's timeout for one request", s.timeout)
		}
	}
	return unreachable("%.600s", s.secrets.hideAll(err.Error()))
}

// tries is one request on its way through its retries.
type tries struct {
	server  *server
	request request

	began, lastBegan time.Time
	firstFailed      time.Time
	last             response
	retried          int
	wait             time.Duration // before the next try
	trouble          string        // why it was last tried again
}

// RoundTrip reads the whole body, so that a reply which breaks off is tried again like any lost connection.
func (t *tries) RoundTrip(req *http.Request) (*http.Response, error) {
	t.lastBegan = time.Now()
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	t.server.answered.Store(true)
	data, err := io.ReadAll(io.LimitReader(resp.Body, maxReply+1))
	if len(data) > maxReply {
		err = errTooLong
	}
	if err != nil {
		return nil, err
	}
	t.last = response{resp.StatusCode, []byte(t.server.secrets.hide(string(data)))}
	whole := *resp
	whole.Body = io.NopCloser(bytes.NewReader(nil))
	return &whole, nil
}

// again decides whether to try once more, and how long to wait before that.
func (t *tries) again(ctx context.Context, resp *http.Response, err error) (bool, error) {
	s := t.server
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	if errors.Is(err, errTooLong) || err == nil && !t.request.passing(t.last) {
		s.lost.Store(0)
		return false, nil
	}
	if t.retried == 0 {
		t.firstFailed = time.Now()
	}
	// The waits differ a little, so that parallel cases do not all come back at once.
	t.wait = min(firstBackoff<<min(t.retried, 10), longestBackoff)
	t.wait += rand.N(t.wait / 8)
	if err == nil {
		t.wait = max(t.wait, retryAfter(resp.Header))
		t.trouble = s.complaint(t.last).String()
	} else {
		t.trouble = s.blame(err).Error()
	}
	if !t.worthIt() {
		s.lost.Add(1)
		return false, nil
	}
	t.retried++
	return true, nil
}

func (t *tries) worthIt() bool {
	s := t.server
	switch {
	case t.wait > longestRetryAfter:
		return false
	case s.retries >= 0:
		return t.retried < s.retries
	case !s.answered.Load() || s.lost.Load() >= mostLost:
		return t.retried < fewRetries
	}
	return time.Since(t.firstFailed) < patience
}

// lostTime is the time that went on anything but the last try.
func (t *tries) lostTime(ctx context.Context) time.Duration {
	if ctx.Err() != nil {
		return time.Since(t.began)
	}
	return t.lastBegan.Sub(t.began)
}

// retryAfter returns the wait that a server asks for, in seconds or as a date.
func retryAfter(header http.Header) time.Duration {
	text := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	}
	if date, err := http.ParseTime(text); err == nil {
		return time.Until(date)
	}
	return 0
}
