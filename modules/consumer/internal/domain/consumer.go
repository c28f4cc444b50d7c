// Package domain has the Consumer aggregate.
package domain

import (
	"cmp"
	"strings"

	"ftgo/modules/consumer/consumermsg"
	"ftgo/platform/aggregate"
	"ftgo/platform/fault"
	"ftgo/platform/id"
	"ftgo/platform/money"
	"ftgo/platform/text"
)

// Name is a person's name. One that was typed whole is all in First.
type Name struct {
	First string `json:"first"`
	Last  string `json:"last,omitempty"`
}

func (n Name) String() string { return strings.TrimSpace(n.First + " " + n.Last) }

// Snapshot is a consumer's state, as it is stored and read.
type Snapshot struct {
	ID          id.Consumer  `json:"id"`
	Name        Name         `json:"name"`
	Email       text.Email   `json:"email,omitempty"`
	Phone       string       `json:"phone,omitempty"`
	Blocked     bool         `json:"blocked,omitempty"`
	CreditLimit money.Amount `json:"creditLimit,omitempty"`
	// CreditUsed is what orders on account hold or have spent, less repayments.
	CreditUsed money.Amount `json:"creditUsed,omitempty"`
}

// Consumer is someone who orders.
type Consumer struct {
	aggregate.Root
	s Snapshot
}

// Details is what a consumer tells us about themselves.
type Details struct {
	Name  Name
	Email string
	Phone string
}

// Register makes a consumer, who has no credit.
func Register(consumerID id.Consumer, details Details) (*Consumer, error) {
	c := &Consumer{s: Snapshot{ID: consumerID}}
	return c, c.Describe(details)
}

// Restore rebuilds a consumer from storage.
func Restore(s Snapshot) *Consumer { return &Consumer{s: s} }

// ID identifies the consumer.
func (c *Consumer) ID() id.Consumer { return c.s.ID }

// Snapshot returns the consumer's state.
func (c *Consumer) Snapshot() Snapshot { return c.s }

// Describe sets the consumer's name and contact details.
func (c *Consumer) Describe(d Details) error {
	var errs [4]error
	c.s.Name.First, errs[0] = text.Field{Name: "firstName", Label: "name"}.Required(d.Name.First, text.MaxName)
	c.s.Name.Last, errs[1] = text.Field{Name: "lastName", Label: "last name"}.Optional(d.Name.Last, text.MaxName)
	c.s.Email, errs[2] = text.Field{Name: "email", Label: "mail address"}.Email(d.Email)
	c.s.Phone, errs[3] = text.Field{Name: "phone", Label: "phone number"}.Optional(d.Phone, text.MaxName)
	return cmp.Or(errs[:]...)
}

// Contact is how to reach the consumer.
func (c *Consumer) Contact() consumermsg.Contact {
	return consumermsg.Contact{Name: c.s.Name.String(), Email: c.s.Email, Phone: c.s.Phone}
}

// Block stops new orders, or allows them again. Orders already taken go on.
func (c *Consumer) Block(blocked bool) { c.s.Blocked = blocked }

// MayOrder refuses a blocked consumer.
func (c *Consumer) MayOrder() error {
	if c.s.Blocked {
		return fault.New(fault.Conflict, "Your account is blocked, so we cannot take this order. Please contact us.")
	}
	return nil
}
