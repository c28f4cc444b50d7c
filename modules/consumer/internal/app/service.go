// Package app has the consumer module's use cases.
package app

import (
	"context"

	"ftgo/modules/consumer/internal/domain"
	"ftgo/modules/identity/identitymsg"
	"ftgo/platform/aggregate"
	"ftgo/platform/id"
	"ftgo/platform/money"
	"ftgo/platform/reservation"
)

// Service is the use cases, and the ports that they need.
type Service struct {
	Consumers    aggregate.Repository[id.Consumer, *domain.Consumer]
	Reservations reservation.Repository[domain.Counted]
	IDs          id.Source
}

// Register adds a consumer.
func (s *Service) Register(ctx context.Context, details domain.Details, creditLimit money.Amount) (id.Consumer, error) {
	consumer, err := domain.Register(id.New[id.Consumer](s.IDs), details)
	if err != nil {
		return id.Consumer{}, err
	}
	consumer.LimitCredit(creditLimit)
	return consumer.ID(), s.Consumers.Save(ctx, consumer)
}

// Welcome adds the consumer of a user who has signed up.
func (s *Service) Welcome(ctx context.Context, e identitymsg.ConsumerSignedUp) error {
	return s.registerOnce(ctx, e.ConsumerID, domain.Details{Name: domain.Name{First: e.Name}, Email: string(e.Email)})
}

// Block stops a consumer's new orders, or allows them again.
func (s *Service) Block(ctx context.Context, consumerID id.Consumer, blocked bool) error {
	return aggregate.Change(ctx, s.Consumers, consumerID, func(c *domain.Consumer) error {
		c.Block(blocked)
		return nil
	})
}

// LimitCredit sets how much a consumer may owe.
func (s *Service) LimitCredit(ctx context.Context, consumerID id.Consumer, limit money.Amount) error {
	return aggregate.Change(ctx, s.Consumers, consumerID, func(c *domain.Consumer) error {
		c.LimitCredit(limit)
		return nil
	})
}

// registerOnce adds a consumer whose id another module chose, unless we know them already.
func (s *Service) registerOnce(ctx context.Context, consumerID id.Consumer, details domain.Details) error {
	if known, err := s.Consumers.Find(ctx, consumerID); err != nil || known != nil {
		return err
	}
	consumer, err := domain.Register(consumerID, details)
	if err != nil {
		return err
	}
	return s.Consumers.Save(ctx, consumer)
}
