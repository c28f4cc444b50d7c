package system

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"

	"ftgo/migrations"
	"ftgo/platform/database"
	"ftgo/platform/money"
)

var defaultCurrency, _ = money.ParseCurrency("USD")

// Migrate brings every schema up to date, the platform's first: the others build on it.
func Migrate(ctx context.Context, db *database.DB) error {
	folders, err := fs.ReadDir(migrations.Files, ".")
	if err != nil {
		return err
	}
	schemas := []string{migrations.Platform}
	for _, folder := range folders {
		if folder.Name() != migrations.Platform {
			schemas = append(schemas, folder.Name())
		}
	}
	return db.Migrate(ctx, migrations.Files, schemas...)
}

// fixCurrency returns the installation's currency, which its first start stores. Amounts are
// stored as bare minor units, so another currency would silently change every price and balance.
func fixCurrency(ctx context.Context, db *database.DB, wanted money.Currency) (money.Currency, error) {
	var stored string
	err := db.ORM(ctx).Raw(`INSERT INTO platform.settings AS s (name, value) VALUES ('currency', ?)
		ON CONFLICT (name) DO UPDATE SET value = s.value RETURNING value`, cmp.Or(wanted, defaultCurrency).Code()).Scan(&stored).Error
	if err != nil {
		return wanted, fmt.Errorf("store the currency: %w", err)
	}
	if wanted.Code() != "" && wanted.Code() != stored {
		return wanted, fmt.Errorf("this database keeps its money in %s, and its currency cannot be changed to %s", stored, wanted.Code())
	}
	return money.ParseCurrency(stored)
}
