package domain

import (
	"cmp"
	"slices"
	"time"

	"ftgo/modules/accounting/accountingmsg"
	"ftgo/platform/contract"
	"ftgo/platform/fault"
	"ftgo/platform/id"
	"ftgo/platform/money"
	"ftgo/platform/text"
)

// maxRefunds bounds a payment's row.
const maxRefunds = 50

type (
	// RefundID identifies a refund.
	RefundID = id.Of[refund]
	refund   struct{}
)

// RefundState is how far a refund has come.
type RefundState string

// The states of a refund.
const (
	RefundPending   RefundState = "PENDING"
	RefundMade      RefundState = "MADE"
	RefundFailed    RefundState = "FAILED"
	RefundAbandoned RefundState = "ABANDONED" // It failed, and an operator has dealt with it another way.
)

// Portions counts the items of an order by line id.
type Portions map[string]int

// Refund is money given back.
type Refund struct {
	ID     RefundID     `json:"id"`
	State  RefundState  `json:"state"`
	Amount money.Amount `json:"amount"`
	// Tax is the part of the amount that is tax.
	Tax    money.Amount `json:"tax,omitempty"`
	Reason string       `json:"reason"`
	Lines  Portions     `json:"lines,omitempty"`
	// By is who gave it.
	By      id.Key    `json:"by"`
	At      time.Time `json:"at"`
	Ref     Ref       `json:"ref,omitempty"`
	Failure string    `json:"failure,omitempty"`
	// Waived means that the customer had not paid it, so they get nothing back.
	Waived bool `json:"waived,omitempty"`
}

func (r Refund) counts() bool { return r.State == RefundPending || r.State == RefundMade }

// RefundMoved tells the ledger that a refund was made, or with a negative amount that it came back.
type RefundMoved struct {
	OrderID id.Order     `json:"orderId"`
	Amount  money.Amount `json:"amount"`
	Tax     money.Amount `json:"tax,omitempty"`
}

// EventName implements contract.Event.
func (RefundMoved) EventName() contract.Name { return "accounting.RefundMoved" }

var reasonField = text.Field{Name: "reason", Label: "reason"}

// Refunded is the sum of the refunds that were made.
func (s PaymentSnapshot) Refunded() (sum money.Amount) {
	for _, r := range s.Refunds {
		if r.State == RefundMade {
			sum += r.Amount
		}
	}
	return sum
}

// RefundedLines counts the items that refunds, made or pending, were for.
func (s PaymentSnapshot) RefundedLines() Portions {
	portions := Portions{}
	for _, r := range s.Refunds {
		for line, quantity := range r.Lines {
			if r.counts() {
				portions[line] += quantity
			}
		}
	}
	return portions
}

// Refundable is what can still be given back. A refund may queue behind the capture.
func (p *Payment) Refundable() money.Amount {
	if p.s.State != Captured && !p.queued(capturing) {
		return 0
	}
	left := p.s.Amount
	for _, r := range p.s.Refunds {
		if r.counts() {
			left -= r.Amount
		}
	}
	return left
}

// PriceRefund works out a refund's tax, and the amount of one that names lines. Any other has its
// share of the tax that is left, so refunds of a whole order give back exactly the tax on its bill.
func (p *Payment) PriceRefund(r Refund, sale *Sale) (_ Refund, err error) {
	left := sale.s.Bill.Tax
	for _, earlier := range p.s.Refunds {
		if earlier.counts() {
			left -= earlier.Tax
		}
	}
	if len(r.Lines) > 0 {
		r.Amount, r.Tax, err = sale.Price(r.Lines, p.s.RefundedLines())
	}
	if len(r.Lines) == 0 || r.Amount == p.Refundable() {
		r.Tax = share(left, r.Amount, p.Refundable())
	}
	r.Tax = min(r.Tax, left)
	return r, err
}

// Refund gives money back, and so grants the customer's request if there is one.
func (p *Payment) Refund(r Refund, currency money.Currency) (err error) {
	if r.Reason, err = reasonField.Required(r.Reason, text.MaxNote); err != nil {
		return err
	}
	if len(p.s.Refunds) >= maxRefunds {
		return fault.New(fault.Conflict, "An order can have at most %d refunds.", maxRefunds)
	}
	if err := p.covers(r.Amount, currency); err != nil {
		return err
	}
	p.give(r)
	return nil
}

// Waive takes cash that was never collected out of the takings, as a refund of all that is left.
func (p *Payment) Waive(refundID RefundID, sale *Sale, now time.Time) error {
	r, err := p.PriceRefund(Refund{
		ID: refundID, Amount: p.Refundable(), Reason: "The order was not delivered, so no cash was collected.", At: now, Waived: true,
	}, sale)
	if err == nil && r.Amount > 0 {
		p.give(r)
	}
	return err
}

func (p *Payment) give(r Refund) {
	if p.s.Request.State == RequestOpen {
		p.s.Request.State = RequestGranted
	}
	r.State = RefundPending
	p.s.Refunds = append(p.s.Refunds, r)
	p.enqueue(Task{Kind: refunding, Refund: r.ID})
}

// RetryRefund sends a failed refund again.
func (p *Payment) RetryRefund(refundID RefundID, currency money.Currency) error {
	r, err := p.failedRefund(refundID)
	if err != nil {
		return err
	}
	if err := p.covers(r.Amount, currency); err != nil {
		return err
	}
	r.State, r.Ref, r.Failure = RefundPending, "", ""
	p.enqueue(Task{Kind: refunding, Refund: r.ID})
	return nil
}

// AbandonRefund takes a failed refund off the operator's list.
func (p *Payment) AbandonRefund(refundID RefundID) error {
	r, err := p.failedRefund(refundID)
	if err == nil {
		r.State = RefundAbandoned
	}
	return err
}

// FindRefund returns one of the payment's refunds, or nil.
func (s PaymentSnapshot) FindRefund(refundID RefundID) *Refund {
	if i := slices.IndexFunc(s.Refunds, func(r Refund) bool { return r.ID == refundID }); i >= 0 {
		return &s.Refunds[i]
	}
	return nil
}

func (p *Payment) failedRefund(refundID RefundID) (*Refund, error) {
	r := p.s.FindRefund(refundID)
	switch {
	case r == nil:
		return nil, fault.New(fault.NotFound, "There is no such refund.")
	case r.State != RefundFailed:
		return nil, fault.New(fault.Conflict, "This refund is not waiting for an operator.")
	}
	return r, nil
}

func (p *Payment) covers(amount money.Amount, currency money.Currency) error {
	switch left := p.Refundable(); {
	case left == 0 && p.s.State != Captured:
		return fault.New(fault.Conflict, "Nothing has been charged for this order, so there is nothing to refund.")
	case left == 0:
		return fault.New(fault.Conflict, "There is nothing left to refund on this order.")
	case amount <= 0:
		return errNoAmount
	case amount > left:
		return fault.New(fault.Conflict, "Only %s is left to refund on this order.", currency.Format(left)).At("amount")
	}
	return nil
}

var errNoAmount = fault.New(fault.Invalid, "The amount must be more than zero.").At("amount")

func (p *Payment) beginRefund(task Task) {
	r := p.s.FindRefund(task.Refund)
	switch {
	case p.s.State != Captured:
		r.fail("The payment was not captured.")
	case p.byCard():
		p.send(task, ActionRefund, p.s.Hold.Ref, r.Amount)
	default:
		p.makeRefund(r)
	}
}

func (p *Payment) endRefund(task Task, result Result, now time.Time) {
	r := p.s.FindRefund(task.Refund)
	if result.Verdict != Approved {
		r.fail(result.Reason)
		return
	}
	r.Ref = result.Ref
	p.makeRefund(r)
	p.lookAfter(now, refundLooks...)
}

func (p *Payment) makeRefund(r *Refund) {
	r.State = RefundMade
	p.publish(RefundMoved{OrderID: p.s.ID, Amount: r.Amount, Tax: r.Tax})
	if !r.Waived {
		p.publish(accountingmsg.RefundMade{OrderID: p.s.ID, ConsumerID: p.s.ConsumerID, Amount: r.Amount, Reason: r.Reason})
	}
}

// bounce takes back a refund that the gateway accepted and the bank did not.
func (p *Payment) bounce(ref Ref, reason string) {
	for i := range p.s.Refunds {
		if r := &p.s.Refunds[i]; r.Ref == ref && r.State == RefundMade {
			p.publish(RefundMoved{OrderID: p.s.ID, Amount: -r.Amount, Tax: -r.Tax})
			r.fail(reason)
		}
	}
}

func (r *Refund) fail(reason string) {
	r.State, r.Failure = RefundFailed, cmp.Or(reason, "The gateway gave no reason.")
}
