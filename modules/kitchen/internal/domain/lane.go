package domain

import "time"

// Lane is a part of the kitchen's board.
type Lane string

// The lanes.
const (
	LaneNew       Lane = "new"
	LaneAccepted  Lane = "accepted"
	LaneScheduled Lane = "scheduled"
	LaneCooking   Lane = "cooking"
	LaneReady     Lane = "ready"
	// LaneOff has what must not be cooked: cancelled, rejected or missed.
	LaneOff Lane = "off"
)

// Place is the ticket's lane, and the time by which that lane is sorted. Both are zero for a ticket
// that is not on the board. A lock does not move a ticket.
func (s Snapshot) Place() (Lane, time.Time) {
	switch {
	case !s.OffAt.IsZero():
		// Its paper may be on the rail until the time for which it was promised.
		return LaneOff, later(s.OffAt, s.ReadyBy)
	case s.Stage == AwaitingAcceptance:
		return LaneNew, s.AnswerBy
	case s.Stage == Accepted && !s.WantedAt.IsZero():
		return LaneScheduled, s.ReadyBy
	case s.Stage == Accepted:
		return LaneAccepted, s.ReadyBy
	case s.Stage == Preparing:
		return LaneCooking, s.ReadyBy
	case s.Stage == ReadyForPickup:
		return LaneReady, s.ReadyBy
	}
	return "", time.Time{}
}

// Lanes lists them all, in the order in which a ticket passes through them. Read in that order, a
// ticket that moves meanwhile is not missed.
var Lanes = []Lane{LaneNew, LaneScheduled, LaneAccepted, LaneCooking, LaneReady, LaneOff}

// Calling reports whether the ticket wants an answer now. One for a closed kitchen waits quietly.
func (s Snapshot) Calling(now time.Time) bool {
	return s.Stage == AwaitingAcceptance && s.Declined == "" && !now.Before(s.AcceptFrom)
}

// Late reports whether the food should have been ready by now, and is not.
func (s Snapshot) Late(now time.Time) bool {
	return (s.Stage == Accepted || s.Stage == Preparing) && s.Declined == "" && now.After(s.ReadyBy)
}
