package harness

import (
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// Client calls a server over HTTP. Like a browser with no JavaScript, it keeps cookies and follows redirects.
type Client struct {
	// URL is the site's, with no slash at the end.
	URL    string
	t      testing.TB
	http   *http.Client
	header http.Header
}

// NewClient returns a visitor who has not signed in.
func NewClient(t testing.TB, siteURL string) Client {
	jar, _ := cookiejar.New(nil) // It never fails.
	transport := &http.Transport{DisableKeepAlives: true}
	return Client{URL: siteURL, t: t, http: &http.Client{Jar: jar, Transport: transport, Timeout: Patience}, header: http.Header{}}
}

// Visitor returns a new client for the same site, with no token and no cookies.
func (c Client) Visitor() Client { return NewClient(c.t, c.URL) }

// For returns a client that reports to a subtest.
func (c Client) For(t testing.TB) Client {
	c.t = t
	return c
}

// With returns a client that sends a header.
func (c Client) With(name, value string) Client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

// Bearing returns a client that sends an API token.
func (c Client) Bearing(token string) Client { return c.With("Authorization", "Bearer "+token) }

// Waiting returns a client whose calls are held until their outcome is known.
func (c Client) Waiting() Client { return c.With("Prefer", "wait=30") }

// Get asks for a page or an API resource.
func (c Client) Get(path string) Response { return c.Do(http.MethodGet, path, "", "") }

// Post sends JSON, formatted as by fmt.Sprintf.
func (c Client) Post(path, body string, args ...any) Response {
	return c.Do(http.MethodPost, path, "application/json", fmt.Sprintf(body, args...))
}

// Put sends JSON, formatted as by fmt.Sprintf.
func (c Client) Put(path, body string, args ...any) Response {
	return c.Do(http.MethodPut, path, "application/json", fmt.Sprintf(body, args...))
}

// Submit sends a plain form.
func (c Client) Submit(path string, form url.Values) Response {
	return c.Do(http.MethodPost, path, "application/x-www-form-urlencoded", form.Encode())
}

// Do sends any request. It may be called from any goroutine: a failure is an answer with status 0.
func (c Client) Do(method, path, contentType, body string) Response {
	answer, err := c.Open(method, path, contentType, body)
	if err != nil {
		return Response{t: c.t, Body: err.Error()}
	}
	defer answer.Body.Close()
	content, err := io.ReadAll(answer.Body)
	if err != nil {
		return Response{t: c.t, Body: err.Error()}
	}
	return Response{t: c.t, Status: answer.StatusCode, Header: answer.Header, Path: answer.Request.URL.Path, Body: string(content)}
}

// Open sends a request, and leaves its answer to be read as a stream.
func (c Client) Open(method, path, contentType, body string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = c.header.Clone()
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	return c.http.Do(request)
}

// Eventually waits until a resource's field has a value, for effects that no call can wait for.
func (c Client) Eventually(path, field, want string) {
	c.t.Helper()
	require.EventuallyWithT(c.t, func(t *assert.CollectT) {
		answer := c.Get(path)
		assert.Equal(t, want, answer.Field(field), "%s in %s", field, answer.Body)
	}, Patience, 20*time.Millisecond)
}

// AtOnce makes n calls at the same moment, and returns their answers in order.
func AtOnce(n int, call func(i int) Response) []Response {
	answers := make([]Response, n)
	var calls sync.WaitGroup
	for i := range n {
		calls.Go(func() { answers[i] = call(i) })
	}
	calls.Wait()
	return answers
}

// Response is an answer to check.
type Response struct {
	Status int
	Header http.Header
	// Path is where any redirects led.
	Path string
	Body string
	t    testing.TB
}

// Is checks the status.
func (r Response) Is(status int) Response {
	r.t.Helper()
	require.Equal(r.t, status, r.Status, r.Body)
	return r
}

// Succeeds checks that the status is any 2xx.
func (r Response) Succeeds() Response {
	r.t.Helper()
	require.Equal(r.t, 2, r.Status/100, "%d %s", r.Status, r.Body)
	return r
}

// Says checks that the body contains some words.
func (r Response) Says(words string) Response {
	r.t.Helper()
	require.Contains(r.t, r.Body, words)
	return r
}

// Has checks a field of a JSON body.
func (r Response) Has(path, want string) Response {
	r.t.Helper()
	require.Equal(r.t, want, r.Field(path), "%s in %s", path, r.Body)
	return r
}

// Field reads a field of a JSON body by a path like "lineItems.0.name", or "lineItems.#" for a
// count. It is empty if there is none.
func (r Response) Field(path string) string { return gjson.Get(r.Body, path).String() }
