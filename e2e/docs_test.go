package e2e_test

import (
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"ftgo/e2e/harness"
)

func TestTheAPIWalkthroughDoesWhatItSays(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../docs/api.md")
	require.NoError(t, err)
	script := regexp.MustCompile("(?s)```bash\n(.*?)```").FindSubmatch(page)[1]
	var promised string
	for _, comment := range regexp.MustCompile(`# (.*\n)`).FindAllSubmatch(script, -1) {
		promised += string(comment[1])
	}
	server := harness.Start(t)
	shell := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", string(script))
	shell.Env = append(os.Environ(), "SITE="+server.URL, "TOKEN="+server.Token("--role", "admin"))

	printed, err := shell.CombinedOutput()

	require.NoError(t, err, "%s", printed)
	require.Equal(t, promised, string(printed))
}
