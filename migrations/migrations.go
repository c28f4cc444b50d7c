// Package migrations holds the SQL that builds the database: a folder for each schema.
package migrations

import "embed"

// Platform is the schema of the bus. Every database has it.
const Platform = "platform"

// Files has the migrations.
//
//go:embed */*.sql
var Files embed.FS
