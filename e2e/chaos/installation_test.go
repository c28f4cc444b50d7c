package chaos

import (
	"crypto/rand"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"ftgo/e2e/harness"
	"ftgo/platform/localpg"
)

// installation is ftgo in one of its shapes, on a Postgres of its own that syncs every commit.
type installation struct {
	t        *testing.T
	postgres *localpg.Server
	servers  []*program
	broker   *program // Nil unless it is split.
	// doors are the addresses that customers use.
	doors []string
	token string
	// booksURL is the database with the sandbox's books.
	booksURL    string
	verifyFlags []string
}

func newInstallation(t *testing.T) *installation {
	postgres, err := localpg.Start(t.Context(), t.TempDir(), "fsync=on", "max_connections=200")
	require.NoError(t, err)
	t.Cleanup(postgres.Stop)
	return &installation{t: t, postgres: postgres}
}

// monolith runs copies of the whole on one database.
func monolith(t *testing.T, copies int) *installation {
	in := newInstallation(t)
	in.booksURL = in.newDatabase("ftgo")
	in.verifyFlags = []string{"--database-url", in.booksURL}
	in.makeToken(in.verifyFlags...)
	for n := range copies {
		in.doors = append(in.doors, in.serve(fmt.Sprint("server-", n+1), "--database-url", in.booksURL))
	}
	return in
}

// split runs a gateway and three services, each on a database of its own.
func split(t *testing.T) *installation {
	in := newInstallation(t)
	broker, cluster := in.startBroker(), []string{"--cluster-secret", rand.Text() + rand.Text()}
	var peers []string
	for _, modules := range [][]string{{"order"}, {"kitchen", "delivery"}, {"accounting", "consumer"}} {
		database := in.newDatabase(modules[0])
		address := in.serve(modules[0], append([]string{"--database-url", database, "--modules", strings.Join(modules, ","), "--broker-url", broker}, cluster...)...)
		for _, module := range modules {
			peers = append(peers, "--peer", module+"="+address)
		}
		if modules[0] == "accounting" {
			in.booksURL = database
		}
	}
	gateway := []string{"--database-url", in.newDatabase("gateway"), "--modules", "identity,restaurant,notification"}
	in.makeToken(gateway...)
	in.verifyFlags = slices.Concat(gateway, peers, cluster)
	in.doors = []string{in.serve("gateway", append([]string{"--broker-url", broker}, in.verifyFlags...)...)}
	return in
}

func (in *installation) makeToken(flags ...string) {
	in.token = strings.TrimSpace(harness.Run(in.t, "", append([]string{"token", "--role", "admin"}, flags...)...))
}

func (in *installation) newDatabase(name string) string {
	in.execute(in.postgres.URL, `CREATE DATABASE `+pgx.Identifier{name}.Sanitize())
	return strings.Replace(in.postgres.URL, "/postgres?", "/"+name+"?", 1)
}

// execute connects anew each time, since no connection lasts long here.
func (in *installation) execute(databaseURL, statement string) {
	conn, err := pgx.Connect(in.t.Context(), databaseURL)
	require.NoError(in.t, err)
	defer conn.Close(in.t.Context())
	_, err = conn.Exec(in.t.Context(), statement)
	require.NoError(in.t, err)
}

// serve starts a server that changes its coordination style at each restart, so that orders of
// both styles are always in flight.
func (in *installation) serve(name string, flags ...string) (url string) {
	address, lives := "127.0.0.1:"+freePort(in.t), len(in.servers)
	server := newProgram(in.t, name, "http://"+address+"/readyz", func() *exec.Cmd {
		lives++
		style := []string{"choreography", "orchestration"}[lives%2]
		return harness.Command(in.t, append([]string{"serve", "--addr", address, "--payments", "sandbox", "--coordination", style}, flags...)...)
	})
	server.start()
	in.servers = append(in.servers, server)
	return "http://" + address
}

func (in *installation) startBroker() (url string) {
	dir, port, monitor := in.t.TempDir(), freePort(in.t), freePort(in.t)
	binary := filepath.Join(dir, "nats-server")
	said, err := exec.CommandContext(in.t.Context(), "go", "build", "-ldflags=-w", "-o", binary, "github.com/nats-io/nats-server/v2").CombinedOutput()
	require.NoError(in.t, err, "build nats-server: %s", said)
	in.broker = newProgram(in.t, "broker", "http://127.0.0.1:"+monitor+"/healthz", func() *exec.Cmd {
		return exec.CommandContext(in.t.Context(), binary, "--jetstream", "--store_dir", dir, "--addr", "127.0.0.1", "--port", port, "--http_port", monitor)
	})
	in.broker.start()
	return "nats://127.0.0.1:" + port
}

// verify runs `ftgo verify` until nothing is under way. It must find no breach at any time.
func (in *installation) verify(orders int) {
	want := fmt.Sprintf("Checked %d orders. Passed over, with work still under way: 0.", orders)
	again, deadline := time.Tick(500*time.Millisecond), time.Now().Add(harness.Patience)
	for ; ; <-again {
		said, err := harness.Command(in.t, append([]string{"verify", "--payments", "sandbox"}, in.verifyFlags...)...).CombinedOutput()
		require.NoError(in.t, err, "ftgo verify: %.4000s", said)
		if strings.Contains(string(said), ": 0.") || time.Now().After(deadline) {
			require.Contains(in.t, string(said), want)
			return
		}
	}
}

func (in *installation) stop() {
	for _, server := range in.servers {
		server.stop()
	}
}
