package e2e_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ftgo/e2e/harness"
)

func TestOneCheckoutSentFiveTimesAtOnceIsOneOrderAndOneHold(t *testing.T) {
	t.Parallel()
	server := harness.Start(t)
	shop := server.OpenShop()
	keyed := shop.Through(shop.With("Idempotency-Key", "friday-dinner"))

	answers := harness.AtOnce(5, func(int) harness.Response { return keyed.Order(harness.GoodCard, harness.Line("curry", 5)) })

	order := answers[0].Has("state", "APPROVED").Has("orderTotal", "61.70").Field("orderId")
	require.Equal(t, map[string]int{order: 5}, tally(answers, "orderId"))
	shop.Orders().Has("orders.#", "1")
	shop.Get("/api/payments/"+order).Has("state", "AUTHORIZED").Has("authorized", "61.70")
	require.Equal(t, 1, holds(t, server))
	keyed.Order(harness.GoodCard, curry).Is(http.StatusUnprocessableEntity)
}

func TestTheSameBasketOrderedTwiceIsTwoOrders(t *testing.T) {
	t.Parallel()
	server := harness.Start(t)
	shop := server.OpenShop()

	first, second := shop.Approved(harness.GoodCard, curry), shop.Approved(harness.GoodCard, curry)

	require.NotEqual(t, first, second)
	shop.Orders().Has("orders.#", "2")
	require.Equal(t, 2, holds(t, server))
}

func TestANewPriceStopsACheckoutAndLeavesPlacedOrdersAlone(t *testing.T) {
	t.Parallel()
	shop := harness.Start(t).OpenShop()
	placed := shop.Approved(harness.GoodCard, curry)
	expecting := func(total string) harness.Response {
		return shop.Waiting().Post("/api/orders", `{"expectedTotal":%q,%s`, total, strings.TrimPrefix(shop.Checkout(harness.GoodCard, curry), "{"))
	}

	shop.Put("/api/restaurants/"+shop.Restaurant+"/menu", `{"menuItems":[{"id":"curry","name":"Lamb Curry","price":"13.50"}]}`).Succeeds()

	expecting("12.34").Is(http.StatusConflict).Says("12.34").Says("13.50")
	shop.Orders().Has("orders.#", "1")
	shop.Get("/api/orders/"+placed).Has("orderTotal", "12.34").Has("lineItems.0.price", "12.34")
	expecting("13.50").Has("state", "APPROVED").Has("orderTotal", "13.50")
}

func TestABadBasketIsRefusedByItsLineAndNothingIsStored(t *testing.T) {
	t.Parallel()
	shop := harness.Start(t).OpenShop()
	shop.Post("/api/restaurants", `{"name":"Next Door","address":{"street1":"2 Mill Lane","city":"Oakland","zip":"94611"},
		"menu":{"menuItems":[{"id":"pizza","name":"Pizza","price":"9.00"}]}}`).Succeeds()

	for name, c := range map[string]struct {
		lines []string
		cause string
	}{
		"none of an item":           {[]string{curry, harness.Line("naan", 0)}, "Line 2"},
		"fewer than none":           {[]string{curry, harness.Line("naan", -1)}, "Line 2"},
		"half of one":               {[]string{curry, `{"menuItemId":"naan","quantity":1.5}`}, "lineItems[1].quantity"},
		"a thousand":                {[]string{curry, harness.Line("naan", 1000)}, "Line 2"},
		"an unknown item":           {[]string{curry, harness.Line("soup", 1)}, "Line 2"},
		"another restaurant's item": {[]string{curry, harness.Line("pizza", 1)}, "Line 2"},
		"no lines":                  {nil, "at least one"},
		"under the minimum":         {[]string{naan}, "$5.00"},
	} {
		t.Run(name, func(t *testing.T) {
			shop.Through(shop.For(t)).Order(harness.GoodCard, c.lines...).Is(http.StatusUnprocessableEntity).Says(c.cause)
		})
	}
	shop.Orders().Has("orders.#", "0")
}

func TestTheLastPortionGoesToOneOfTenBuyers(t *testing.T) {
	t.Parallel()
	server := harness.Start(t)
	shop := server.OpenShop()
	shop.Stock("curry", 1)

	answers := harness.AtOnce(10, func(int) harness.Response { return shop.Order(harness.GoodCard, curry) })

	require.Equal(t, map[string]int{"APPROVED": 1, "REJECTED": 9}, tally(answers, "state"))
	shop.Get(shop.StockPath("curry")).Has("portions", "0")
	require.Equal(t, 1, holds(t, server))
}

func TestARejectedOrderSaysWhyAndKeepsNothing(t *testing.T) {
	t.Parallel()
	server := harness.Start(t)
	for name, c := range map[string]struct {
		blocked         bool
		payment, reason string
		curries, naans  int
	}{
		"a blocked consumer": {blocked: true, payment: harness.Account, curries: 1, naans: 1, reason: "blocked"},
		"a sold-out item":    {payment: harness.Account, curries: 1, naans: 3, reason: "Garlic Naan"},
		"too little credit":  {payment: harness.Account, curries: 5, naans: 1, reason: "credit"},
		"a declined card":    {payment: harness.Card("sandbox-declined"), curries: 1, naans: 1, reason: "declined"},
		"an expired card":    {payment: harness.Card("sandbox-expired"), curries: 1, naans: 1, reason: "expired"},
	} {
		t.Run(name, func(t *testing.T) {
			shop := server.For(t).OpenShop()
			shop.Stock("curry", 5)
			shop.Stock("naan", 2)
			if c.blocked {
				shop.Post("/api/consumers/"+shop.Consumer+"/block", "{}").Succeeds()
			}

			order := shop.Order(c.payment, harness.Line("curry", c.curries), harness.Line("naan", c.naans)).Is(http.StatusCreated).Has("state", "REJECTED")

			require.Contains(t, order.Field("reason"), c.reason)
			if ticket := shop.Get("/api/tickets/" + order.Field("orderId")); ticket.Status != http.StatusNotFound {
				ticket.Has("state", "CREATE_REJECTED")
			}
			shop.Get(shop.StockPath("curry")).Has("portions", "5")
			shop.Get(shop.StockPath("naan")).Has("portions", "2")
			shop.Get("/api/consumers/"+shop.Consumer).Has("availableCredit", "50.00")
			require.Zero(t, holds(t, server))
		})
	}
}
