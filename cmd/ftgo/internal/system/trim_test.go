package system_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ftgo/platform/module/moduletest"
)

func TestShortLivedRowsAreTrimmedWhenTheirTimeIsUp(t *testing.T) {
	t.Parallel()
	shop, bus, token := stepped(t)
	visitor := moduletest.NewClient(t, shop.Handler, bus.Settle)
	admin := visitor.With("Authorization", "Bearer "+token)
	order := newOrder(admin)
	restaurant := gjson.Get(order, "restaurantId").String()
	admin.With("Idempotency-Key", "till-1").Post("/api/orders", order).Is(http.StatusAccepted)
	session := visitor.Post("/api/users", `{"name": "Noor", "email": "noor@shop.test", "password": "a long pass phrase"}`).Field("token")
	visitor.Post("/api/password-resets", `{"email": "noor@shop.test"}`)
	visitor.With("Authorization", "Bearer "+session).Post("/api/carts", fmt.Sprintf(`{"restaurantId": %q}`, restaurant))
	admin.Post("/api/invitations", fmt.Sprintf(`{"email": "kit@shop.test", "role": "staff", "scope": %q}`, restaurant)).Is(http.StatusCreated)
	holding := func() (tables []string) {
		for _, table := range []string{"platform.idempotency_keys", "order.carts", "identity.invitations", "identity.proofs", "notification.notices", "platform.timers", "order.orders"} {
			var rows int64
			require.NoError(t, bus.DB.ORM(t.Context()).Table(table).Count(&rows).Error)
			if rows > 0 {
				tables = append(tables, table)
			}
		}
		return tables
	}
	const day = 24 * time.Hour

	bus.Advance(6 * day)
	require.Equal(t, []string{"platform.idempotency_keys", "order.carts", "identity.invitations", "identity.proofs", "notification.notices", "platform.timers", "order.orders"}, holding())

	bus.Advance(2 * day)
	require.Equal(t, []string{"identity.proofs", "notification.notices", "order.orders"}, holding())

	bus.Advance(30 * day)
	require.Equal(t, []string{"order.orders"}, holding())
}
