package main

import (
	"context"
	"log/slog"
	"time"

	"github.com/dbos-inc/dbos-transact-golang/dbos"
)

// startDBOS runs the saga as a workflow. The data source shares the system database's pool, which
// is DBOS's fast path: a step and its checkpoint are one transaction. No queue stands in between.
func startDBOS(ctx context.Context, url string) (sagas, error) {
	pool, err := openPool(ctx, url)
	if err != nil {
		return sagas{}, err
	}
	runtime, err := dbos.NewContext(ctx, dbos.Config{
		AppName: "bench", ApplicationVersion: "1", SystemDBPool: pool, Logger: slog.New(slog.DiscardHandler),
	})
	if err != nil {
		return sagas{}, err
	}
	source, err := dbos.NewDataSource(runtime, pool)
	if err != nil {
		return sagas{}, err
	}
	createOrder := func(ctx dbos.Context, o order) (state, error) {
		for _, s := range steps {
			_, err := dbos.RunAsTransaction(ctx, source, func(ctx context.Context, tx dbos.Tx) (bool, error) {
				return true, runStep(ctx, s, tx.Exec, o)
			}, dbos.WithStepName(s.name))
			if err != nil {
				return pending, err
			}
		}
		return approved, nil
	}
	dbos.RegisterWorkflow(runtime, createOrder)
	return sagas{
		place: func(_ context.Context, o order) error {
			workflow, err := dbos.RunWorkflow(runtime, createOrder, o, dbos.WithWorkflowID(o.ID.String()))
			if err == nil {
				_, err = workflow.GetResult()
			}
			return err
		},
		stop: func() {
			_ = dbos.Shutdown(runtime, 5*time.Second) // Its database is dropped next.
			pool.Close()
		},
	}, dbos.Launch(runtime)
}
