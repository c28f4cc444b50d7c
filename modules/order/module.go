// Package order takes orders, and runs the sagas that create, revise and cancel them.
package order

import (
	"cmp"

	"ftgo/modules/identity/identitymsg"
	"ftgo/modules/order/internal/app"
	"ftgo/modules/order/internal/inbound"
	"ftgo/modules/order/internal/postgres"
	"ftgo/platform/erasure"
	"ftgo/platform/module"
)

// Cards says how the installation takes cards.
type Cards = app.Cards

// The ways to take cards.
const (
	NoCards      = app.NoCards
	SandboxCards = app.SandboxCards
	HostedCards  = app.HostedCards
)

// Coordination is a way to run Create Order.
type Coordination = app.Coordination

// The ways to run Create Order.
const (
	Orchestration = app.Orchestration
	Choreography  = app.Choreography
)

// Config is the module's settings.
type Config struct {
	Cards        Cards
	Coordination Coordination
	// MaxPending is how many orders may await approval. Zero means the default.
	MaxPending int
}

// New declares the module's sagas, message handlers and routes.
func New(deps module.Deps, config Config) {
	orders, carts := postgres.NewOrders(deps.Store), postgres.NewCarts(deps.Store, deps.Inbox)
	service := &app.Service{
		Orders:       orders,
		Carts:        carts,
		Restaurants:  postgres.NewRestaurants(deps.Store),
		Menus:        postgres.NewMenus(deps.Store),
		Counters:     postgres.NewCounters(deps.Store),
		Days:         postgres.NewDays(deps.Store),
		Customers:    postgres.NewCustomers(deps.Store),
		Sagas:        app.RegisterSagas(deps.Desk.Engine()),
		Cards:        config.Cards,
		Coordination: config.Coordination,
		Backlog:      app.Backlog{Limit: cmp.Or(config.MaxPending, app.DefaultMaxPending)},
		Currency:     deps.Currency,
		Clock:        deps.Clock,
		IDs:          deps.IDs,
	}
	watches := inbound.Watches{Order: orders.Watch, Cart: carts.Watch}
	inbound.Audit(deps, orders)
	inbound.Attention(deps, service)
	erasure.On[identitymsg.PersonErased](deps.Inbox, orders.Table)
	inbound.Messages(deps, service)
	inbound.API(deps, service, watches)
	inbound.Pages(deps, service, watches)
}
