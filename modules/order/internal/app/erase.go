package app

import (
	"context"

	"ftgo/modules/identity/identitymsg"
	"ftgo/modules/order/internal/domain"
	"ftgo/platform/aggregate"
	"ftgo/platform/contract"
	"ftgo/platform/id"
)

// erasedAtOnce bounds the orders that one message loads, so that a regular's erasure delays nobody.
const erasedAtOnce = 200

// ErasureDue is what is left of an erasure: a consumer's orders before the given one.
type ErasureDue struct {
	ConsumerID id.Consumer `json:"consumerId"`
	Before     id.Order    `json:"before"`
}

// EventName implements contract.Event.
func (ErasureDue) EventName() contract.Name { return "order.ErasureDue" }

// Erase drops a person's details from their orders.
func (s *Service) Erase(ctx context.Context, e identitymsg.PersonErased) error {
	return s.EraseMore(ctx, ErasureDue{ConsumerID: e.ConsumerID})
}

// EraseMore erases a page of orders, and sends itself the rest of the job.
func (s *Service) EraseMore(ctx context.Context, e ErasureDue) error {
	orders, err := s.Orders.Matching(ctx, Filter{Consumers: []id.Consumer{e.ConsumerID}, Before: e.Before, Limit: erasedAtOnce})
	if err != nil {
		return err
	}
	if err := aggregate.ChangeEach(ctx, s.Orders, orders, (*domain.Order).Erase); err != nil || len(orders) < erasedAtOnce {
		return err
	}
	e.Before = orders[len(orders)-1].ID()
	return s.Outbox.Post(ctx, contract.Remind(e.ConsumerID, s.Clock.Now(), e))
}
