package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"ftgo/bench/shop"
)

const (
	fewOrders = 1000
	// stride is the orders placed between two looks at the clock.
	stride = 2000
)

// pageTimes times each list, board, report and console page.
func (r *rig) pageTimes(ctx context.Context, order string) (paths []string, times []time.Duration, err error) {
	at := r.till.Restaurant
	paths = []string{
		"/api/orders", "/api/orders?restaurantId=" + at + "&state=CANCELLED", "/api/orders?consumerId=" + r.till.Consumers[0] + "&limit=3",
		"/api/kitchens/" + at + "/tickets", "/orders/" + order, "/kitchens/" + at, "/manage/" + at, "/manage/" + at + "/orders",
		"/manage/" + at + "/money", "/api/restaurants/" + at + "/day-report", "/admin", "/admin/orders?q=7", "/admin/orders/" + order,
		"/admin/money", "/admin/money/reconciliation", "/admin/deliveries",
	}
	for _, path := range paths {
		took, err := median(21, func() error { return r.till.Page(ctx, path) })
		if err != nil {
			return nil, nil, err
		}
		times = append(times, took)
	}
	return paths, times, nil
}

// longLoad keeps up full load, and compares its first minute with its last, and the pages before and after.
func longLoad(ctx context.Context, r *rig) error {
	if err := r.open(ctx); err != nil {
		return err
	}
	orders, _, err := r.placeMany(ctx, fewOrders, shop.Cash)
	if err != nil {
		return err
	}
	paths, before, err := r.pageTimes(ctx, orders[0])
	for minute := 1; err == nil && (float64(minute) <= *minutes || r.placed.Load() < int64(*stored)); minute++ {
		began, from, most := time.Now(), r.placed.Load(), 0
		for err == nil && time.Since(began) < time.Minute {
			_, _, err = r.placeMany(ctx, stride, shop.Cash)
			megabytes, _ := r.usage()
			most = max(most, megabytes)
		}
		fmt.Printf("minute %2d: %4.0f orders/s, %d MB, %d stored\n", minute, float64(r.placed.Load()-from)/time.Since(began).Seconds(), most, r.placed.Load())
	}
	if err != nil {
		return err
	}
	_, after, err := r.pageTimes(ctx, orders[0])
	for i := range after {
		fmt.Printf("%6.1f ms, then %6.1f ms: %5.2fx %s\n", milliseconds(before[i]), milliseconds(after[i]), float64(after[i])/float64(before[i]), paths[i])
	}
	return err
}

func menus(ctx context.Context, r *rig) (err error) {
	if err := r.open(ctx); err != nil {
		return err
	}
	for _, items := range []int{2_000, 20_000} {
		menu, log := shop.MadeUp(items)
		importing, errImport := median(3, func() error {
			_, err := shop.Open(ctx, r.server.API, menu, 0)
			return err
		})
		if r.till, err = shop.OpenTill(ctx, r.server.API, menu, log); err != nil {
			return err
		}
		page, errPage := median(21, func() error { return r.till.Page(ctx, "/restaurants/"+r.till.Restaurant) })
		_, placing, errPlace := r.placeMany(ctx, sample, shop.Cash)
		if err := errors.Join(errImport, errPage, errPlace); err != nil {
			return err
		}
		fmt.Printf("%5d items: import %.0f ms, page %.1f ms, %.0f orders/s\n", items, milliseconds(importing), milliseconds(page), placing)
	}
	return nil
}
