package system

import (
	"time"

	"ftgo/cmd/ftgo/internal/verify"
)

// Verifier checks the promises across all modules, and pauses for the given time before it looks again at a breach.
func (s *System) Verifier(pause time.Duration) verify.Verifier {
	return verify.Verifier{Site: s.Routes, Modules: s.Bus.Declared(), Currency: s.Currency, Pause: pause}
}
