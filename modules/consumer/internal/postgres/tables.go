// Package postgres stores the consumer module's aggregates.
package postgres

import (
	"context"
	"strings"

	"ftgo/modules/consumer/internal/domain"
	"ftgo/platform/id"
	"ftgo/platform/reservation"
	"ftgo/platform/search"
	"ftgo/platform/unit"
)

type consumerRow struct {
	unit.Row
	Listed bool
	Words  string
}

func (*consumerRow) TableName() string { return "consumer.consumers" }

// Consumers implements app.Consumers.
type Consumers struct {
	*unit.Table[id.Consumer, *domain.Consumer]
}

// NewConsumers returns the repository of consumers.
func NewConsumers(store *unit.Store) Consumers {
	return Consumers{unit.NewTable(store, "consumer", domain.Restore, func(s domain.Snapshot) *consumerRow {
		return &consumerRow{
			Listed: s.Kind == domain.Added || s.Kind == domain.Member,
			Words:  search.Words(s.Name.String(), string(s.Email), s.Phone, strings.Join(strings.Fields(search.Words(s.Phone)), "")),
		}
	})}
}

// Search implements app.Consumers.
func (c Consumers) Search(ctx context.Context, words string, after id.Consumer, limit int) ([]*domain.Consumer, error) {
	query := c.Query(ctx)
	if search.Words(words) == "" {
		query = query.Where("listed")
	}
	return c.List(search.Page(query, words, after, limit))
}

// NewReservations returns the repository of the credit that orders hold.
func NewReservations(store *unit.Store) *unit.Table[id.Order, *reservation.Reservation[domain.Counted]] {
	return unit.NewDocuments(store, "consumer.reservations", "reservation", reservation.Restore[domain.Counted])
}
