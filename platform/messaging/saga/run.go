package saga

import (
	"encoding/json"
	"time"

	"ftgo/platform/aggregate"
	"ftgo/platform/id"
	"ftgo/platform/unit"
)

// Record is a run as it is stored.
type Record struct {
	ID   id.Run `json:"id"`
	Saga Name   `json:"saga"`
	Key  id.Key `json:"key"`
	State
	// Expiring is set while the message about a passed deadline is on its way.
	Expiring bool            `json:"expiring,omitempty"`
	Data     json.RawMessage `json:"data,omitempty"`
}

// run is the aggregate that holds a Record.
type run struct {
	aggregate.Root
	record Record
}

func (r *run) ID() id.Run       { return r.record.ID }
func (r *run) Snapshot() Record { return r.record }

// runRow is a row of a module's sagas table. Only its index on the runs in flight changes with a
// status, so the steps between are updates in place.
type runRow struct {
	unit.Row
	Saga     Name
	Key      id.Key
	InFlight bool
	Flagged  bool
	Deadline time.Time

	table string
}

func (r *runRow) TableName() string { return r.table }

func newRuns(store *unit.Store, table string) *unit.Table[id.Run, *run] {
	restore := func(record Record) *run { return &run{record: record} }
	return unit.NewTable(store, "saga", restore, func(r Record) *runRow {
		row := &runRow{Saga: r.Saga, Key: r.Key, InFlight: !r.Status.Ended(), Flagged: r.Flag != "", table: table}
		if !r.Expiring {
			row.Deadline = r.Deadline
		}
		return row
	})
}
