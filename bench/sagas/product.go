package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"

	"ftgo/bench/replay/orderlog"
	"ftgo/bench/shop"
)

// trade is what the HTTP contenders run and order.
var trade stock

type stock struct {
	menu, orders string // Files, or empty.

	binary   shop.Binary
	menuFile []byte
	log      []orderlog.Order
}

func (s *stock) prepare(ctx context.Context, dir string) (err error) {
	if s.binary, err = shop.Build(ctx, filepath.Join(dir, "ftgo")); err != nil || s.menu == "" {
		s.menuFile, s.log = shop.MadeUp(shop.TakeawayItems)
		return err
	}
	menu, menuErr := os.ReadFile(s.menu)
	log, logErr := os.ReadFile(s.orders)
	s.menuFile = menu
	s.log, err = orderlog.Read(bytes.NewReader(log))
	return errors.Join(menuErr, logErr, err)
}

// overHTTP is the built binary with every module, taking orders as a till would send them.
func overHTTP(payment shop.Payment) func(context.Context, string) (system, error) {
	return func(ctx context.Context, url string) (system, error) {
		server, err := trade.binary.Serve(ctx, url)
		if err != nil {
			return system{}, err
		}
		till, err := shop.OpenTill(ctx, server.API, trade.menuFile, trade.log)
		if err != nil {
			server.Stop()
			return system{}, err
		}
		var next atomic.Int64
		return system{
			stop: server.Stop,
			place: func(ctx context.Context) error {
				_, err := till.Approved(ctx, int(next.Add(1)), payment)
				return err
			},
			check: func(ctx context.Context, placed int) error {
				said, err := trade.binary.Run(ctx, url, "verify")
				if err == nil && !bytes.Contains(said, fmt.Appendf(nil, "Checked %d orders", placed)) {
					err = fmt.Errorf("%d orders were approved, but verify says: %s", placed, said)
				}
				return err
			},
		}, nil
	}
}
