// Package inbound adapts messages and HTTP requests to the accounting module's use cases.
package inbound

import (
	"ftgo/modules/accounting/internal/app"
	"ftgo/platform/messaging"
	"ftgo/platform/module"
)

// Messages declares what the module handles.
func Messages(deps module.Deps, s *app.Service) {
	in := deps.Inbox
	messaging.HandleLater(in, s.Authorize)
	messaging.HandleLater(in, s.Revise)
	messaging.HandleLater(in, s.Void)
	messaging.On(in, s.Capture)

	messaging.OnCall(in, s.Perform)
	messaging.On(in, s.Conclude)
	messaging.OnCall(in, s.Inquire)
	messaging.On(in, s.Learn)
	messaging.On(in, s.LookAgain)
}
