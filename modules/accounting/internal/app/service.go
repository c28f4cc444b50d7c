// Package app has the accounting module's use cases and sagas, and the ports that they need.
package app

import (
	"ftgo/modules/accounting/internal/domain"
	"ftgo/platform/aggregate"
	"ftgo/platform/clock"
	"ftgo/platform/id"
)

// Service is the use cases, and the ports that they need.
type Service struct {
	Payments aggregate.Repository[id.Order, *domain.Payment]
	// Gateway is nil where cards are not taken.
	Gateway Gateway
	Clock   clock.Clock
}
