// Package chromium finds the installed browser.
package chromium

import (
	"errors"
	"os/exec"
)

var programs = []string{
	"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", "/Applications/Chromium.app/Contents/MacOS/Chromium",
}

// Find returns the path of Chromium or Chrome.
func Find() (string, error) {
	for _, name := range programs {
		if program, err := exec.LookPath(name); err == nil {
			return program, nil
		}
	}
	return "", errors.New("install Chromium or Chrome (apt-get install chromium, or brew install google-chrome)")
}
