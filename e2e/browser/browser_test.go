package browser_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"ftgo/e2e/browser"
)

// witness keeps the errors that would have failed a test.
type witness struct {
	testing.TB
	errors chan string
}

func (w witness) Errorf(format string, args ...any) { w.errors <- fmt.Sprintf(format, args...) }

func TestABreachOfThePolicyFailsTheTest(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		fmt.Fprint(w, `<!doctype html><p style="color: red">Hello`)
	}))
	t.Cleanup(site.Close)
	w := witness{TB: t, errors: make(chan string, 10)}

	browser.Open(w, site.URL).Visit("/")

	require.Contains(t, <-w.errors, "Content Security Policy")
}
