package harness

import (
	"fmt"
	"net/http"
	"strings"
)

// Ways to pay, as an order's JSON has them.
const (
	Cash    = `{"method":"cash"}`
	Account = `{"method":"account"}`
	// GoodCard is a sandbox card that authorises.
	GoodCard = `{"method":"card","token":"sandbox-ok"}`
)

// Card is the payment for a sandbox card's token.
func Card(token string) string { return fmt.Sprintf(`{"method":"card","token":%q}`, token) }

// Line is an order's line as JSON.
func Line(item string, quantity int) string {
	return fmt.Sprintf(`{"menuItemId":%q,"quantity":%d}`, item, quantity)
}

// Shop is a restaurant and a consumer to order from it, with a client to do so.
type Shop struct {
	Client
	Restaurant, Consumer string
}

// OpenShop adds the restaurant Ajar Door, which sells "curry" (Lamb Curry, 12.34) and "naan"
// (Garlic Naan, 3.00) with a minimum of 5.00, and a consumer who has 50.00 of credit.
func (c Client) OpenShop() Shop {
	c.t.Helper()
	restaurant := c.Post("/api/restaurants", `{
		"name": "Ajar Door", "address": {"street1": "1 Mill Lane", "city": "Oakland", "zip": "94611"}, "orderMinimum": "5.00",
		"menu": {"menuItems": [{"id": "curry", "name": "Lamb Curry", "price": "12.34"}, {"id": "naan", "name": "Garlic Naan", "price": "3.00"}]}
	}`).Succeeds()
	consumer := c.Post("/api/consumers", `{"name": {"firstName": "Ada", "lastName": "Okafor"}, "creditLimit": "50.00"}`).Succeeds()
	return Shop{Client: c, Restaurant: restaurant.Field("id"), Consumer: consumer.Field("consumerId")}
}

// Through returns the shop as another client reaches it.
func (s Shop) Through(c Client) Shop {
	s.Client = c
	return s
}

// Checkout is the body of an order.
func (s Shop) Checkout(payment string, lines ...string) string {
	return fmt.Sprintf(`{"consumerId":%q,"restaurantId":%q,"payment":%s,"lineItems":[%s]}`, s.Consumer, s.Restaurant, payment, strings.Join(lines, ","))
}

// Order places an order, and waits for its outcome.
func (s Shop) Order(payment string, lines ...string) Response {
	return s.Waiting().Post("/api/orders", "%s", s.Checkout(payment, lines...))
}

// Approved places an order that must be approved, and returns its id.
func (s Shop) Approved(payment string, lines ...string) string {
	s.t.Helper()
	return s.Order(payment, lines...).Is(http.StatusCreated).Has("state", "APPROVED").Field("orderId")
}

// Orders lists the restaurant's orders.
func (s Shop) Orders() Response {
	s.t.Helper()
	return s.Get("/api/orders?limit=500&restaurantId=" + s.Restaurant).Is(http.StatusOK)
}

// StockPath is where an item's portions are read and set.
func (s Shop) StockPath(item string) string {
	return "/api/kitchens/" + s.Restaurant + "/stock/" + item
}

// Stock sets an item's portions.
func (s Shop) Stock(item string, portions int) {
	s.t.Helper()
	s.Put(s.StockPath(item), `{"portions":%d}`, portions).Succeeds()
}
