package messaging

import "time"

// NeverPoll takes the safety net from under a SQL bus that has not started.
func (b *Bus) NeverPoll() { b.queue.(*sqlQueue).pollEvery = 24 * time.Hour }
