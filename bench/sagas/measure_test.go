package main

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestThroughputDoesNotDependOnWhereAWaveOfOrdersEnds(t *testing.T) {
	for _, took := range []time.Duration{650 * time.Millisecond, 720 * time.Millisecond, 900 * time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			inStep := system{place: func(context.Context) error {
				time.Sleep(took)
				return nil
			}}
			got, _, err := plan{warmUp: 500 * time.Millisecond, duration: 3 * time.Second}.load(t.Context(), inStep, 256)
			require.NoError(t, err)
			assert.InEpsilon(t, 256/took.Seconds(), got.perSecond, 0.001, took)
		})
	}
}
