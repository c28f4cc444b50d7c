package main

import (
	"context"
	"errors"
	"fmt"

	"ftgo/bench/shop"
)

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
