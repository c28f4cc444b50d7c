// Package erasure erases a consumer from a table that has a row for each of their orders. It goes a
// page at a time, so that a regular's erasure delays nobody.
package erasure

import (
	"context"

	"ftgo/platform/aggregate"
	"ftgo/platform/contract"
	"ftgo/platform/id"
	"ftgo/platform/messaging"
	"ftgo/platform/unit"
)

// pageSize bounds the aggregates that one message loads.
const pageSize = 200

// Request is an event that asks for a consumer's erasure.
type Request interface {
	contract.Event
	Consumer() id.Consumer
}

// Erasable is an aggregate that has its order's id, and can forget the customer.
type Erasable interface {
	unit.Aggregate[id.Order]
	Erase()
}

// due is what is left of an erasure: a consumer's orders before the given one, or all if that is zero.
type due struct {
	ConsumerID id.Consumer `json:"consumerId"`
	Before     id.Order    `json:"before"`
}

func (due) EventName() contract.Name { return "erasure.Due" }

// On declares a module's handler of R. The table has a column consumer_id.
func On[R Request, A Erasable](inbox *messaging.Module, table *unit.Table[id.Order, A]) {
	erasePage := func(ctx context.Context, rest due) error {
		query := table.Query(ctx).Where("consumer_id = ?", rest.ConsumerID).Order("id DESC").Limit(pageSize)
		if !rest.Before.IsZero() {
			query = query.Where("id < ?", rest.Before)
		}
		page, err := table.List(query)
		if err != nil {
			return err
		}
		if err := aggregate.TellEach(ctx, table, page, A.Erase); err != nil || len(page) < pageSize {
			return err
		}
		rest.Before = page[len(page)-1].ID()
		return inbox.Bus().Store().Post(ctx, contract.Remind(rest.ConsumerID, inbox.Bus().Clock.Now(), rest))
	}
	messaging.On(inbox, func(ctx context.Context, request R) error { return erasePage(ctx, due{ConsumerID: request.Consumer()}) })
	messaging.On(inbox, erasePage)
}
