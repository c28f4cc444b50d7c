package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"ftgo/bench/shop"
)

const clients = 256

// rig is what one measure has started.
type rig struct {
	binary        shop.Binary
	postgres, dir string
	cleanups      []func()

	server      shop.Server
	databaseURL string
	till        shop.Till
	placed      atomic.Int64
}

func (r *rig) close() {
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
}

func (r *rig) newDatabase(ctx context.Context) (string, error) {
	return shop.FreshDatabase(ctx, r.postgres, "db"+strings.ToLower(rand.Text()))
}

// open serves a new database, with one takeaway on it.
func (r *rig) open(ctx context.Context, flags ...string) (err error) {
	if r.databaseURL, err = r.newDatabase(ctx); err != nil {
		return err
	}
	if r.server, err = r.binary.Serve(ctx, r.databaseURL, flags...); err != nil {
		return err
	}
	r.cleanups = append(r.cleanups, r.server.Stop)
	menu, log := shop.MadeUp(shop.TakeawayItems)
	r.till, err = shop.OpenTill(ctx, r.server.API, menu, log)
	return err
}

func (r *rig) place(ctx context.Context, payment shop.Payment) (string, error) {
	return r.till.Approved(ctx, int(r.placed.Add(1)), payment)
}

// rate has the clients share the numbers below n, and returns how many they did in a second.
func rate(ctx context.Context, n int, do func(ctx context.Context, i int) error) (float64, error) {
	var next atomic.Int64
	began := time.Now()
	all, ctx := errgroup.WithContext(ctx)
	for range clients {
		all.Go(func() (err error) {
			for i := int(next.Add(1)) - 1; i < n && err == nil; i = int(next.Add(1)) - 1 {
				err = do(ctx, i)
			}
			return err
		})
	}
	err := all.Wait()
	return float64(n) / time.Since(began).Seconds(), err
}

// placeMany places n orders, and returns their ids and how many went through in a second.
func (r *rig) placeMany(ctx context.Context, n int, payment shop.Payment) ([]string, float64, error) {
	orders := make([]string, n)
	perSecond, err := rate(ctx, n, func(ctx context.Context, i int) (err error) {
		orders[i], err = r.place(ctx, payment)
		return err
	})
	return orders, perSecond, err
}

// median times something a number of times, one after another.
func median(times int, do func() error) (time.Duration, error) {
	took := make([]time.Duration, times)
	for i := range took {
		began := time.Now()
		if err := do(); err != nil {
			return 0, err
		}
		took[i] = time.Since(began)
	}
	return percentile(took, 50), nil
}

func percentile(all []time.Duration, p int) time.Duration {
	slices.Sort(all)
	return all[(len(all)-1)*p/100]
}

// usage reads the server's resident megabytes and CPU time from Linux.
func (r *rig) usage() (megabytes int, cpu time.Duration) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", r.server.Process.Pid))
	fields := strings.Fields(string(stat))
	field := func(n int) (value int) {
		if n <= len(fields) {
			value, _ = strconv.Atoi(fields[n-1])
		}
		return value
	}
	return field(24) * os.Getpagesize() >> 20, time.Duration(field(14)+field(15)) * 10 * time.Millisecond
}
