package shutdown_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"ftgo/platform/shutdown"
)

func TestAStopEndsStreamsAtOnceAndWaitsAfterTheGraceAndWritesNever(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		running, stop := context.WithCancel(t.Context())
		write := shutdown.Base(running, time.Minute)
		stream, closeStream := shutdown.AtOnce(write)
		defer closeStream()
		wait, closeWait := shutdown.AfterGrace(write)
		defer closeWait()

		stopped := time.Now() // The bubble's clock.
		stop()

		<-stream.Done()
		require.Zero(t, time.Since(stopped))
		<-wait.Done()
		require.Equal(t, time.Minute, time.Since(stopped))
		require.NoError(t, write.Err())
	})
}
