package main

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"ftgo/platform/money"
	"golang.org/x/sync/errgroup"

	"ftgo/bench/replay/orderlog"
)

// shop is a restaurant on the server, and a consumer for each client.
type shop struct {
	api        api
	restaurant string
	items      map[string][]string // Their ids, by the key of their name.
	consumers  []string
}

// openShop has the server read the menu file, as it would an owner's.
func openShop(ctx context.Context, a api, menu []byte, clients int) (*shop, error) {
	var restaurant struct {
		ID   string
		Menu struct{ MenuItems []struct{ ID, Name string } }
	}
	if err := a.post(ctx, "/restaurants", map[string]any{
		"name":    "Replay of " + time.Now().Format(time.DateTime),
		"address": map[string]string{"street1": "1 Replay Road", "city": "London", "zip": "N1 1AA"},
		"menu":    map[string][]struct{}{"menuItems": {}},
	}, &restaurant); err != nil {
		return nil, err
	}
	path := "/restaurants/" + restaurant.ID
	if err := a.call(ctx, http.MethodPost, path+"/menu/import", "application/octet-stream", menu, &struct{}{}); err != nil {
		return nil, err
	}
	if err := a.get(ctx, path, &restaurant); err != nil {
		return nil, err
	}
	s := &shop{api: a, restaurant: restaurant.ID, items: map[string][]string{}}
	for _, item := range restaurant.Menu.MenuItems {
		key := orderlog.Key(item.Name)
		s.items[key] = append(s.items[key], item.ID)
	}
	for i := range clients {
		var consumer struct{ ConsumerID string }
		name := map[string]string{"firstName": "Customer", "lastName": fmt.Sprint(i + 1)}
		if err := a.post(ctx, "/consumers", map[string]any{"name": name}, &consumer); err != nil {
			return nil, err
		}
		s.consumers = append(s.consumers, consumer.ConsumerID)
	}
	return s, nil
}

type lineItem struct {
	MenuItemID string `json:"menuItemId"`
	Quantity   int    `json:"quantity"`
}

// outcome is what became of one order of the log.
type outcome struct {
	number string
	lines  []lineItem
	took   time.Duration
	order  struct {
		OrderID, State, Reason string
		OrderTotal             money.Decimal
		Currency               money.Currency
	}
	ticket struct {
		State     string
		LineItems []struct{}
	}
	payment struct {
		State      string
		Authorized money.Decimal
	}
}

// replay places the orders, and then looks up each one's ticket and hold. Only the placing is timed.
func (s *shop) replay(ctx context.Context, orders []orderlog.Order) ([]outcome, time.Duration, error) {
	outcomes := make([]outcome, len(orders))
	for i, order := range orders {
		outcomes[i].number = order.Number
		for _, line := range order.Lines {
			ids := s.items[orderlog.Key(line.Item)]
			if len(ids) != 1 {
				return nil, 0, fmt.Errorf("order %s: the menu has %d items named %q", order.Number, len(ids), line.Item)
			}
			outcomes[i].lines = append(outcomes[i].lines, lineItem{MenuItemID: ids[0], Quantity: line.Quantity})
		}
	}
	began := time.Now()
	if err := s.each(ctx, outcomes, s.place); err != nil {
		return nil, 0, err
	}
	took := time.Since(began)
	return outcomes, took, s.each(ctx, outcomes, s.inspect)
}

// each shares the orders out among the clients.
func (s *shop) each(ctx context.Context, outcomes []outcome, do func(ctx context.Context, consumer string, o *outcome) error) error {
	clients, ctx := errgroup.WithContext(ctx)
	for first, consumer := range s.consumers {
		clients.Go(func() error {
			for i := first; i < len(outcomes); i += len(s.consumers) {
				if err := do(ctx, consumer, &outcomes[i]); err != nil {
					return fmt.Errorf("order %s: %w", outcomes[i].number, err)
				}
			}
			return nil
		})
	}
	return clients.Wait()
}

func (s *shop) place(ctx context.Context, consumer string, o *outcome) error {
	began := time.Now()
	err := s.api.post(ctx, "/orders", map[string]any{
		"consumerId": consumer, "restaurantId": s.restaurant, "lineItems": o.lines,
		"payment": map[string]string{"method": "card", "token": "sandbox-ok"},
	}, &o.order)
	o.took = time.Since(began)
	return err
}

func (s *shop) inspect(ctx context.Context, _ string, o *outcome) error {
	if !o.approved() {
		return nil
	}
	if err := s.api.get(ctx, "/tickets/"+o.order.OrderID, &o.ticket); err != nil {
		return err
	}
	return s.api.get(ctx, "/payments/"+o.order.OrderID, &o.payment)
}

func (o *outcome) approved() bool { return o.order.State == "APPROVED" }

func (o *outcome) hasTicket() bool {
	return o.ticket.State == "AWAITING_ACCEPTANCE" && len(o.ticket.LineItems) == len(o.lines)
}

func (o *outcome) hasHold() bool {
	return o.payment.State == "AUTHORIZED" && o.payment.Authorized == o.order.OrderTotal
}
