package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"ftgo/bench/shop"
)

const sample = 5000

func changes(ctx context.Context, r *rig) error {
	if err := r.open(ctx); err != nil {
		return err
	}
	for _, payment := range []shop.Payment{shop.Cash, shop.Card} {
		orders, create, err := r.placeMany(ctx, sample, payment)
		if err != nil {
			return err
		}
		more := map[string]any{"revisedOrderLineItems": []map[string]any{{"lineId": "1", "quantity": 3}}}
		revise, errRevise := rate(ctx, sample, func(ctx context.Context, i int) error {
			return r.till.Post(ctx, "/orders/"+orders[i]+"/revise", more, nil)
		})
		cancel, errCancel := rate(ctx, sample, func(ctx context.Context, i int) error {
			return r.till.Post(ctx, "/orders/"+orders[i]+"/cancel", struct{}{}, nil)
		})
		if err := errors.Join(errRevise, errCancel); err != nil {
			return err
		}
		fmt.Printf("%s: create %.0f/s; a revision costs %.2fx as much, a cancel %.2fx\n", payment.Method, create, create/revise, create/cancel)
	}
	return nil
}

func slowGateway(ctx context.Context, r *rig) error {
	if err := r.open(ctx); err != nil {
		return err
	}
	_, perSecond, err := r.placeMany(ctx, 40*clients, shop.Payment{Method: "card", Token: "sandbox-500ms"})
	fmt.Printf("%.0f orders/s, %.0f%% of the %d that 500 ms allows\n", perSecond, 100*perSecond/(2*clients), 2*clients)
	return err
}

func split(ctx context.Context, r *rig) error {
	broker, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: r.dir, SyncAlways: true, NoSigs: true})
	if err != nil {
		return err
	}
	broker.Start()
	r.cleanups = append(r.cleanups, broker.Shutdown)
	if !broker.ReadyForConnections(time.Minute) {
		return errors.New("the broker did not start")
	}
	cluster := []string{"--broker-url", broker.ClientURL(), "--cluster-secret", "the benchmark's own secret"}
	gateway := append([]string{"--modules", "identity,consumer,restaurant,notification"}, cluster...)
	for _, modules := range []string{"order", "kitchen,delivery", "accounting"} {
		database, err := r.newDatabase(ctx)
		if err != nil {
			return err
		}
		service, err := r.binary.Service(ctx, database, append([]string{"--modules", modules}, cluster...)...)
		if err != nil {
			return err
		}
		r.cleanups = append(r.cleanups, service.Stop)
		for module := range strings.SplitSeq(modules, ",") {
			gateway = append(gateway, "--peer", module+"="+service.URL)
		}
	}
	if err := r.open(ctx, gateway...); err != nil {
		return err
	}
	_, perSecond, err := r.placeMany(ctx, sample, shop.Cash)
	fmt.Printf("%.0f cash orders/s on four processes\n", perSecond)
	return err
}

func idle(ctx context.Context, r *rig) error {
	const quiet = 20 * time.Second
	if err := r.open(ctx); err != nil {
		return err
	}
	time.Sleep(time.Second)
	_, before := r.usage()
	time.Sleep(quiet)
	megabytes, after := r.usage()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", r.server.Process.Pid))
	_, mapped, _ := strings.Cut(string(status), "RssFile:")
	var kilobytes int
	_, errScan := fmt.Sscan(mapped, &kilobytes)
	fmt.Printf("%d MB, of which %d are pages of the binary; %.1f%% of a core\n", megabytes, kilobytes>>10, 100*float64(after-before)/float64(quiet))
	return errors.Join(err, errScan)
}
