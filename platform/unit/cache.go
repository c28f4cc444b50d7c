package unit

import (
	"reflect"
	"slices"

	"ftgo/platform/database"
	"ftgo/platform/id"
)

// cache holds the rows of one table that a unit of work has seen.
type cache struct {
	layout  *layout
	entries map[id.Key]*entry
	staged  []*entry
	changes []Change
}

// entry is one row as the unit of work knows it.
type entry struct {
	row     Row           // Version 0 means that there is no such row.
	columns reflect.Value // The whole GORM row, once saved.
	groups  []id.Key
	stored  int64 // The version in the database.
	dirty   bool
}

func (c *cache) entry(key id.Key) *entry {
	found := c.entries[key]
	if found == nil {
		found = &entry{row: Row{ID: key}}
		c.entries[key] = found
	}
	return found
}

// remember notes a row that was read, unless the unit of work knows it already.
func (c *cache) remember(row Row) {
	if c.entries[row.ID] == nil {
		c.entries[row.ID] = &entry{row: row, stored: row.Version}
	}
}

// stage replaces an entry, and returns the function that puts it back.
func (c *cache) stage(e *entry, next entry) (undo func()) {
	before := *e
	next.stored, next.dirty = e.stored, true
	for _, left := range e.groups { // Those who watch a group also hear of a row that leaves it.
		if !slices.Contains(next.groups, left) {
			next.groups = append(slices.Clip(next.groups), left)
		}
	}
	*e = next
	c.staged = append(c.staged, e)
	return func() { *e = before }
}

func (c *cache) flush(tx *database.Tx) {
	var inserts, updates, deletes []*entry
	for _, e := range c.staged {
		if !e.dirty {
			continue
		}
		e.dirty = false
		switch exists := e.row.Version > 0; {
		case exists && e.stored == 0:
			inserts = append(inserts, e)
		case exists:
			updates = append(updates, e)
		case e.stored > 0:
			deletes = append(deletes, e)
		}
	}
	c.layout.write(tx, inserts, updates, deletes)
	for _, e := range slices.Concat(inserts, updates, deletes) {
		e.stored = e.row.Version
		c.changes = append(c.changes, Change{Topic: Topic{c.layout.table, e.row.ID}, row: new(e.row)})
		for _, group := range e.groups {
			c.changes = append(c.changes, Change{Topic: Topic{c.layout.table, group}})
		}
	}
	c.staged = nil
}
