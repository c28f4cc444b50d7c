package accounting

import (
	"context"

	"ftgo/modules/accounting/internal/app"
	"ftgo/modules/accounting/internal/domain"
)

type (
	// Reconciliation is how many orders were compared, and what differs.
	Reconciliation = app.Reconciliation
	// Difference names an order or an account, and says in a sentence what is wrong with it.
	Difference = domain.Difference
)

// Reconcile compares every order's payment with the order, the ledger and the gateway, and every
// account with its lines. It only reads, and needs no running bus. An order whose create, cancel or
// revise saga is in flight may differ for that reason alone.
func (m *Module) Reconcile(ctx context.Context) (Reconciliation, error) { return m.service.Verify(ctx) }
