package saga

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"ftgo/platform/aggregate"
	"ftgo/platform/codec"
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

// run is the aggregate that holds a Record. A transition needs only the last entry of the history,
// so the earlier ones stay encoded in past.
type run struct {
	aggregate.Root
	record Record
	past   jsontext.Value
	// data is record.Data decoded, or nil.
	data any
}

type snapshot struct {
	Record
	Past jsontext.Value `json:"past,omitzero"`
}

func (r *run) ID() id.Run         { return r.record.ID }
func (r *run) Snapshot() snapshot { return snapshot{Record: r.record, Past: r.past} }

// Clone implements unit.Cloner. A transition replaces a run's parts, and changes none in place.
func (r *run) Clone() *run { return &run{record: r.record, past: r.past, data: r.data} }

// archive moves all but the last entry of the history to the end of the past.
func (r *run) archive() error {
	last := len(r.record.History) - 1
	if last < 1 {
		return nil
	}
	over, err := codec.Marshal(r.record.History[:last])
	if err != nil {
		return err
	}
	if r.past != nil { // [a] and [b] make [a,b].
		over = slices.Concat(r.past[:len(r.past)-1], []byte{','}, over[1:])
	}
	r.past, r.record.History = over, r.record.History[last:]
	return nil
}

// whole returns the record with all its history.
func (r *run) whole() (Record, error) {
	record := r.record
	if r.past == nil {
		return record, nil
	}
	past, err := codec.Unmarshal[[]Entry](r.past)
	record.History = append(past, record.History...)
	return record, err
}

// runRow is a row of either of a module's tables of runs.
type runRow struct {
	unit.Row
	Saga     Name
	Key      id.Key
	Flagged  bool
	Deadline time.Time

	table string
}

func (r *runRow) TableName() string { return r.table }

func newRuns(store *unit.Store, table string) *unit.Table[id.Run, *run] {
	restore := func(s snapshot) *run { return &run{record: s.Record, past: s.Past} }
	return unit.NewTable(store, "saga", restore, func(r snapshot) *runRow {
		row := &runRow{Saga: r.Saga, Key: r.Key, Flagged: r.Flag != "", table: table}
		if !r.Expiring {
			row.Deadline = r.Deadline
		}
		return row
	})
}
