package app

import (
	"context"

	"ftgo/modules/delivery/internal/domain"
	"ftgo/modules/identity/identitymsg"
	"ftgo/modules/order/ordermsg"
	"ftgo/platform/aggregate"
	"ftgo/platform/contract"
	"ftgo/platform/id"
)

// forgottenAtOnce bounds the deliveries that one message loads.
const forgottenAtOnce = 200

// ErasureDue is what is left of an erasure: a consumer's deliveries after the given one.
type ErasureDue struct {
	ConsumerID id.Consumer `json:"consumerId"`
	After      id.Order    `json:"after"`
}

// EventName implements contract.Event.
func (ErasureDue) EventName() contract.Name { return "delivery.ErasureDue" }

// Forget drops a person's details from their deliveries.
func (s *Service) Forget(ctx context.Context, e identitymsg.PersonErased) error {
	return s.ForgetMore(ctx, ErasureDue{ConsumerID: e.ConsumerID})
}

// ForgetMore does so for a page of deliveries, and sends itself the rest of the job.
func (s *Service) ForgetMore(ctx context.Context, e ErasureDue) error {
	deliveries, err := s.Deliveries.Matching(ctx, Filter{Consumer: e.ConsumerID, After: e.After, Limit: forgottenAtOnce})
	if err != nil {
		return err
	}
	if err := aggregate.ChangeEach(ctx, s.Deliveries, deliveries, (*domain.Delivery).Forget); err != nil || len(deliveries) < forgottenAtOnce {
		return err
	}
	e.After = deliveries[len(deliveries)-1].ID()
	return s.Outbox.Post(ctx, contract.Remind(e.ConsumerID, s.Clock.Now(), e))
}

// ForgetLate drops what a delivery still needed when its customer was erased.
func (s *Service) ForgetLate(ctx context.Context, e ordermsg.OrderErased) error {
	return s.follow(ctx, e.OrderID, (*domain.Delivery).Forget)
}
