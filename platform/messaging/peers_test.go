package messaging

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAProcessThatHasLostTheOthersAsksForThemAgain(t *testing.T) {
	t.Parallel()
	p := newPeers(nil)
	p.patience.Store(silences)

	var hellos []bool
	for range silences + 2 {
		require.NoError(t, p.speak(t.Context()))
		require.Len(t, p.outgoing, 1)
		hellos = append(hellos, (<-p.outgoing).Hello)
	}

	assert.Equal(t, []bool{false, false, false, true, true}, hellos)
}
