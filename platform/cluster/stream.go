package cluster

import (
	"context"
	"io"
	"net/http"

	"ftgo/platform/route"
)

// endAtShutdown ends a service's event stream when this process stops, which would otherwise wait for it.
func endAtShutdown(r *http.Request, answer *http.Response) {
	if answer.Header.Get("Content-Type") == route.EventStream {
		body, running := answer.Body, route.UntilShutdown(r)
		answer.Body = stream{body, running, context.AfterFunc(running, func() { _ = body.Close() })}
	}
}

type stream struct {
	body    io.ReadCloser
	running context.Context
	forget  func() bool
}

func (s stream) Read(into []byte) (int, error) {
	n, err := s.body.Read(into)
	if err != nil && s.running.Err() != nil {
		err = io.EOF
	}
	return n, err
}

func (s stream) Close() error {
	s.forget()
	return s.body.Close()
}
