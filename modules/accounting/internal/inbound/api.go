package inbound

import (
	"context"

	"ftgo/modules/accounting/accountingmsg"
	"ftgo/modules/accounting/internal/app"
	"ftgo/modules/accounting/internal/domain"
	"ftgo/platform/auth"
	"ftgo/platform/fault"
	"ftgo/platform/id"
	"ftgo/platform/module"
	"ftgo/platform/money"
	"ftgo/platform/route"
)

type api struct {
	module.Deps
	service *app.Service
}

// API declares the module's JSON routes.
func API(deps module.Deps, service *app.Service) {
	a := api{deps, service}
	route.API(deps.Router, "GET /payments/{orderId}", "Get an order's payment", auth.Only(auth.Consumer, auth.Guest, auth.Owner, auth.Staff), a.getPayment)
}

type paymentJSON struct {
	OrderID    id.Order             `json:"orderId"`
	State      domain.PaymentState  `json:"state"`
	Method     accountingmsg.Method `json:"method,omitempty"`
	Authorized money.Decimal        `json:"authorized"`
	Captured   money.Decimal        `json:"captured"`
	Refunded   money.Decimal        `json:"refunded"`
	Reason     string               `json:"reason,omitempty"`
}

type paymentInput struct {
	OrderID id.Order `path:"orderId"`
}

func (a api) getPayment(ctx context.Context, in *paymentInput) (*route.JSON[paymentJSON], error) {
	if err := a.Inbox.CatchUp(ctx); err != nil {
		return nil, err
	}
	payment, err := a.service.Payments.Get(ctx, in.OrderID)
	if err != nil {
		return nil, err
	}
	s, caller := payment.Snapshot(), auth.From(ctx)
	if !caller.ActsFor(s.ConsumerID) && !caller.WorksAt(s.RestaurantID) {
		return nil, fault.New(fault.NotFound, "There is no such payment.")
	}
	return &route.JSON[paymentJSON]{Body: paymentJSON{
		OrderID: s.ID, State: s.State, Method: s.Method, Reason: s.Reason,
		Authorized: a.Currency.Decimal(s.Authorized()), Captured: a.Currency.Decimal(s.Captured()), Refunded: a.Currency.Decimal(s.Refunded()),
	}}, nil
}
