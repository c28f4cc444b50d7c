package postgres

import (
	"ftgo/modules/kitchen/internal/domain"
	"ftgo/platform/id"
	"ftgo/platform/reservation"
	"ftgo/platform/unit"
)

type kitchenRow struct{ unit.Row }

func (*kitchenRow) TableName() string { return "kitchen.kitchens" }

// NewKitchens returns the repository of kitchens.
func NewKitchens(store *unit.Store) *unit.Table[id.Restaurant, *domain.Kitchen] {
	return unit.NewTable(store, "kitchen", domain.RestoreKitchen, func(domain.KitchenSnapshot) *kitchenRow { return &kitchenRow{} })
}

type stockRow struct{ unit.Row }

func (*stockRow) TableName() string { return "kitchen.stocks" }

// NewStocks returns the repository of kitchens' stock.
func NewStocks(store *unit.Store) *unit.Table[id.Restaurant, *domain.Stock] {
	return unit.NewTable(store, "stock", domain.RestoreStock, func(domain.StockSnapshot) *stockRow { return &stockRow{} })
}

type reservationRow struct{ unit.Row }

func (*reservationRow) TableName() string { return "kitchen.reservations" }

// NewReservations returns the repository of the stock that orders hold.
func NewReservations(store *unit.Store) *unit.Table[id.Order, *reservation.Reservation[domain.Thing]] {
	return unit.NewTable(store, "reservation", reservation.Restore[domain.Thing],
		func(reservation.Snapshot[domain.Thing]) *reservationRow { return &reservationRow{} })
}

type menuRow struct{ unit.Row }

func (*menuRow) TableName() string { return "kitchen.menus" }

// NewMenus returns the repository of the kitchens' copies of their menus.
func NewMenus(store *unit.Store) *unit.Table[id.Restaurant, *domain.Menu] {
	return unit.NewTable(store, "kitchen", domain.RestoreMenu, func(domain.MenuSnapshot) *menuRow { return &menuRow{} })
}
