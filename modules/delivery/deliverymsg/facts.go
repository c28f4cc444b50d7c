package deliverymsg

import (
	"ftgo/platform/contract"
)

// Deliveries reports the state of each delivery.
const Deliveries contract.Report[string] = "delivery/deliveries"
