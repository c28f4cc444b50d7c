// Package system puts the modules together. It is the only place that knows them all.
package system

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"time"

	"ftgo/modules/accounting"
	"ftgo/modules/identity"
	"ftgo/modules/identity/identitymsg"
	"ftgo/modules/notification"
	"ftgo/modules/order"
	"ftgo/platform/clock"
	"ftgo/platform/contract"
	"ftgo/platform/database"
	"ftgo/platform/id"
	"ftgo/platform/messaging"
	"ftgo/platform/module"
	"ftgo/platform/money"
	"ftgo/platform/route"
	"ftgo/web"
)

// Config is an installation's settings.
type Config struct {
	Version string
	// PublicURL is where people reach the site, with no slash at the end.
	PublicURL      string
	Currency       money.Currency
	Payments       accounting.Payments
	Coordination   order.Coordination
	AcceptTimeout  time.Duration
	TrustedProxies []netip.Prefix
	Mail           notification.Config
}

// System is every module on one bus, behind one handler.
type System struct {
	module.Host
	Identity *identity.Module
	Handler  http.Handler
}

// New declares every module on a bus, which the caller then starts. The bus brings the database,
// the clock and the ids, so a test can run the whole system step by step.
func New(bus *messaging.Bus, config Config) (*System, error) {
	s := &System{Host: module.Host{
		Bus: bus, Routes: route.NewTable(config.Version, bus.Log, web.ErrorPage), Currency: config.Currency, PublicURL: config.PublicURL,
	}}
	s.Routes.TrustProxies(config.TrustedProxies)
	web.Assets(s.Routes.For("web"))
	if err := s.declareModules(config); err != nil {
		return nil, err
	}
	s.Handler = s.handler()
	return s, nil
}

// Start migrates a database and runs every module on it. With no currency it takes the stored one.
func Start(ctx context.Context, databaseURL string, log *slog.Logger, config Config) (*System, error) {
	return start(ctx, databaseURL, messaging.Config{Log: log}, func(bus *messaging.Bus) (_ *System, err error) {
		if config.Currency, err = fixCurrency(ctx, bus.DB, config.Currency); err != nil {
			return nil, err
		}
		return New(bus, config)
	})
}

// StartIdentity migrates a database and runs identity alone, for a command that does not know the
// installation's settings. The other modules are only declared, so that its events reach their inboxes.
func StartIdentity(ctx context.Context, databaseURL string, log *slog.Logger) (*System, error) {
	alone := func(name contract.Module) bool { return name == identitymsg.Module }
	return start(ctx, databaseURL, messaging.Config{Log: log, Runs: alone}, func(bus *messaging.Bus) (*System, error) {
		return New(bus, Config{Currency: defaultCurrency, Payments: accounting.None})
	})
}

func start(ctx context.Context, databaseURL string, bus messaging.Config, build func(*messaging.Bus) (*System, error)) (_ *System, err error) {
	db, err := database.Open(ctx, databaseURL)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = db.Close()
		}
	}()
	if err := Migrate(ctx, db); err != nil {
		return nil, err
	}
	bus.DB, bus.Clock, bus.IDs = db, clock.System{}, id.Random{}
	s, err := build(messaging.New(bus))
	if err != nil {
		return nil, err
	}
	return s, s.Bus.Start()
}

// Stop finishes the work in hand, and closes the database that Start opened.
func (s *System) Stop() {
	s.Bus.Stop()
	_ = s.Bus.DB.Close() // All has been committed.
}
