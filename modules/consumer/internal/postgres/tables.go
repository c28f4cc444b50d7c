// Package postgres stores the consumer module's aggregates.
package postgres

import (
	"ftgo/modules/consumer/internal/domain"
	"ftgo/platform/id"
	"ftgo/platform/reservation"
	"ftgo/platform/unit"
)

type consumerRow struct{ unit.Row }

func (*consumerRow) TableName() string { return "consumer.consumers" }

// NewConsumers returns the repository of consumers.
func NewConsumers(store *unit.Store) *unit.Table[id.Consumer, *domain.Consumer] {
	return unit.NewTable(store, "consumer", domain.Restore, func(domain.Snapshot) *consumerRow { return &consumerRow{} })
}

type reservationRow struct{ unit.Row }

func (*reservationRow) TableName() string { return "consumer.reservations" }

// NewReservations returns the repository of the credit that orders hold.
func NewReservations(store *unit.Store) reservation.Repository[domain.Counted] {
	return unit.NewTable(store, "reservation", reservation.Restore[domain.Counted],
		func(reservation.Snapshot[domain.Counted]) *reservationRow { return &reservationRow{} })
}
