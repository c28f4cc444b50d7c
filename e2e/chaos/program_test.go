package chaos

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ftgo/e2e/harness"
	"ftgo/platform/localpg"
)

// program is a process that comes back at the same address after it is killed. All its lives
// write one log, which -artifacts keeps.
type program struct {
	t    *testing.T
	name string
	// readyURL answers 200 once it is up.
	readyURL string
	command  func() *exec.Cmd

	running *exec.Cmd
	exited  chan struct{}
}

func freePort(t *testing.T) string {
	port, err := localpg.FreePort(t.Context())
	require.NoError(t, err)
	return port
}

func newProgram(t *testing.T, name, readyURL string, command func() *exec.Cmd) *program {
	p := &program{t: t, name: name, readyURL: readyURL, command: command}
	t.Cleanup(func() {
		if p.running != nil {
			_ = p.running.Process.Kill() // It has stopped, unless the test failed.
			<-p.exited
		}
	})
	return p
}

func (p *program) logFile() string { return filepath.Join(p.t.ArtifactDir(), p.name+".log") }

func (p *program) start() {
	log, err := os.OpenFile(p.logFile(), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	require.NoError(p.t, err)
	defer log.Close()
	command, exited := p.command(), make(chan struct{})
	command.Stdout, command.Stderr = log, log
	require.NoError(p.t, command.Start())
	p.running, p.exited = command, exited
	go func() {
		_ = command.Wait() // ProcessState has the exit code.
		close(exited)
	}()
	probe := harness.NewClient(p.t, p.readyURL)
	require.Eventually(p.t, func() bool { return p.ended() || probe.Get("").Status == http.StatusOK }, harness.Patience, 10*time.Millisecond)
	p.mustBeRunning()
}

func (p *program) ended() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

func (p *program) mustBeRunning() {
	if p.ended() {
		log := p.log()
		require.FailNow(p.t, p.name+" ended by itself", "%s", log[max(0, len(log)-4000):])
	}
}

// killAndRestart is kill -9, under a supervisor that loses no time.
func (p *program) killAndRestart() {
	p.mustBeRunning()
	require.NoError(p.t, p.running.Process.Kill())
	<-p.exited
	p.start()
}

var alarming = regexp.MustCompile(`(?s)(DATA RACE|panic|fatal error).{0,1000}`)

// stop checks that the last life ends well, and that none of them met a bug.
func (p *program) stop() {
	p.mustBeRunning()
	require.NoError(p.t, p.running.Process.Signal(syscall.SIGTERM))
	require.Eventually(p.t, p.ended, harness.Patience, 10*time.Millisecond, "%s did not stop", p.name)
	require.Empty(p.t, alarming.FindString(p.log()), "in the log of %s", p.name)
	require.Zero(p.t, p.running.ProcessState.ExitCode(), "the exit code of %s", p.name)
}

func (p *program) log() string {
	log, err := os.ReadFile(p.logFile())
	require.NoError(p.t, err)
	return string(log)
}
