package domain

import (
	"ftgo/modules/consumer/consumermsg"
	"ftgo/modules/order/ordermsg"
)

// Denial is how far a choreographed creation has been undone. Its three parts come in any order.
type Denial struct {
	Decided        bool `json:"decided,omitempty"`
	TicketRejected bool `json:"ticketRejected,omitempty"`
	CreditReleased bool `json:"creditReleased,omitempty"`
}

// Announce starts a creation that has no orchestrator.
func (o *Order) Announce(created ordermsg.OrderCreated) { o.publish(created) }

// Confirmed approves the order on the kitchen's word that it has the ticket.
func (o *Order) Confirmed(customer consumermsg.Contact) {
	if o.s.State == ApprovalPending {
		o.Approve(o.s.Run, customer)
	}
}

// Doomed notes why the order will be rejected.
func (o *Order) Doomed(customer consumermsg.Contact, reason string) {
	if o.s.State == ApprovalPending {
		o.identify(customer)
		o.Explain(o.s.Run, reason)
	}
}

// Undone notes a part of the denial, and rejects the order once nothing is held for it.
func (o *Order) Undone(part Denial) {
	d := &o.s.Denial
	d.Decided, d.TicketRejected, d.CreditReleased = d.Decided || part.Decided, d.TicketRejected || part.TicketRejected, d.CreditReleased || part.CreditReleased
	if o.s.State == ApprovalPending && d.Decided && d.TicketRejected && d.CreditReleased {
		o.Reject(o.s.Run, o.s.Customer, o.s.Reason)
	}
}
