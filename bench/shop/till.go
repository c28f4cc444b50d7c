package shop

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"

	"ftgo/bench/replay/orderlog"
)

// The shape of a real takeaway's trade: 248 dishes, and 5.5 lines in an average order.
const (
	TakeawayItems = 248
	mostLines     = 10
	madeUpOrders  = 1500
	tillConsumers = 256
)

// MadeUp returns a menu file with so many items, and a log of orders from it.
func MadeUp(items int) (menu []byte, log []orderlog.Order) {
	random := rand.New(rand.NewPCG(1, 1))
	dish := func(i int) string { return "Chicken dish no. " + strconv.Itoa(i+1) }
	menu = []byte("Name,Category,Price\n")
	for i := range items {
		menu = fmt.Appendf(menu, "%s,Section %d,%d.95\n", dish(i), i/25+1, random.IntN(13))
	}
	for n := range madeUpOrders {
		order := orderlog.Order{Number: strconv.Itoa(n)}
		for range 1 + random.IntN(mostLines) {
			order.Lines = append(order.Lines, orderlog.Line{Item: dish(random.IntN(items)), Quantity: 1 + random.IntN(2)})
		}
		log = append(log, order)
	}
	return menu, log
}

// Till orders a log's baskets over and over.
type Till struct {
	*Shop
	baskets [][]Line
}

// OpenTill adds a restaurant with a menu, and finds the baskets on it.
func OpenTill(ctx context.Context, a API, menu []byte, log []orderlog.Order) (Till, error) {
	opened, err := Open(ctx, a, menu, tillConsumers)
	till := Till{Shop: opened, baskets: make([][]Line, len(log))}
	for i := 0; i < len(log) && err == nil; i++ {
		till.baskets[i], err = opened.Basket(log[i])
	}
	return till, err
}

// Approved places the nth order, and returns its id once it is approved.
func (t Till) Approved(ctx context.Context, n int, payment Payment) (string, error) {
	var order struct{ OrderID, State, Reason string }
	err := t.Place(ctx, t.Consumers[n%len(t.Consumers)], t.baskets[n%len(t.baskets)], payment, &order)
	if err == nil && order.State != "APPROVED" {
		err = fmt.Errorf("order %s is %s: %s", order.OrderID, order.State, order.Reason)
	}
	return order.OrderID, err
}
