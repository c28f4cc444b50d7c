package e2e_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ftgo/e2e/harness"
)

func TestEachLimitIsRefusedByName(t *testing.T) {
	t.Parallel()
	shop := harness.Start(t).OpenShop()
	order := func(lines ...string) string { return shop.Checkout(harness.Cash, lines...) }
	noted := func(length int) string {
		return fmt.Sprintf(`{"menuItemId":"curry","quantity":1,"note":%q}`, strings.Repeat("é", length))
	}
	named := func(length int) string { return fmt.Sprintf(`{"name":{"firstName":%q}}`, strings.Repeat("é", length)) }
	menu := "/api/restaurants/" + shop.Restaurant + "/menu/import"
	var items strings.Builder
	for n := range 20_001 {
		fmt.Fprintf(&items, "Dish %d,1.00\n", n)
	}

	for name, c := range map[string]struct {
		path, atLimit, past string
		status              int
		says                string
	}{
		"a JSON body":      {"/api/orders", order(curry) + strings.Repeat(" ", 1<<20-1000), order(curry) + strings.Repeat(" ", 1<<20), 413, "1 MB"},
		"an order's lines": {"/api/orders", order(slices.Repeat([]string{naan}, 200)...), order(slices.Repeat([]string{naan}, 201)...), 422, "200"},
		"a high quantity":  {"/api/orders", order(harness.Line("curry", 999)), order(harness.Line("curry", 1000)), 422, "999"},
		"a low quantity":   {"/api/orders", order(curry), order(harness.Line("curry", 0)), 422, "999"},
		"a note":           {"/api/orders", order(noted(500)), order(noted(501)), 422, "500"},
		"a name":           {"/api/consumers", named(200), named(201), 422, "200"},
		"a menu file":      {menu, "", strings.Repeat("x", 10<<20+1), 413, "10 MB"},
		"a file, unpacked": {menu, "", workbookThatUnpacksTo(t, 101), 413, "100 MB"},
		"a menu's items":   {menu, "", "name,price\n" + items.String(), 413, "20000"},
	} {
		t.Run(name, func(t *testing.T) {
			client := shop.For(t)
			if c.atLimit != "" {
				client.Post(c.path, "%s", c.atLimit).Succeeds()
			}
			require.Contains(t, client.Post(c.path, "%s", c.past).Is(c.status).Field("detail"), c.says)
		})
	}
	shop.Orders().Has("orders.#", "5")
}

func workbookThatUnpacksTo(t *testing.T, megabytes int) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	sheet, err := archive.Create("xl/worksheets/sheet1.xml")
	require.NoError(t, err)
	_, err = sheet.Write(make([]byte, megabytes<<20))
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	return file.String()
}

func TestGuessingPasswordsIsSlowedDown(t *testing.T) {
	t.Parallel()
	visitor := harness.Start(t).Visitor()

	answers := harness.AtOnce(40, func(int) harness.Response {
		return visitor.Post("/api/sessions", `{"email": "noor@shop.test", "password": "not her pass phrase"}`)
	})

	slowed := slices.IndexFunc(answers, func(answer harness.Response) bool { return answer.Status == http.StatusTooManyRequests })
	require.GreaterOrEqual(t, slowed, 0)
	require.NotEmpty(t, answers[slowed].Header.Get("Retry-After"))
}
