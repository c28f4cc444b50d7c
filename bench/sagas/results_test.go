package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTheRatioIsOverTheFastestPeersMedianAndIgnoresTheYardstick(t *testing.T) {
	samples := map[heat][]sample{}
	for name, rates := range map[string][]float64{
		"engine": {900, 100, 800}, "dbos": {100, 100, 700}, "river": {300, 300, 300}, "watermill": {200, 200, 200}, "direct": {999, 999, 999},
		"http-cash": {150, 150, 150}, "http-card": {90, 90, 90},
	} {
		for _, rate := range rates {
			h := heat{name, 64}
			samples[h] = append(samples[h], sample{perSecond: rate, latencies: []time.Duration{time.Millisecond}})
		}
	}
	got := plan{contenders: contenders, clients: []int{64}}.summarize(samples)
	assert.Equal(t, map[string]float64{"engine-64": 2.66, "http-cash-64": 1.5, "http-card-64": 0.9}, got.Ratios)
	assert.Equal(t, map[string]float64{
		"engine-64/dbos": 8, "engine-64/river": 2.66, "engine-64/watermill": 4, "http-cash-64/dbos": 1.5, "http-card-64/dbos": 0.9,
	}, got.PeerRatios)
	assert.Equal(t, figure{Contender: "engine", Clients: 64, Median: 800, Min: 100, Max: 900, P50: 1, P99: 1}, got.Figures[0])
}
