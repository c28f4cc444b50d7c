package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"ftgo/bench/shop"
)

const (
	openPages = 2000
	updates   = 100
)

// follow opens an order's live page, and reports when it shows that the kitchen has accepted.
func (r *rig) follow(ctx context.Context, order string) (<-chan struct{}, error) {
	stream, err := r.till.Stream(ctx, "/orders/"+order+"/stream")
	if err != nil {
		return nil, err
	}
	shown := make(chan struct{})
	go func() {
		defer stream.Close()
		defer close(shown)
		for lines := bufio.NewScanner(stream); lines.Scan() && !strings.Contains(lines.Text(), "<h2>Accepted</h2>"); {
			continue
		}
	}()
	return shown, nil
}

// lag is the time from the kitchen's tap until the customer's page shows it.
func (r *rig) lag(ctx context.Context, order string, shown <-chan struct{}) (time.Duration, error) {
	began := time.Now()
	if err := r.till.Post(ctx, "/tickets/"+order+"/accept", struct{}{}, nil); err != nil {
		return 0, err
	}
	select {
	case <-shown:
		return time.Since(began), nil
	case <-time.After(time.Minute):
		return 0, errors.New("a page did not show that its order was accepted")
	}
}

func livePages(ctx context.Context, r *rig) error {
	ctx, closePages := context.WithCancel(ctx)
	defer closePages()
	if err := r.open(ctx); err != nil {
		return err
	}
	orders, _, err := r.placeMany(ctx, updates+openPages, shop.Cash)
	if err != nil {
		return err
	}
	alone, crowded := make([]time.Duration, updates), make([]time.Duration, updates)
	for i := range alone {
		shown, err := r.follow(ctx, orders[i])
		if err != nil {
			return err
		}
		time.Sleep(250 * time.Millisecond) // A page gathers the changes of its first moments.
		if alone[i], err = r.lag(ctx, orders[i], shown); err != nil {
			return err
		}
	}
	orders, pages := orders[updates:], make([]<-chan struct{}, openPages)
	_, err = rate(ctx, openPages, func(_ context.Context, i int) (err error) {
		pages[i], err = r.follow(ctx, orders[i])
		return err
	})
	if err != nil {
		return err
	}
	time.Sleep(time.Second)
	held, err := r.busyConnections(ctx)
	for i := 0; i < updates && err == nil; i++ {
		time.Sleep(250 * time.Millisecond)
		crowded[i], err = r.lag(ctx, orders[i], pages[i])
	}
	megabytes, _ := r.usage()
	fmt.Printf("p99 %.1f ms with one page open, %.1f ms with %d; %d connections in use; %d MB\n",
		milliseconds(percentile(alone, 99)), milliseconds(percentile(crowded, 99)), openPages, held, megabytes)
	return err
}

func (r *rig) busyConnections(ctx context.Context) (busy int, err error) {
	conn, err := pgx.Connect(ctx, r.databaseURL)
	if err != nil {
		return 0, err
	}
	err = conn.QueryRow(ctx, `SELECT count(*) FROM pg_stat_activity
		WHERE datname = current_database() AND backend_type = 'client backend' AND state <> 'idle' AND pid <> pg_backend_pid()`).Scan(&busy)
	return busy, errors.Join(err, conn.Close(ctx))
}
