package inbound

import (
	"ftgo/modules/accounting/accountingmsg"
	"ftgo/modules/accounting/internal/domain"
	"ftgo/platform/audit"
	"ftgo/platform/module"
)

// Audit declares what the module reports of its data.
func Audit(deps module.Deps, payments audit.Table[*domain.Payment]) {
	audit.Report(deps.Router, accountingmsg.Payments, payments, func(p *domain.Payment) accountingmsg.PaymentFact {
		s := p.Snapshot()
		return accountingmsg.PaymentFact{State: string(s.State), Authorized: s.Authorized(), Captured: s.Captured()}
	})
}
