package postgres

import (
	"ftgo/modules/kitchen/internal/domain"
	"ftgo/platform/id"
	"ftgo/platform/reservation"
	"ftgo/platform/unit"
)

// NewKitchens returns the repository of kitchens.
func NewKitchens(store *unit.Store) *unit.Table[id.Restaurant, *domain.Kitchen] {
	return unit.NewDocuments(store, "kitchen.kitchens", "kitchen", domain.RestoreKitchen)
}

// NewStocks returns the repository of kitchens' stock.
func NewStocks(store *unit.Store) *unit.Table[id.Restaurant, *domain.Stock] {
	return unit.NewDocuments(store, "kitchen.stocks", "stock", domain.RestoreStock)
}

// NewReservations returns the repository of the stock that orders hold.
func NewReservations(store *unit.Store) *unit.Table[id.Order, *reservation.Reservation[domain.Thing]] {
	return unit.NewDocuments(store, "kitchen.reservations", "reservation", reservation.Restore[domain.Thing])
}

// NewMenus returns the repository of the kitchens' copies of their menus.
func NewMenus(store *unit.Store) *unit.Table[id.Restaurant, *domain.Menu] {
	return unit.NewDocuments(store, "kitchen.menus", "kitchen", domain.RestoreMenu)
}
