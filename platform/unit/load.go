package unit

import (
	"context"
	"database/sql/driver"
	"strings"

	"gorm.io/gorm"

	"ftgo/platform/id"
)

// load returns a row by id. Inside a unit of work, a miss loads for the rest of the batch too.
func (t *Table[I, A]) load(ctx context.Context, key id.Key) (Row, error) {
	work := workIn(ctx)
	if work == nil {
		rows, err := read(t.Query(ctx).Where("id = ?", key))
		if len(rows) == 0 {
			return Row{}, err
		}
		return rows[0], err
	}
	cache := work.cacheOf(t.layout)
	if cached, ok := cache.entries[key]; ok {
		return cached.row, nil
	}
	wanted := t.wanted(work, cache, key)
	rows, err := read(work.tx.ORM(ctx).Table(t.layout.table).Where("id = ANY(?::uuid[])", wanted))
	if err != nil {
		return Row{}, err
	}
	for _, key := range wanted {
		cache.entry(key)
	}
	for _, row := range rows {
		*cache.entry(row.ID) = entry{row: row, stored: row.Version}
	}
	return cache.entry(key).row, nil
}

// wanted adds to key the ids that upcoming use cases will ask this table for.
func (t *Table[I, A]) wanted(work *Work, cache *cache, key id.Key) keys {
	wanted, listed := keys{key}, map[id.Key]bool{key: true}
	want := func(key id.Key) {
		if cache.entries[key] == nil && !listed[key] && !key.IsZero() {
			wanted, listed[key] = append(wanted, key), true
		}
	}
	for hint := range work.attempt.upcoming {
		declared := false
		for _, load := range hint.Loads {
			if _, ours := load.(I); ours {
				want(load.Key())
				declared = true
			}
		}
		if !declared {
			want(hint.Key)
		}
	}
	return wanted
}

func read(query *gorm.DB) ([]Row, error) {
	var rows []Row
	err := query.Select("id, version, data").Find(&rows).Error
	return rows, err
}

// keys is one array argument. GORM would give a plain slice a placeholder for each element.
type keys []id.Key

func (k keys) Value() (driver.Value, error) {
	return "{" + strings.Join(each(k, id.Key.String), ",") + "}", nil
}
