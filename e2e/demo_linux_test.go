package e2e_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ftgo/e2e/harness"
)

// startDemo returns the demo in a folder, and a client with the token that it printed.
func startDemo(t *testing.T, dir string) (*harness.Process, harness.Client) {
	t.Helper()
	demo := harness.Launch(t, harness.Command(t, "demo", "--addr", "127.0.0.1:0", "--data", dir))
	return demo, harness.NewClient(t, demo.Await(`(http://\S+)\s`)).Bearing(demo.Await(`Bearer ([^\s"]+)"`))
}

// postgresOf returns a check of whether the Postgres that now runs in a demo's folder has ended.
func postgresOf(t *testing.T, dir string) (ended func() bool) {
	t.Helper()
	lock, err := os.ReadFile(filepath.Join(dir, "postgres", "data", "postmaster.pid"))
	require.NoError(t, err)
	pid := strings.Fields(string(lock))[0]
	return func() bool {
		status, err := os.ReadFile("/proc/" + pid + "/status")
		return err != nil || strings.Contains(string(status), "(zombie)")
	}
}

func TestTheDemoKeepsItsDataAndLeavesNoProcess(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	demo, admin := startDemo(t, dir)
	ended := postgresOf(t, dir)
	restaurants := admin.Get("/api/restaurants").Has("restaurants.#", "4").Body
	for _, role := range []string{"customer", "cook", "owner", "courier", "admin"} {
		email := role + "@example.com"
		person := admin.Visitor()
		person.Submit("/signin", url.Values{"email": {email}, "password": {demo.Await(email + ` +(\S+) `)}})
		person.Get("/account/security").Is(http.StatusOK).Says(email)
	}
	require.Contains(t, harness.Refused(t, "demo", "--addr", "127.0.0.1:0", "--data", dir), "a demo is already running in "+dir)

	demo.Stop()
	require.True(t, ended())

	demo, admin = startDemo(t, dir)
	require.JSONEq(t, restaurants, admin.Get("/api/restaurants").Body)
	order := admin.OpenShop().Approved(harness.GoodCard, curry)
	ended = postgresOf(t, dir)

	demo.Kill()

	demo, admin = startDemo(t, dir) // At once, while the last Postgres is still shutting down.
	require.True(t, ended())
	admin.Get("/api/orders/"+order).Has("state", "APPROVED")
	ended = postgresOf(t, dir)

	demo.Kill()
	require.Eventually(t, ended, harness.Patience, 20*time.Millisecond)
}
