package postgres

import (
	"ftgo/modules/accounting/internal/domain"
	"ftgo/platform/id"
	"ftgo/platform/unit"
)

type decisionRow struct{ unit.Row }

func (*decisionRow) TableName() string { return "accounting.decisions" }

// NewDecisions returns the repository of choreographed orders' decisions.
func NewDecisions(store *unit.Store) *unit.Table[id.Order, *domain.Decision] {
	return unit.NewTable(store, "decision", domain.RestoreDecision, func(domain.DecisionSnapshot) *decisionRow { return &decisionRow{} })
}
