package consumermsg

import (
	"ftgo/platform/contract"
	"ftgo/platform/money"
)

// Reservations reports the credit that each order holds or has spent.
const Reservations contract.Report[money.Amount] = "consumer/reservations"
