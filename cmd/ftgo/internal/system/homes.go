package system

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"ftgo/platform/broker"
	"ftgo/platform/contract"
	"ftgo/platform/database"
)

// A module has one home: the database with its schema. These checks keep a wrong flag from
// starting it on an empty one, where it would swallow messages about orders that it has never seen.

const awayPrefix = "away:"

func hasSchema(ctx context.Context, db *database.DB, module contract.Module) (found bool, err error) {
	err = db.ORM(ctx).Raw(`SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = ?)`, module).Scan(&found).Error
	return found, err
}

// checkHomes comes after the platform's migrations and before the modules'.
func (p Placement) checkHomes(ctx context.Context, db *database.DB) error {
	for _, module := range p.here() {
		if err := checkNotAway(ctx, db, module); err != nil {
			return err
		}
	}
	for _, module := range p.elsewhere() {
		if home, err := hasSchema(ctx, db, module); err != nil || home {
			return cmp.Or(err, fmt.Errorf("%s has its data in this database but would not run here: add it to --modules, or take it out with `ftgo move`", module))
		}
	}
	return nil
}

// markHomes notes which modules live elsewhere, once a start has passed every check.
func (p Placement) markHomes(ctx context.Context, db *database.DB) (err error) {
	for _, module := range p.elsewhere() {
		err = errors.Join(err, db.ORM(ctx).Exec(markAway, awayPrefix+module).Error)
	}
	return err
}

func checkNotAway(ctx context.Context, db *database.DB, module contract.Module) error {
	var marks int64
	if err := db.ORM(ctx).Table("platform.settings").Where("name = ?", awayPrefix+module).Count(&marks).Error; err != nil || marks == 0 {
		return err
	}
	if home, err := hasSchema(ctx, db, module); err != nil || home {
		return err
	}
	return fmt.Errorf("%s has its data in another database: leave it out of --modules, or bring it here with `ftgo move`", module)
}

const markAway = `INSERT INTO platform.settings VALUES (?, '') ON CONFLICT DO NOTHING`

// claimHomes refuses if a service on the same broker runs one of our modules on other data.
// A schema is known by when it was first migrated, which stays with it in a move or a restore.
func (p Placement) claimHomes(ctx context.Context, db *database.DB, nats *broker.NATS) error {
	for _, module := range p.here() {
		var born string
		if err := db.ORM(ctx).Raw(`SELECT min(tstamp)::text FROM ` + pgx.Identifier{string(module), "migrations"}.Sanitize()).Scan(&born).Error; err != nil {
			return err
		}
		if err := nats.Agree("database-for-"+string(module), born); err != nil {
			return err
		}
	}
	return nil
}
