package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ftgo/bench/shop"
)

const (
	fewOrders = 1000
	// stride is the orders placed between two looks at the clock.
	stride = 4000
	// cookEvery says how many orders there are to each one that goes on to the ledger.
	cookEvery = 20
)

// trade places n orders at a till, and takes every so manyth of them to its end.
func trade(ctx context.Context, till shop.Till, n, cookEvery int) (orders []string, err error) {
	orders = make([]string, n)
	_, err = rate(ctx, n, func(ctx context.Context, i int) (err error) {
		if orders[i], err = till.Approved(ctx, i, shop.Cash); err != nil || i%cookEvery > 0 {
			return err
		}
		return till.Cook(ctx, orders[i])
	})
	return orders, err
}

// pagesOf lists a restaurant's lists, boards and reports.
func pagesOf(till shop.Till, order string) []string {
	at := till.Restaurant
	return []string{
		"/api/orders?restaurantId=" + at, "/api/orders?restaurantId=" + at + "&state=CANCELLED", "/api/orders?consumerId=" + till.Consumers[0] + "&limit=1",
		"/api/kitchens/" + at + "/tickets", "/orders/" + order, "/kitchens/" + at, "/manage/" + at, "/manage/" + at + "/orders",
		"/manage/" + at + "/money", "/api/restaurants/" + at + "/day-report", "/admin/orders/" + order,
	}
}

// reading is how fast everything is with so many orders stored.
type reading struct {
	placing float64
	pages   []time.Duration
}

func (r *rig) read(ctx context.Context, paths []string) (now reading, err error) {
	time.Sleep(5 * time.Second) // Settlement follows the last order.
	for _, path := range paths {
		took, err := median(101, func() error { return r.till.Page(ctx, path) })
		if err != nil {
			return now, err
		}
		now.pages = append(now.pages, took)
	}
	_, now.placing, err = r.placeMany(ctx, 2*sample, shop.Cash)
	return now, err
}

// longLoad keeps up full load at one restaurant, and compares its first minute with its last. Before
// and after, it times placing and the pages: that restaurant's, a quiet one's, and the operator's.
func longLoad(ctx context.Context, r *rig) error {
	if err := r.open(ctx); err != nil {
		return err
	}
	menu, log := shop.MadeUp(shop.TakeawayItems)
	quiet, err := shop.OpenTill(ctx, r.server.API, menu, log)
	if err != nil {
		return err
	}
	atQuiet, errQuiet := trade(ctx, quiet, fewOrders/2, 2)
	atBusy, errBusy := trade(ctx, r.till, fewOrders/2, 2)
	if err := errors.Join(errQuiet, errBusy); err != nil {
		return err
	}
	paths := slices.Concat(pagesOf(r.till, atBusy[0]), pagesOf(quiet, atQuiet[0]), []string{
		"/", "/api/orders", "/admin", "/admin/orders?q=7", "/admin/money", "/admin/money/reconciliation", "/admin/deliveries", "/admin/consumers",
	})
	before, err := r.read(ctx, paths)
	placed := fewOrders + 2*sample
	for minute := 1; err == nil && (float64(minute) <= *minutes || placed < *stored); minute++ {
		began, from, most := time.Now(), placed, 0
		for ; err == nil && time.Since(began) < time.Minute; placed += stride {
			_, err = trade(ctx, r.till, stride, cookEvery)
			megabytes, _ := r.usage()
			most = max(most, megabytes)
		}
		fmt.Printf("minute %2d: %4.0f orders/s, %d MB, %d stored\n", minute, float64(placed-from)/time.Since(began).Seconds(), most, placed)
	}
	if err != nil {
		return err
	}
	after, err := r.read(ctx, paths)
	names := strings.NewReplacer(r.till.Restaurant, "{busy}", quiet.Restaurant, "{quiet}", atBusy[0], "{at busy}", atQuiet[0], "{at quiet}")
	for i := range after.pages {
		fmt.Printf("%6.1f ms, then %6.1f ms: %5.2fx %s\n",
			milliseconds(before.pages[i]), milliseconds(after.pages[i]), float64(after.pages[i])/float64(before.pages[i]), names.Replace(paths[i]))
	}
	fmt.Printf("placing: %.0f orders/s, then %.0f: %.2fx\n", before.placing, after.placing, before.placing/after.placing)
	return err
}
