package messaging

import (
	"reflect"
	"slices"
)

// Form is a type that the bus stores as JSON, and that a later release must therefore still read.
type Form struct {
	// Name is like "message kitchen.CreateTicket".
	Name string
	Type reflect.Type
	// Steps are a saga's, whose names are stored too.
	Steps []string
}

// Stores notes a form. Declaring a handler, a call or a saga does it.
func (m *Module) Stores(form Form) { m.bus.forms = append(m.bus.forms, form) }

// Forms lists what the declared modules store. A message that several handle is there for each.
func (b *Bus) Forms() []Form { return slices.Clone(b.forms) }
