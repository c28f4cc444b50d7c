// Package postgres stores the accounting module's aggregates, and reads its books.
package postgres

import (
	"ftgo/modules/accounting/internal/domain"
	"ftgo/platform/id"
	"ftgo/platform/unit"
)

type paymentRow struct {
	unit.Row
	Stuck   bool
	AskedOf id.Restaurant
	AskedBy id.Consumer
}

func (*paymentRow) TableName() string { return "accounting.payments" }

// Payments is the repository of payments.
type Payments struct {
	*unit.Table[id.Order, *domain.Payment]
}

// NewPayments returns the repository of payments.
func NewPayments(store *unit.Store) Payments {
	return Payments{unit.NewTable(store, "payment", domain.RestorePayment, func(s domain.PaymentSnapshot) *paymentRow {
		row := &paymentRow{Stuck: s.Stuck()}
		if s.Request.State == domain.RequestOpen {
			row.AskedOf = s.RestaurantID
		}
		if s.Request.Reason != "" {
			row.AskedBy = s.ConsumerID
		}
		return row
	})}
}
