//go:build !linux

package localpg

import (
	"context"
	"os/exec"
	"path/filepath"
)

// owner is the user that Postgres runs as: here always our own.
type owner struct{ home string }

func ownerOf(_ context.Context, home string) (*owner, error) { return &owner{home: home}, nil }

func (*owner) give(string) error { return nil }

func (o *owner) path(name string) string { return filepath.Join(o.home, name) }

func (*owner) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, program, args...)
}

func (*owner) close() {}
