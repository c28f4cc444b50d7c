package route

import (
	"context"
	"net/http"
	"sync"
)

// EventStream is the content type of a live page's updates, which go on until the server stops.
const EventStream = "text/event-stream"

// shutdowns has a context for each server that has streamed. Server.Shutdown waits for requests
// without cancelling them, and has no way to take back a hook, so streams share one.
var shutdowns = struct {
	sync.Mutex
	of map[*http.Server]context.Context
}{of: map[*http.Server]context.Context{}}

// UntilShutdown returns a context that ends when the server of a request begins to stop.
func UntilShutdown(r *http.Request) context.Context {
	server, served := r.Context().Value(http.ServerContextKey).(*http.Server)
	if !served {
		return r.Context()
	}
	shutdowns.Lock()
	defer shutdowns.Unlock()
	if shutdowns.of[server] == nil {
		ctx, cancel := context.WithCancel(context.Background())
		server.RegisterOnShutdown(cancel)
		shutdowns.of[server] = ctx
	}
	return shutdowns.of[server]
}
