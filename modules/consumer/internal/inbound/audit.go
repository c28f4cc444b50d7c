package inbound

import (
	"ftgo/modules/consumer/consumermsg"
	"ftgo/modules/consumer/internal/domain"
	"ftgo/platform/audit"
	"ftgo/platform/module"
	"ftgo/platform/money"
	"ftgo/platform/reservation"
)

// Audit declares what the module reports of its data.
func Audit(deps module.Deps, reservations audit.Table[*reservation.Reservation[domain.Counted]]) {
	audit.Report(deps.Router, consumermsg.Reservations, reservations, func(r *reservation.Reservation[domain.Counted]) money.Amount {
		return money.Amount(r.Held()[domain.Credit])
	})
}
