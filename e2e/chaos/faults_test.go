package chaos

import (
	"math/rand/v2"
	"time"

	"github.com/stretchr/testify/require"
)

// longestLull is the most time between one fault and the next, once orders are getting through.
const longestLull = 200 * time.Millisecond

// fault breaks something. What it returns, if anything, mends it after the next fault.
type fault struct {
	name  string
	cause func() (mend func())
}

// deck has a card for each thing that can fail. Dealing from it, a short round still meets them all.
func (in *installation) deck(dice *rand.Rand) []fault {
	cut := fault{"connections-cut", in.cutConnections}
	deck := []fault{{"postgres-crashed", in.crashPostgres}, {"card-gateway-down", in.failGateway}, cut, cut}
	for n := range 4 {
		deck = append(deck, fault{"server-killed", kill(in.servers[n%len(in.servers)])})
	}
	if in.broker != nil {
		deck = append(deck, fault{"broker-killed", kill(in.broker)})
	}
	dice.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	return deck
}

// torment causes faults, spread evenly over the rush's orders, and leaves everything mended.
func (in *installation) torment(dice *rand.Rand, faults int, rush *rush) tally {
	var (
		caused = tally{}
		deck   []fault
		mend   func()
	)
	for n := 0; n < faults && !in.t.Failed(); n++ {
		if len(deck) == 0 {
			deck = in.deck(dice)
		}
		rush.awaitProgress(n+1, faults)
		<-time.After(time.Duration(dice.Int64N(int64(longestLull))))
		next := deck[0].cause()
		if mend != nil && next == nil {
			mend()
		}
		caused[deck[0].name]++
		deck, mend = deck[1:], next
	}
	if mend != nil {
		mend()
	}
	return caused
}

func kill(p *program) func() func() {
	return func() func() {
		p.killAndRestart()
		return nil
	}
}

func (in *installation) crashPostgres() func() {
	in.postgres.Crash()
	require.NoError(in.t, in.postgres.Restart(in.t.Context()))
	return nil
}

func (in *installation) cutConnections() func() {
	in.execute(in.postgres.URL, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()`)
	return nil
}

// failGateway hides the table that each of the sandbox's operations needs.
func (in *installation) failGateway() func() {
	in.execute(in.booksURL, `ALTER TABLE IF EXISTS sandbox.holds RENAME TO hidden`)
	return func() { in.execute(in.booksURL, `ALTER TABLE sandbox.hidden RENAME TO holds`) }
}
