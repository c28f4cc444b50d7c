package chaos

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ftgo/e2e/harness"
)

const (
	shops     = 8
	portions  = 1_000_000
	tryAgain  = 250 * time.Millisecond
	lookAgain = 500 * time.Millisecond
)

// town is the shops, and a client that keeps trying as a careful till would.
type town struct {
	t     *testing.T
	site  *installation
	seed  uint64
	shops []harness.Shop
	http  *http.Client

	calls, retries atomic.Int64
}

func openTown(t *testing.T, site *installation, seed uint64) *town {
	transport := &http.Transport{MaxIdleConnsPerHost: crowd}
	t.Cleanup(transport.CloseIdleConnections)
	w := &town{t: t, site: site, seed: seed, http: &http.Client{Transport: transport}}
	admin := harness.NewClient(t, site.doors[0]).Bearing(site.token)
	for range shops {
		shop := admin.OpenShop()
		shop.Consumer = admin.Post("/api/consumers", `{"name": {"firstName": "Ada"}, "creditLimit": "900000.00"}`).Succeeds().Field("consumerId")
		shop.Stock("curry", portions)
		w.shops = append(w.shops, shop)
	}
	return w
}

type request struct{ method, path, body, key string }

type answer struct {
	status int
	body   string
	// repeat says that an earlier try may have taken effect.
	repeat bool
}

func (a answer) field(path string) string { return gjson.Get(a.body, path).String() }

// call sends a request through any door until its outcome is known. It gives up only with ctx.
func (w *town) call(ctx context.Context, r request) answer {
	w.calls.Add(1)
	for wait := tryAgain; ; wait = min(2*wait, 4*lookAgain) {
		got, err := w.try(ctx, r)
		if err == nil && got.status != http.StatusServiceUnavailable {
			got.repeat = wait > tryAgain
			return got
		}
		w.retries.Add(1)
		if !pause(ctx, wait/2+rand.N(wait)) {
			return answer{body: fmt.Sprint("no outcome: ", err, got.body)}
		}
	}
}

func (w *town) try(ctx context.Context, r request) (answer, error) {
	door := w.site.doors[rand.N(len(w.site.doors))]
	sent, err := http.NewRequestWithContext(ctx, r.method, door+"/api"+r.path, strings.NewReader(r.body))
	if err != nil {
		return answer{}, err
	}
	sent.Header = http.Header{"Authorization": {"Bearer " + w.site.token}, "Content-Type": {"application/json"}}
	if r.method == http.MethodGet {
		sent.Header.Set("Prefer", "wait=10")
	}
	if r.key != "" {
		sent.Header.Set("Idempotency-Key", r.key)
	}
	got, err := w.http.Do(sent)
	if err != nil {
		return answer{}, err
	}
	defer got.Body.Close()
	body, err := io.ReadAll(got.Body)
	return answer{status: got.StatusCode, body: string(body)}, err
}

// pause reports whether ctx outlasted it.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// audit compares what is stored with what each customer was told, and counts the orders by their end.
func (w *town) audit(visits []*visit) tally {
	t, ended := w.t, tally{}
	stored := map[string]gjson.Result{}
	for path := "/orders?limit=500"; ; {
		page := w.call(t.Context(), request{method: http.MethodGet, path: path})
		require.Equal(t, http.StatusOK, page.status, page.body)
		for _, order := range gjson.Get(page.body, "orders").Array() {
			key := order.Get("note").String()
			require.False(t, stored[key].Exists(), "the key %s made two orders", key)
			stored[key] = order
		}
		if page.field("next") == "" {
			break
		}
		path = "/orders?limit=500&after=" + page.field("next")
	}
	require.Len(t, stored, len(visits))

	eaten := map[string]int{}
	for _, v := range visits {
		order := stored[v.key]
		require.Equal(t, v.order, order.Get("orderId").String(), "the order of the key %s", v.key)
		require.Equal(t, v.ending, order.Get("state").String(), order.Raw)
		require.EqualValues(t, v.curries, order.Get("lineItems.0.quantity").Int(), order.Raw)
		if v.ending == "COMPLETED" {
			eaten[v.shop.Restaurant] += v.curries
		}
		kind := v.ending
		if v.refunded {
			payment := w.call(t.Context(), request{method: http.MethodGet, path: "/payments/" + v.order})
			require.Equal(t, "1", payment.field("refunds.#"), payment.body)
			require.Equal(t, refund, payment.field("refunded"), payment.body)
			kind += "-and-refunded"
		}
		ended[kind]++
	}
	for _, shop := range w.shops {
		assert.Equal(t, strconv.Itoa(portions-eaten[shop.Restaurant]), shop.Get(shop.StockPath("curry")).Field("portions"))
	}
	return ended
}
