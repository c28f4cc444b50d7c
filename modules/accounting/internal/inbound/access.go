package inbound

import (
	"context"
	"slices"

	"ftgo/modules/accounting/internal/app"
	"ftgo/modules/accounting/internal/domain"
	"ftgo/platform/auth"
	"ftgo/platform/fault"
	"ftgo/platform/id"
	"ftgo/platform/idempotency"
	"ftgo/platform/module"
	"ftgo/platform/money"
	"ftgo/platform/unit"
)

var (
	customers = auth.Only(auth.Consumer, auth.Guest)
	staff     = auth.Only(auth.Owner, auth.Staff)
	involved  = auth.Only(auth.Consumer, auth.Guest, auth.Owner, auth.Staff)
	owners    = auth.Only(auth.Owner)
	holders   = auth.Only(auth.Owner, auth.Courier, auth.Consumer)
)

// Payments is the table of payments, which the API also watches.
type Payments = *unit.Table[id.Order, *domain.Payment]

// desk is what the API and the pages share: who may see what, and the reading of their input.
type desk struct {
	module.Deps
	service  *app.Service
	payments Payments
}

// Routes declares the module's JSON routes and pages.
func Routes(deps module.Deps, service *app.Service, payments Payments) {
	d := desk{Deps: deps, service: service, payments: payments}
	api{d}.declare()
	pages{d}.declare()
}

// party says whether a caller has a given part in a payment.
type party func(auth.Principal, domain.PaymentSnapshot) bool

func isCustomer(p auth.Principal, s domain.PaymentSnapshot) bool { return p.ActsFor(s.ConsumerID) }
func isStaff(p auth.Principal, s domain.PaymentSnapshot) bool    { return p.WorksAt(s.RestaurantID) }
func isInvolved(p auth.Principal, s domain.PaymentSnapshot) bool {
	return isCustomer(p, s) || isStaff(p, s)
}

// payment returns a payment, which for anyone but the party does not exist.
func (d desk) payment(ctx context.Context, orderID id.Order, may party) (*domain.Payment, error) {
	payment, err := d.payments.Get(ctx, orderID)
	if err == nil && !may(auth.From(ctx), payment.Snapshot()) {
		return nil, d.payments.NotFound()
	}
	return payment, err
}

// change runs a use case on a payment, if the caller is the party.
func (d desk) change(ctx context.Context, orderID id.Order, may party, useCase func(context.Context) error) error {
	if _, err := d.payment(ctx, orderID, may); err != nil {
		return err
	}
	return d.Inbox.Do(ctx, useCase, orderID)
}

func (d desk) refund(ctx context.Context, key string, order app.RefundOrder) (domain.RefundID, error) {
	if _, err := d.payment(ctx, order.OrderID, isStaff); err != nil {
		return domain.RefundID{}, err
	}
	order.By = auth.From(ctx).ID
	return idempotency.Once(ctx, d.Keys, idempotency.Of(ctx, "refund "+order.OrderID.String(), key, order),
		func(ctx context.Context) (domain.RefundID, error) { return d.service.Refund(ctx, order) }, order.OrderID)
}

// receipt returns the sale behind a payment that was taken.
func (d desk) receipt(ctx context.Context, payment domain.PaymentSnapshot) (domain.SaleSnapshot, error) {
	sale, err := d.service.Sale(ctx, payment.ID)
	if err != nil {
		return domain.SaleSnapshot{}, err
	}
	if payment.State != domain.Captured || sale.Snapshot().Order == "" {
		return domain.SaleSnapshot{}, fault.New(fault.Conflict, "There is no receipt until the order has been charged.")
	}
	return sale.Snapshot(), nil
}

// accountName is an account's id, or the kind of a house account, such as "platform".
type accountName string

func nameOf(holder domain.Holder) accountName {
	if holder.IsHouse() {
		return accountName(holder.Kind)
	}
	return accountName(holder.ID.String())
}

var errNoAccount = fault.New(fault.NotFound, "There is no such account.")

// account returns an account, which for anyone but its holder and operators does not exist.
func (d desk) account(ctx context.Context, name accountName) (domain.AccountSnapshot, error) {
	var found *domain.Account
	accountID, err := id.Parse[domain.AccountID](string(name))
	switch kind := domain.AccountKind(name); {
	case slices.Contains(domain.HouseKinds, kind):
		found, err = d.service.Account(ctx, domain.House(kind))
	case err != nil:
		err = errNoAccount
	default:
		found, err = d.service.Accounts.Get(ctx, accountID)
	}
	if err != nil {
		return domain.AccountSnapshot{}, err
	}
	s, caller := found.Snapshot(), auth.From(ctx)
	holds := map[domain.AccountKind]bool{
		domain.Restaurant: caller.Owns(id.Restaurant(s.ID)), domain.Courier: caller.Delivers(id.Courier(s.ID)), domain.Consumer: caller.ActsFor(id.Consumer(s.ID)),
	}
	if !holds[s.Kind] && !caller.IsAdmin() {
		return domain.AccountSnapshot{}, errNoAccount
	}
	return s, nil
}

func (d desk) amount(typed money.Decimal) (money.Amount, error) {
	amount, err := d.Currency.Parse(typed)
	if refusal := fault.As(err); refusal != nil {
		return 0, refusal.At("amount")
	}
	return amount, err
}
