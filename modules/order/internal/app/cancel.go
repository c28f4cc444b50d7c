package app

import (
	"context"
	"errors"

	"ftgo/modules/delivery/deliverymsg"
	"ftgo/modules/kitchen/kitchenmsg"
	"ftgo/modules/order/internal/domain"
	"ftgo/platform/contract"
	"ftgo/platform/id"
	"ftgo/platform/messaging/saga"
)

// CancelOrder takes an order from CANCEL_PENDING to CANCELLED, or back to APPROVED.
// Stock and credit are freed only after the pivot, so no other order can spend what may yet be needed.
var CancelOrder = saga.Define[cancelOrder]("cancel-order").
	OnTurnBack(cancelOrder.explain).
	OnAbort(cancelOrder.unlockOrder).
	Step("lock-ticket", cancelOrder.lockTicket, saga.Undo(cancelOrder.unlockTicket)).
	Pivot("void-payment", cancelOrder.voidPayment).
	Then("cancel-ticket", cancelOrder.cancelTicket).
	Then("cancel-delivery", cancelOrder.cancelDelivery, saga.When(cancelOrder.isDelivery)).
	Then("release-stock", cancelOrder.releaseStock).
	Then("release-credit", cancelOrder.releaseCredit, saga.When(cancelOrder.onAccount)).
	Then("cancel-order", cancelOrder.confirm)

type cancelOrder struct {
	orderRun
	Reason string `json:"reason"`
}

func (c cancelOrder) lockTicket() contract.Command {
	return kitchenmsg.BeginCancel{OrderID: c.OrderID, Run: c.Run}
}

func (c cancelOrder) cancelTicket() contract.Command {
	return kitchenmsg.ConfirmCancel{OrderID: c.OrderID, Run: c.Run}
}

func (c cancelOrder) cancelDelivery() contract.Command {
	return deliverymsg.CancelDelivery{OrderID: c.OrderID}
}

func (c cancelOrder) confirm() contract.Command {
	return ConfirmCancel{OrderID: c.OrderID, Run: c.Run, Reason: c.Reason}
}

// Cancel starts to cancel an order that the caller saw at the given edition, or at any if that is zero.
func (s *Service) Cancel(ctx context.Context, orderID id.Order, edition int, reason string) (id.Run, error) {
	order, err := s.orderAt(ctx, orderID, edition)
	if err != nil {
		return id.Run{}, err
	}
	return s.beginCancel(ctx, order, reason)
}

func (s *Service) beginCancel(ctx context.Context, order *domain.Order, reason string) (id.Run, error) {
	run := id.New[id.Run](s.IDs)
	if err := order.BeginCancel(run); err != nil {
		return run, err
	}
	order.LogOwn(s.Clock.Now())
	data := cancelOrder{orderRun: runOf(order.Snapshot()), Reason: reason}
	return run, errors.Join(s.Orders.Save(ctx, order), s.Sagas.cancel(ctx, run, order.ID(), data))
}

func (s *Service) orderAt(ctx context.Context, orderID id.Order, edition int) (*domain.Order, error) {
	order, err := s.Orders.Get(ctx, orderID)
	if err != nil {
		return nil, err
	}
	return order, order.CheckEdition(edition)
}
