package main

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"ftgo/bench/shop"
)

// crowd is twice the checkouts that a process serves at once.
const crowd = 4096

// overload has more clients order than there is room for. One that is refused tries again in a second.
func overload(ctx context.Context, r *rig) error {
	const lap, laps = 10 * time.Second, 4
	if err := r.open(ctx); err != nil {
		return err
	}
	var (
		taken, refused atomic.Int64
		all            errgroup.Group
	)
	until := time.Now().Add(lap * laps)
	for range crowd {
		all.Go(func() error {
			for time.Now().Before(until) {
				switch _, err := r.place(ctx, shop.Cash); {
				case err == nil:
					taken.Add(1)
				case errors.Is(err, shop.ErrBusy):
					refused.Add(1)
					time.Sleep(time.Second)
				default:
					return err
				}
			}
			return nil
		})
	}
	for range laps {
		time.Sleep(lap)
		megabytes, _ := r.usage()
		fmt.Printf("%4.0f orders/s taken, %4.0f refused, %d MB\n", float64(taken.Swap(0))/lap.Seconds(), float64(refused.Swap(0))/lap.Seconds(), megabytes)
	}
	return all.Wait()
}
