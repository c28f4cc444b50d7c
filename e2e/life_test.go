package e2e_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"ftgo/e2e/harness"
)

func TestACancelThatRacesTheKitchenEndsOneWayOrTheOther(t *testing.T) {
	t.Parallel()
	server := harness.Start(t)
	shop := server.OpenShop()
	for range 10 {
		orders := harness.AtOnce(20, func(int) harness.Response { return shop.Order(harness.GoodCard, curry) })
		at := func(i int) string { return orders[i].Field("orderId") }
		harness.AtOnce(len(orders), func(i int) harness.Response { return shop.Post("/api/tickets/"+at(i)+"/accept", "{}") })

		answers := harness.AtOnce(2*len(orders), func(i int) harness.Response {
			if i%2 == 0 {
				return shop.Waiting().Post("/api/orders/"+at(i/2)+"/cancel", "{}")
			}
			if i%4 == 1 { // A look first, so that the cancel sometimes wins.
				shop.Get("/api/orders/" + at(i/2))
			}
			return shop.Post("/api/tickets/"+at(i/2)+"/preparing", "{}")
		})

		for i := range orders {
			cancel, cook, payment := answers[2*i], answers[2*i+1], "/api/payments/"+at(i)
			if cancel.Status == http.StatusOK {
				cancel.Has("state", "CANCELLED")
				cook.Is(http.StatusConflict)
				shop.Get(payment).Has("state", "VOIDED").Has("captured", "0.00")
			} else {
				cancel.Is(http.StatusConflict)
				cook.Has("state", "PREPARING")
				shop.Get("/api/orders/"+at(i)).Has("state", "APPROVED")
				shop.Eventually(payment, "captured", "12.34")
			}
		}
	}
	harness.Run(t, "", server.Verify()...)
}

func TestACancelWaitsForTheLockOrIsToldToRetry(t *testing.T) {
	t.Parallel()
	server := harness.Start(t)
	shop, resume := server.OpenShop(), stallBank(t, server)
	order := "/api/orders/" + shop.Post("/api/orders", "%s", shop.Checkout(harness.Card("sandbox-slow"), curry)).Field("orderId")

	require.Equal(t, "1", shop.Post(order+"/cancel", "{}").Is(http.StatusConflict).Header.Get("Retry-After"))
	resume()
	shop.Waiting().Post(order+"/cancel", "{}").Is(http.StatusOK).Has("state", "CANCELLED")
}

func TestOfTwoRemovalsThatTogetherBreakTheMinimumOneIsRefused(t *testing.T) {
	t.Parallel()
	shop := harness.Start(t).OpenShop()
	order := "/api/orders/" + shop.Approved(harness.GoodCard, harness.Line("naan", 1), harness.Line("naan", 1), harness.Line("naan", 1))

	answers := harness.AtOnce(2, func(i int) harness.Response {
		return shop.Waiting().Post(order+"/revise", `{"revisedOrderLineItems": [{"lineId": "%d", "quantity": 0}]}`, i+1)
	})

	require.ElementsMatch(t, []int{http.StatusOK, http.StatusConflict}, []int{answers[0].Status, answers[1].Status})
	require.Contains(t, answers[0].Body+answers[1].Body, "the minimum order is $5.00")
	shop.Get(order).Has("state", "APPROVED").Has("orderTotal", "6.00")
}

func TestAnOrderIsDeliveredWithNoWaitBetweenCalls(t *testing.T) {
	t.Parallel()
	server := harness.Start(t, "--coordination", "choreography")
	shop := server.OpenShop()
	courier := shop.Post("/api/couriers", `{"name": {"firstName": "Kit", "lastName": "Moss"}}`).Field("id")
	shop.Post("/api/couriers/"+courier+"/availability", `{"available": true}`).Succeeds()
	toTheDoor := harness.GoodCard + `, "deliveryAddress": {"street1": "2 Elm St", "city": "Oakland", "zip": "94611"}`
	order := shop.Approved(toTheDoor, curry)

	shop.Post("/api/tickets/"+order+"/accept", "{}").Is(http.StatusOK)
	shop.Get("/api/deliveries/"+order).Has("state", "SCHEDULED").Has("assignedCourier", courier)
	shop.Post("/api/deliveries/"+order+"/delivered", "{}").Is(http.StatusConflict)
	for _, step := range []string{"preparing", "ready", "pickedup"} {
		shop.Post("/api/tickets/"+order+"/"+step, "{}").Is(http.StatusOK)
	}
	shop.Post("/api/deliveries/"+order+"/delivered", "{}").Has("state", "DELIVERED")

	shop.Get("/api/orders/"+order).Has("state", "COMPLETED")
	harness.Run(t, "", server.Verify()...)
}
