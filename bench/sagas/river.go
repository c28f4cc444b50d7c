package main

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

// stepJob asks for one step of an order.
type stepJob struct {
	Step  int   `json:"step"`
	Order order `json:"order"`
}

func (stepJob) Kind() string { return "step" }

// riverChain runs the saga as a chain of jobs. One transaction does a step, completes its job and
// inserts the next, so that each step takes effect once.
type riverChain struct {
	river.WorkerDefaults[stepJob]
	approvals
	pool   *pgxpool.Pool
	client *river.Client[pgx.Tx]
}

func startRiver(ctx context.Context, url string) (sagas, error) {
	pool, err := openPool(ctx, url)
	if err != nil {
		return sagas{}, err
	}
	driver, quiet := riverpgxv5.New(pool), slog.New(slog.DiscardHandler)
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: quiet})
	if err != nil {
		return sagas{}, err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return sagas{}, err
	}
	chain, workers := &riverChain{pool: pool}, river.NewWorkers()
	river.AddWorker(workers, chain)
	chain.client, err = river.NewClient(driver, &river.Config{
		Workers: workers, Logger: quiet,
		Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 256}},
		// River's docs name the cooldown as the limit on throughput. It also drops a notification
		// that comes within it, which leaves the job to the next poll.
		FetchCooldown: river.FetchCooldownMin, FetchPollInterval: river.FetchPollIntervalMin,
	})
	if err != nil {
		return sagas{}, err
	}
	return sagas{place: chain.place, stop: func() {
		_ = chain.client.Stop(ctx) // Its database is dropped next.
		pool.Close()
	}}, chain.client.Start(ctx)
}

func (c *riverChain) place(ctx context.Context, o order) error {
	return c.await(ctx, o.ID, func() error {
		return pgx.BeginFunc(ctx, c.pool, func(tx pgx.Tx) error { return c.advance(ctx, tx, stepJob{Order: o}) })
	})
}

func (c *riverChain) Work(ctx context.Context, job *river.Job[stepJob]) error {
	err := pgx.BeginFunc(ctx, c.pool, func(tx pgx.Tx) error {
		if err := c.advance(ctx, tx, job.Args); err != nil {
			return err
		}
		_, err := river.JobCompleteTx[*riverpgxv5.Driver](ctx, tx, job)
		return err
	})
	if err == nil && job.Args.Step == len(steps)-1 {
		c.approve(job.Args.Order.ID)
	}
	return err
}

func (c *riverChain) advance(ctx context.Context, tx pgx.Tx, job stepJob) error {
	err := steps[job.Step].run(ctx, tx, job.Order)
	if job.Step++; err == nil && job.Step < len(steps) {
		_, err = c.client.InsertTx(ctx, tx, job, nil)
	}
	return err
}
