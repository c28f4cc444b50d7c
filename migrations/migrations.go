// Package migrations holds the SQL that builds the database: a folder for each schema.
package migrations

import (
	"embed"
	"io/fs"
	"slices"
)

// Platform is the schema of the bus. Every database has it.
const Platform = "platform"

// Files has the migrations.
//
//go:embed */*.sql
var Files embed.FS

// Schemas names every schema but the platform's.
func Schemas() []string {
	folders, _ := fs.Glob(Files, "*") // The pattern is well formed.
	return slices.DeleteFunc(folders, func(name string) bool { return name == Platform })
}
