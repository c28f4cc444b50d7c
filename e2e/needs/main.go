// Command needs names the programs that the tests need and this machine lacks, before they are compiled.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"ftgo/e2e/browser/chromium"
	"ftgo/platform/localpg"
)

func main() {
	_, browser := chromium.Find()
	_, postgres := localpg.Programs(context.Background(), "")
	if err := errors.Join(browser, postgres, onPath("bash"), onPath("curl")); err != nil {
		fmt.Fprintf(os.Stderr, "\nTo run the tests:\n%v\n\n", err)
		os.Exit(1)
	}
}

func onPath(program string) error {
	if _, err := exec.LookPath(program); err != nil {
		return fmt.Errorf("install %s", program)
	}
	return nil
}
