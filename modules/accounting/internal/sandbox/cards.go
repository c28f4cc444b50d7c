package sandbox

import (
	"time"

	"ftgo/modules/accounting/accountingmsg"
)

// The sandbox's cards. Any other token is declined.
const (
	OK           accountingmsg.CardToken = "sandbox-ok"
	Declined     accountingmsg.CardToken = "sandbox-declined"
	Expired      accountingmsg.CardToken = "sandbox-expired"
	Slow         accountingmsg.CardToken = "sandbox-slow"
	LostReply    accountingmsg.CardToken = "sandbox-lost-reply"
	NoIncrease   accountingmsg.CardToken = "sandbox-no-increase"
	CaptureFails accountingmsg.CardToken = "sandbox-capture-fails"
	RefundFails  accountingmsg.CardToken = "sandbox-refund-fails"
)

const (
	slowness = 2 * time.Second
	// bounceAfter is how long the bank takes to send back a refund to RefundFails.
	bounceAfter = 48 * time.Hour
)

// whyDeclined is the reason that a card gives for taking no hold, or empty if it takes one.
func whyDeclined(token accountingmsg.CardToken) string {
	switch token {
	case OK, Slow, LostReply, NoIncrease, CaptureFails, RefundFails:
		return ""
	case Declined:
		return "Your card was declined. Please try another card."
	case Expired:
		return "Your card has expired. Please try another card."
	}
	return "Your card was declined: it is not one of the test cards."
}
