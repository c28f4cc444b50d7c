// Command sagas times one six-step saga on ftgo's engine and on its peers.
// docs/performance.md describes the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"time"

	"ftgo/platform/localpg"
)

// plan is what to measure.
type plan struct {
	contenders       []contender
	clients          []int
	rounds           int
	warmUp, duration time.Duration
	openTransaction  bool
	out, profile     string
}

func main() {
	p := plan{contenders: contenders, clients: []int{1, 8, 64, 256}}
	flag.Func("contenders", "a list out of engine,http-cash,http-card,dbos,river,watermill,direct (default all)", listOf(&p.contenders, contenderNamed))
	flag.Func("clients", "numbers of clients (default 1,8,64,256)", listOf(&p.clients, positive))
	flag.IntVar(&p.rounds, "rounds", 3, "how often to repeat each measurement")
	flag.DurationVar(&p.warmUp, "warm-up", time.Second, "load before each measurement")
	flag.DurationVar(&p.duration, "duration", 3*time.Second, "length of each measurement")
	flag.BoolVar(&p.openTransaction, "open-transaction", false, "keep an unrelated write transaction open throughout")
	flag.StringVar(&p.out, "out", "results.json", "file for the results")
	flag.StringVar(&p.profile, "cpuprofile", "", "file for a CPU profile")
	flag.StringVar(&trade.menu, "menu", "", "a menu file for the HTTP contenders (default a made-up one)")
	flag.StringVar(&trade.orders, "orders", "", "an order log to take their baskets from, with -menu")
	flag.Parse()
	debug.SetGCPercent(200) // As ftgo sets it, here for every contender.

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := p.run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "sagas:", err)
		os.Exit(1)
	}
}

func (p plan) run(ctx context.Context) error {
	if p.rounds < 1 || p.duration <= 0 {
		return errors.New("-rounds and -duration must be above zero")
	}
	dir, err := os.MkdirTemp("", "ftgo-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if slices.ContainsFunc(p.contenders, func(c contender) bool { return c.role == product }) {
		if err := trade.prepare(ctx, dir); err != nil {
			return err
		}
	}
	server, err := localpg.Start(ctx, dir, "fsync=on", "synchronous_commit=on")
	if err != nil {
		return err
	}
	defer server.Stop()

	if p.profile != "" {
		file, err := os.Create(p.profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	samples, err := p.interleave(ctx, server.URL)
	if err != nil {
		return err
	}
	results := p.summarize(samples)
	if err := results.print(os.Stdout); err != nil {
		return err
	}
	return results.save(p.out)
}

// interleave has the contenders take turns, starting each round with the next one, so that a
// machine which speeds up or slows down favours none.
func (p plan) interleave(ctx context.Context, server string) (map[heat][]sample, error) {
	samples := map[heat][]sample{}
	for round := range p.rounds {
		first := round % len(p.contenders)
		for _, clients := range p.clients {
			for _, c := range slices.Concat(p.contenders[first:], p.contenders[:first]) {
				s, err := p.measure(ctx, server, c, clients)
				if err != nil {
					return nil, fmt.Errorf("%s with %d clients: %w", c.name, clients, err)
				}
				fmt.Fprintf(os.Stderr, "round %d: %-9s %3d clients %6.0f sagas/s\n", round+1, c.name, clients, s.perSecond)
				key := heat{c.name, clients}
				samples[key] = append(samples[key], s)
			}
		}
	}
	return samples, nil
}

func listOf[T any](list *[]T, parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		*list = nil
		for word := range strings.SplitSeq(text, ",") {
			item, err := parse(word)
			if err != nil {
				return err
			}
			*list = append(*list, item)
		}
		return nil
	}
}

func positive(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, fmt.Errorf("%q is not a number above zero", text)
	}
	return n, nil
}
