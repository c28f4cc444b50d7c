package main

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// step is a business step as the peers run it: one prepared statement that must touch one row.
// Unlike a use case, it does not load what it changes.
type step struct {
	name, module, statement string
	args                    func(order) []any
}

var steps = []step{
	insert("create-order", "ordering", "orders", pending),
	{"verify-consumer", "consumer", `SELECT FROM consumer.consumers WHERE id = $1 AND state = $2`, func(o order) []any {
		return []any{[16]byte(o.Consumer), active}
	}},
	insert("create-ticket", "kitchen", "tickets", pending),
	insert("authorize-payment", "accounting", "payments", authorized),
	update("confirm-ticket", "kitchen", "tickets", confirmed),
	update("approve-order", "ordering", "orders", approved),
}

func insert(name, module, table string, to state) step {
	return step{name, module, fmt.Sprintf(`INSERT INTO %s.%s VALUES ($1, 1, $2, $3)`, module, table), rowIn(to)}
}

func update(name, module, table string, to state) step {
	const statement = `UPDATE %s.%s SET version = version + 1, data = $2, state = $3 WHERE id = $1 AND state = 'PENDING'`
	return step{name, module, fmt.Sprintf(statement, module, table), rowIn(to)}
}

func rowIn(s state) func(order) []any {
	return func(o order) []any { return []any{[16]byte(o.ID), o.in(s), s} }
}

func (s step) expectOne(rows int64, err error) error {
	if err == nil && rows != 1 {
		return fmt.Errorf("%s touched %d rows", s.name, rows)
	}
	return err
}

func (s step) run(ctx context.Context, tx pgx.Tx, o order) error {
	tag, err := tx.Exec(ctx, s.statement, s.args(o)...)
	return s.expectOne(tag.RowsAffected(), err)
}

// runStep takes the Exec of a library's own type of transaction.
func runStep[R interface{ RowsAffected() (int64, error) }](ctx context.Context, s step, exec func(context.Context, string, ...any) (R, error), o order) error {
	result, err := exec(ctx, s.statement, s.args(o)...)
	if err != nil {
		return err
	}
	return s.expectOne(result.RowsAffected())
}

// startDirect runs the six transactions one after another, and remembers nothing between them.
func startDirect(ctx context.Context, url string) (sagas, error) {
	pool, err := openPool(ctx, url)
	if err != nil {
		return sagas{}, err
	}
	return sagas{stop: pool.Close, place: func(ctx context.Context, o order) error {
		for _, s := range steps {
			if err := pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error { return s.run(ctx, tx, o) }); err != nil {
				return err
			}
		}
		return nil
	}}, nil
}
