// Package e2e_test tests the built binary from outside, as its users meet it.
package e2e_test

import (
	"testing"

	"ftgo/e2e/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

var (
	curry = harness.Line("curry", 1)
	naan  = harness.Line("naan", 1)
)

// tally counts the answers by the value of a field.
func tally(answers []harness.Response, field string) map[string]int {
	counts := map[string]int{}
	for _, answer := range answers {
		counts[answer.Succeeds().Field(field)]++
	}
	return counts
}
