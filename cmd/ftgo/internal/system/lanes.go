package system

import (
	"net/http"
	"strings"

	"ftgo/platform/route"
)

// The places in each lane. Checkouts alone cannot fill a module's queue of requests.
const (
	CheckoutPlaces = 2048
	WaitingPlaces  = 8192
	OtherPlaces    = 2048
)

// admitting refuses what the process has no room for. Checkouts, and requests that are held open,
// have lanes of their own, so a crowd of either cannot keep the kitchen from its work.
func (s *System) admitting(next http.Handler) http.Handler {
	checkouts, waiting, others := &route.Lane{Places: CheckoutPlaces}, &route.Lane{Places: WaitingPlaces}, &route.Lane{Places: OtherPlaces}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		lane, path := others, r.URL.Path
		switch {
		case r.Method == http.MethodPost && (path == "/api/orders" || strings.HasSuffix(path, "/checkout")):
			lane = checkouts
		case r.Method == http.MethodGet && (strings.HasSuffix(path, "/stream") || r.Header.Get("Prefer") != ""):
			lane = waiting
		}
		leave, err := lane.Enter(r)
		if err != nil {
			s.Routes.Fail(w, r, err)
			return
		}
		defer leave()
		next.ServeHTTP(w, r)
	})
}
