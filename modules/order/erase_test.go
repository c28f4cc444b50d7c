package order_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"ftgo/modules/consumer/consumermsg"
	"ftgo/modules/delivery/deliverymsg"
	"ftgo/modules/identity/identitymsg"
	"ftgo/modules/kitchen/kitchenmsg"
	"ftgo/modules/order/ordermsg"
	"ftgo/platform/module/moduletest"
)

const withoutNuts = `{"menuItemId": "curry", "quantity": 1, "note": "No nuts"}`

func (s scene) erase() { s.Publish(s.consumer, identitymsg.PersonErased{ConsumerID: s.consumer}) }

func TestErasingAPersonKeepsTheirOrdersSums(t *testing.T) {
	t.Parallel()
	s := start(t)
	o := s.approved(line("curry", 1), toTheDoor+`, "note": "Ring twice"`)
	s.Publish(o.id, deliverymsg.DeliveryCompleted{OrderID: o.id})

	s.erase()

	s.Get(o.path).Has("orderTotal", "12.34").Has("customerName", "").Has("note", "").Has("deliveryAddress.street1", "")
}

func TestAnOrderThatIsErasedOnItsWayIsDeliveredAndThenForgotten(t *testing.T) {
	t.Parallel()
	s := start(t)
	o := s.place(withoutNuts, toTheDoor)
	payment := s.upToPayment()

	s.erase()
	payment.Reply()
	moduletest.Expect[kitchenmsg.ConfirmTicket](s.Module).Reply()

	approved := moduletest.Events[ordermsg.OrderApproved](s.Module)[0].Order
	require.Equal(t, consumermsg.Contact{}, approved.Customer)
	require.Equal(t, "1 High St", approved.DeliverTo.Street1)
	require.True(t, approved.Erased)

	s.Post(o.path+"/revise", revision(line("curry", 2))).Is(http.StatusAccepted)
	s.finishRevision()
	s.Get(o.path).Has("customerName", "").Has("lineItems.0.note", "No nuts")

	s.Publish(o.id, deliverymsg.DeliveryCompleted{OrderID: o.id})
	s.Get(o.path).Has("state", "COMPLETED").Has("lineItems.0.note", "").Has("deliveryAddress.street1", "")
	require.Equal(t, []ordermsg.OrderErased{{OrderID: o.id}}, moduletest.Events[ordermsg.OrderErased](s.Module))
}

func TestARejectionDoesNotBringAnErasedNameBack(t *testing.T) {
	t.Parallel()
	s := start(t)
	o := s.place(withoutNuts, toTheDoor)
	moduletest.Expect[consumermsg.VerifyConsumer](s.Module).ReplyWith(ada)

	s.erase()
	moduletest.Expect[kitchenmsg.ReserveStock](s.Module).Refuse("Curry is sold out.")
	moduletest.Expect[consumermsg.ReleaseCredit](s.Module).Reply()

	s.Get(o.path).Has("state", "REJECTED").Has("customerName", "").Has("lineItems.0.note", "").Has("deliveryAddress.street1", "")
}

func TestErasureDropsWhyACustomerCancelled(t *testing.T) {
	t.Parallel()
	s := start(t)
	o := s.approved(line("curry", 1), "")
	s.customer.Post(o.path+"/cancel", `{"reason": "Ada is in hospital"}`).Is(http.StatusAccepted)

	s.erase()
	s.finishCancel()

	s.Get(o.path).Has("state", "CANCELLED").Has("reason", "")
}

func TestErasureReachesEveryOrderOfARegular(t *testing.T) {
	t.Parallel()
	s := start(t)
	first := s.approved(line("curry", 1), "")
	for range 200 {
		s.place(line("curry", 1), "")
	}

	s.erase()

	s.Get(first.path).Has("state", "APPROVED").Has("customerName", "")
}
