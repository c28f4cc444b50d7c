// Package document stores aggregates that are only read by id, whose rows therefore need no
// columns besides id, version and data.
package document

import (
	"ftgo/platform/id"
	"ftgo/platform/unit"
)

type row struct {
	unit.Row
	table string
}

func (r *row) TableName() string { return r.table }

// NewTable is unit.NewTable for such a table.
func NewTable[I id.Typed, S any, A interface {
	unit.Aggregate[I]
	Snapshot() S
}](store *unit.Store, table, noun string, restore func(S) A) *unit.Table[I, A] {
	return unit.NewTable(store, noun, restore, func(S) *row { return &row{table: table} })
}
