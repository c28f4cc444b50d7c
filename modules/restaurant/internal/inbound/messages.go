// Package inbound adapts messages and HTTP requests to the restaurant module's use cases.
package inbound

import (
	"ftgo/modules/restaurant/internal/app"
	"ftgo/platform/messaging"
	"ftgo/platform/module"
)

// Messages declares what the module handles.
func Messages(deps module.Deps, s *app.Service) {
	messaging.On(deps.Inbox, s.NoteCopy)
	messaging.On(deps.Inbox, s.PauseSilent)
}
