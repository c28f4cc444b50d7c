// Package inbound adapts messages and HTTP requests to the order module's use cases.
package inbound

import (
	"ftgo/modules/order/internal/app"
	"ftgo/modules/order/ordermsg"
	"ftgo/platform/id"
	"ftgo/platform/messaging"
	"ftgo/platform/module"
)

// Messages declares what the module handles.
func Messages(deps module.Deps, s *app.Service) {
	in := deps.Inbox
	messaging.Handle(in, s.Explain)
	messaging.Handle(in, s.Approve)
	messaging.Handle(in, s.Reject)
	messaging.Handle(in, s.ConfirmCancel)
	messaging.Handle(in, s.ConfirmRevision)
	messaging.Handle(in, s.Unlock)

	messaging.On(in, s.AwaitPayment)
	messaging.On(in, s.NoteAccepted)
	messaging.On(in, s.NoteDeclined)
	messaging.On(in, s.NoteCooking)
	messaging.On(in, s.NoteReady)
	messaging.On(in, s.NotePickedUp)
	messaging.On(in, s.NoteCourier)
	messaging.On(in, s.NoteDelivered)
	messaging.On(in, s.NoteUndelivered)
	messaging.On(in, s.CountSale, messaging.Loads(func(e ordermsg.OrderCompleted) id.Restaurant { return e.Order.RestaurantID }))

	messaging.On(in, s.CopyProfile)
	messaging.On(in, s.CopyMenu)
	messaging.On(in, s.CopyAvailability)
	messaging.On(in, s.CopyCustomer)
	messaging.On(in, s.Forget)
}
