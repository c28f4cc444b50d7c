package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

type api struct {
	url, token string
	http       *http.Client
}

func newAPI(site, token string, connections int) api {
	return api{url: strings.TrimSuffix(site, "/") + "/api", token: token, http: &http.Client{
		Transport: &http.Transport{MaxIdleConnsPerHost: connections}, Timeout: time.Minute,
	}}
}

func (a api) get(ctx context.Context, path string, answer any) error {
	return a.call(ctx, http.MethodGet, path, "", nil, answer)
}

func (a api) post(ctx context.Context, path string, body, answer any) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	return a.call(ctx, http.MethodPost, path, "application/json", encoded, answer)
}

func (a api) call(ctx context.Context, method, path, contentType string, body []byte, answer any) error {
	request, err := http.NewRequestWithContext(ctx, method, a.url+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + a.token}, "Content-Type": {contentType}, "Prefer": {"wait=30"}}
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
	return json.Unmarshal(content, answer)
}
