package postgres

import (
	"ftgo/modules/accounting/internal/domain"
	"ftgo/platform/id"
	"ftgo/platform/messaging"
	"ftgo/platform/unit"
)

type decisionRow struct {
	unit.Row
	Open bool
}

func (*decisionRow) TableName() string { return "accounting.decisions" }

// NewDecisions returns the repository of choreographed orders' decisions.
func NewDecisions(store *unit.Store, inbox *messaging.Module) *unit.Table[id.Order, *domain.Decision] {
	inbox.AddBusy(`SELECT id FROM accounting.decisions WHERE open`)
	return unit.NewTable(store, "decision", domain.RestoreDecision, func(s domain.DecisionSnapshot) *decisionRow { return &decisionRow{Open: !s.Taken} })
}
