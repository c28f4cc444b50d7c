// Package simulation has the tests that run every module together on the stepped in-memory bus:
// scenarios, each in both styles of Create Order, and random schedules drawn from a seed.
//
//	make simulate                                           10,000 schedules
//	go test ./cmd/ftgo/internal/simulation -run Schedules -v -seed 1234   one again, step by step
//	make mutate                                             shows that each safeguard has a test
package simulation
