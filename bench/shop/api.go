// Package shop drives a running ftgo over HTTP, as the benchmarks' clients.
package shop

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// API calls a server with a token.
type API struct {
	url, token string
	http       *http.Client
}

// NewAPI returns a client that keeps so many connections open.
func NewAPI(site, token string, connections int) API {
	return API{url: strings.TrimSuffix(site, "/") + "/api", token: token, http: &http.Client{
		Transport: &http.Transport{MaxIdleConnsPerHost: connections}, Timeout: time.Minute,
	}}
}

// Get reads a resource.
func (a API) Get(ctx context.Context, path string, answer any) error {
	return a.call(ctx, http.MethodGet, path, "", nil, answer)
}

// Post sends JSON with a new idempotency key, and waits for the outcome.
func (a API) Post(ctx context.Context, path string, body, answer any) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	return a.call(ctx, http.MethodPost, path, "application/json", encoded, answer)
}

func (a API) call(ctx context.Context, method, path, contentType string, body []byte, answer any) error {
	request, err := http.NewRequestWithContext(ctx, method, a.url+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + a.token}, "Content-Type": {contentType}, "Prefer": {"wait=30"}, "Idempotency-Key": {rand.Text()}}
	response, err := a.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("%s %s: %s: %s", method, path, response.Status, bytes.TrimSpace(content))
	}
	if answer == nil {
		return nil
	}
	return json.Unmarshal(content, answer)
}
