package unit

import (
	"context"

	"github.com/jackc/pgx/v5"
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
	work.tx.Queue(t.layout.load, wanted).Query(func(rows pgx.Rows) error {
		var row Row
		_, err := pgx.ForEachRow(rows, []any{(*[16]byte)(&row.ID), &row.Version, (*[]byte)(&row.Data)}, func() error {
			cache.remember(row)
			return nil
		})
		return err
	})
	if err := work.tx.Send(ctx); err != nil {
		return Row{}, err
	}
	for _, key := range wanted {
		cache.entry(key)
	}
	return cache.entry(key).row, nil
}

// wanted adds to key the ids that upcoming use cases will ask this table for.
func (t *Table[I, A]) wanted(work *Work, cache *cache, key id.Key) [][16]byte {
	wanted, listed := [][16]byte{key}, map[id.Key]bool{key: true}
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
