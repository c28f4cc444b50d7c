// Package shutdown tells requests that their server is stopping. http.Server.Shutdown waits for
// requests without cancelling them, which is right for a write but not for one that is held open.
package shutdown

import (
	"context"
	"time"
)

// notice is two contexts that end: when the stop begins, and when its grace has run out.
type notice struct{ begun, due context.Context }

type noticeKey struct{}

// Base returns the context for a server's requests, when the end of running is what stops the
// server. The context itself never ends.
func Base(running context.Context, grace time.Duration) context.Context {
	base := context.WithoutCancel(running)
	due, expire := context.WithCancel(base)
	context.AfterFunc(running, func() { time.AfterFunc(grace, expire) })
	return context.WithValue(base, noticeKey{}, notice{begun: running, due: due})
}

// AtOnce returns a context that also ends as soon as the server begins to stop. It is for a stream.
func AtOnce(ctx context.Context) (context.Context, context.CancelFunc) {
	n, _ := ctx.Value(noticeKey{}).(notice)
	return either(ctx, n.begun)
}

// AfterGrace returns a context that also ends when the stop's grace runs out. It is for a request
// that awaits an outcome, which the grace may yet bring.
func AfterGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	n, _ := ctx.Value(noticeKey{}).(notice)
	return either(ctx, n.due)
}

// either ends with ctx or with stop, which is nil outside a server.
func either(ctx, stop context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if stop == nil {
		return ctx, cancel
	}
	forget := context.AfterFunc(stop, cancel)
	return ctx, func() { forget(); cancel() }
}
