package messaging

import (
	"context"
	"time"
)

// NeverPoll takes the safety net from under a SQL bus that has not started.
func (b *Bus) NeverPoll() { b.queue.(*sqlQueue).pollEvery = 24 * time.Hour }

// SettleFloors does the chore at once.
func (b *Bus) SettleFloors(ctx context.Context) error {
	return b.queue.(*sqlQueue).floors.settle(ctx, b.DB.Pool())
}

// Floor is where the module's next claim starts.
func (m *Module) Floor() int64 { return m.bus.queue.(*sqlQueue).floors.under(m.name).floor }

// MistakeServer makes it seem that the floors were found on another server.
func (b *Bus) MistakeServer() {
	f := &b.queue.(*sqlQueue).floors
	f.mu.Lock()
	defer f.mu.Unlock()
	f.server = f.server.Add(-time.Hour)
}
