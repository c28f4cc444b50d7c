package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"time"

	"ftgo/cmd/ftgo/internal/system"
	"ftgo/modules/accounting"
	"ftgo/modules/accounting/accountingmsg"
)

type verifyCommand struct {
	databaseFlag
	paymentFlags
	placementFlags
}

func (c *verifyCommand) Run(ctx context.Context) error {
	stripe, err := c.stripe(c.modulesFlag, false)
	if err != nil {
		return err
	}
	shop, err := system.Inspect(ctx, c.DatabaseURL, newLog(slog.LevelWarn), system.Config{Payments: c.Payments, Stripe: stripe, Placement: c.placement()})
	if err != nil {
		return err
	}
	defer shop.Stop()
	result, err := shop.Verifier(time.Second).Run(ctx)
	for _, breach := range result.Breaches {
		fmt.Println(breach)
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Checked %d orders. Passed over, with work still under way: %d.\n", result.Orders, result.UnderWay)
	if c.Payments == accounting.None && shop.Bus.ModuleNamed(accountingmsg.Module) != nil {
		fmt.Fprintln(os.Stderr, "No card gateway's books were compared: for that, give the server's --payments.")
	}
	if len(result.Breaches) > 0 {
		return fmt.Errorf("promises are broken in %d places", len(result.Breaches))
	}
	return nil
}
