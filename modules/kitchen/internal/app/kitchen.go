package app

import (
	"context"
	"errors"

	"ftgo/modules/identity/identitymsg"
	"ftgo/modules/kitchen/internal/domain"
	"ftgo/modules/order/ordermsg"
	"ftgo/modules/restaurant/restaurantmsg"
	"ftgo/platform/aggregate"
	"ftgo/platform/contract"
	"ftgo/platform/id"
)

// erasedAtOnce bounds the tickets that one erasure message loads.
const erasedAtOnce = 200

// SetAutoAccept has a kitchen's tickets accept themselves, or wait for a cook.
func (s *Service) SetAutoAccept(ctx context.Context, restaurantID id.Restaurant, on bool) error {
	return aggregate.Change(ctx, s.Kitchens, restaurantID, func(k *domain.Kitchen) error {
		k.SetAutoAccept(on)
		return nil
	})
}

// Attend counts a ticket that a kitchen answered or missed.
func (s *Service) Attend(ctx context.Context, e domain.Attendance) error {
	kitchen, err := s.kitchenOf(ctx, e.RestaurantID)
	if err != nil || !kitchen.Attend(e.Answered) {
		return err
	}
	return s.Kitchens.Save(ctx, kitchen)
}

// CopyProfile keeps what the kitchen needs of a restaurant's profile.
func (s *Service) CopyProfile(ctx context.Context, e restaurantmsg.ProfileChanged) error {
	kitchen, err := s.kitchenOf(ctx, e.RestaurantID)
	if err != nil || !kitchen.Copy(e.Version, e.Profile) {
		return err
	}
	return errors.Join(s.Kitchens.Save(ctx, kitchen),
		s.adaptStock(ctx, e.RestaurantID, func(st *domain.Stock) { st.CapSlots(e.Profile.Slots.Cap, s.Clock.Now()) }))
}

// CopyMenu keeps the names of a restaurant's items.
func (s *Service) CopyMenu(ctx context.Context, e restaurantmsg.MenuChanged) error {
	menu, err := aggregate.FindOr(ctx, s.Menus, domain.BlankMenu(e.RestaurantID))
	if err != nil || !menu.Copy(e.Version, e.Menu) {
		return err
	}
	return errors.Join(s.Menus.Save(ctx, menu),
		s.adaptStock(ctx, e.RestaurantID, func(st *domain.Stock) { st.KeepOnly(menu.Snapshot().Items, s.Clock.Now()) }))
}

// Erase forgets a customer on their tickets. If there are many, it sends itself the rest of the job.
func (s *Service) Erase(ctx context.Context, e identitymsg.PersonErased) error {
	tickets, err := s.Tickets.Naming(ctx, e.ConsumerID, erasedAtOnce)
	if err != nil {
		return err
	}
	if err := aggregate.ChangeEach(ctx, s.Tickets, tickets, (*domain.Ticket).Erase); err != nil || len(tickets) < erasedAtOnce {
		return err
	}
	return s.Outbox.Post(ctx, contract.Remind(e.ConsumerID, s.Clock.Now(), e))
}

// EraseLate forgets the customer on a ticket that may have been made after their erasure.
func (s *Service) EraseLate(ctx context.Context, e ordermsg.OrderErased) error {
	ticket, err := s.Tickets.Find(ctx, e.OrderID)
	if err != nil || ticket == nil {
		return err
	}
	ticket.Erase()
	return s.Tickets.Save(ctx, ticket)
}

// kitchenOf does not wait for the restaurant's profile, which an order can overtake.
func (s *Service) kitchenOf(ctx context.Context, restaurantID id.Restaurant) (*domain.Kitchen, error) {
	return aggregate.FindOr(ctx, s.Kitchens, domain.BlankKitchen(restaurantID))
}

// adaptStock changes a kitchen's stock, if it keeps any.
func (s *Service) adaptStock(ctx context.Context, restaurantID id.Restaurant, change func(*domain.Stock)) error {
	stock, err := s.Stocks.Find(ctx, restaurantID)
	if err != nil || stock == nil {
		return err
	}
	change(stock)
	return s.Stocks.Save(ctx, stock)
}
