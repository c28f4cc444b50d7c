package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"ftgo/bench/shop"
)

// patience is how long the orders in flight at the end of a measurement may take.
const patience = 30 * time.Second

// heat is one contender under one load.
type heat struct {
	contender string
	clients   int
}

// sample is one round of a heat.
type sample struct {
	perSecond float64
	latencies []time.Duration
}

// measure runs a contender alone on a new database, and checks what it leaves there.
func (p plan) measure(ctx context.Context, server string, c contender, clients int) (sample, error) {
	databaseURL, err := shop.FreshDatabase(ctx, server, "bench")
	if err != nil {
		return sample{}, err
	}
	running, err := c.start(ctx, databaseURL)
	if err != nil {
		return sample{}, fmt.Errorf("start: %w", err)
	}
	defer running.stop()
	if p.openTransaction {
		conn, err := pgx.Connect(ctx, databaseURL)
		if err != nil {
			return sample{}, err
		}
		defer conn.Close(ctx)
		if _, err := conn.Exec(ctx, `BEGIN; CREATE TABLE unrelated AS SELECT 1`); err != nil {
			return sample{}, err
		}
	}
	runtime.GC()
	s, placed, err := p.load(ctx, running, clients)
	if err != nil {
		return sample{}, err
	}
	return s, running.check(ctx, placed)
}

// load has each client place one order after another. An order counts for the share of its time that
// the clock ran: many clients finish in waves, and whole orders would count one wave more or fewer.
func (p plan) load(ctx context.Context, running system, clients int) (s sample, placed int, err error) {
	start := time.Now()
	from := start.Add(p.warmUp)
	until := from.Add(p.duration)
	ctx, cancel := context.WithDeadline(ctx, until.Add(patience))
	defer cancel()

	var all, finished atomic.Int64
	latencies, shares := make([][]time.Duration, clients), make([]float64, clients)
	group, ctx := errgroup.WithContext(ctx)
	for client := range clients {
		group.Go(func() error {
			// The load stays on until every client's last counted order has ended.
			for began := start; began.Before(until) || finished.Load() < int64(clients); {
				if err := running.place(ctx); err != nil {
					return fmt.Errorf("place an order: %w", err)
				}
				all.Add(1)
				ended := time.Now()
				if timed := min(ended.Sub(from), p.duration) - max(began.Sub(from), 0); timed > 0 {
					shares[client] += float64(timed) / float64(ended.Sub(began))
				}
				if ended.After(from) && ended.Before(until) {
					latencies[client] = append(latencies[client], ended.Sub(began))
				}
				if began.Before(until) && !ended.Before(until) {
					finished.Add(1)
				}
				began = ended
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return s, 0, err
	}
	if s.latencies = slices.Concat(latencies...); len(s.latencies) == 0 {
		return s, 0, errors.New("no order ended in time: give it a longer -duration")
	}
	for _, share := range shares {
		s.perSecond += share / p.duration.Seconds()
	}
	return s, int(all.Load()), nil
}
