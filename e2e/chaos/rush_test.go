package chaos

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/require"

	"ftgo/e2e/harness"
)

// rush is a steady stream of customers.
type rush struct {
	*town
	target int
	// placed counts the orders that were acknowledged, and allowed the customers who may have come.
	placed, allowed atomic.Int64
	visits          []*visit
	close, abandon  func()
	everyone        sync.WaitGroup
}

// crowd bounds the customers who are in the middle of a visit.
const crowd = 1000

// startRush has customers come until finish is called. They keep a little ahead of the faults, so
// each one finds orders in flight, and a fast machine does no more work than a slow one.
func (w *town) startRush(target int) *rush {
	ctx, abandon := context.WithCancel(w.t.Context())
	open, closeDoors := context.WithCancel(ctx)
	r := &rush{town: w, target: target, close: closeDoors, abandon: abandon}
	w.t.Cleanup(r.everyone.Wait)
	inside := make(chan struct{}, crowd)
	r.everyone.Go(func() {
		for n := 0; ctx.Err() == nil && (open.Err() == nil || n < target); {
			if int64(n) >= r.allowed.Load() {
				pause(ctx, time.Millisecond)
				continue
			}
			inside <- struct{}{}
			v := w.newVisit(n)
			r.visits, n = append(r.visits, v), n+1
			r.everyone.Go(func() {
				defer func() { <-inside }()
				if err := v.run(ctx, func() { r.placed.Add(1) }); err != nil && ctx.Err() == nil {
					abandon()
					story := w.call(w.t.Context(), request{method: http.MethodGet, path: "/console/orders/" + v.order})
					w.t.Errorf("order %s of the key %s: %v\n%s", v.order, v.key, err, story.body)
				}
			})
			pause(ctx, r.spacing())
		}
	})
	return r
}

// spacing is the time between customers: short enough to keep up with the faults.
func (r *rush) spacing() time.Duration {
	return longestLull * time.Duration(*faults) / time.Duration(*orders)
}

// awaitProgress returns once a part of the orders has been placed, and lets in those of the next.
func (r *rush) awaitProgress(part, of int) {
	r.allowed.Store(int64(r.target * (part + 1) / of))
	require.Eventually(r.t, func() bool { return r.t.Failed() || r.placed.Load() >= int64(r.target*(part-1)/of) },
		harness.Patience, 5*time.Millisecond, "no more orders are taken")
}

// finish waits until every customer has seen their order to its end.
func (r *rush) finish() []*visit {
	r.close()
	r.everyone.Wait()
	r.abandon()
	if r.t.Failed() {
		r.t.FailNow()
	}
	return r.visits
}
