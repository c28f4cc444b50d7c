package harness

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Patience is how long a test waits for something that is bound to happen, on a busy machine.
const Patience = 2 * time.Minute

// Process is a running ftgo.
type Process struct {
	t       testing.TB
	command *exec.Cmd
	exited  chan struct{}

	mu      sync.Mutex
	output  strings.Builder
	printed chan struct{}
}

// Launch starts a command. One that still runs when the test ends is stopped, and must exit 0.
func Launch(t testing.TB, command *exec.Cmd) *Process {
	t.Helper()
	p := &Process{t: t, command: command, exited: make(chan struct{}), printed: make(chan struct{}, 1)}
	command.Stdout, command.Stderr = p, p
	require.NoError(t, command.Start())
	go func() {
		_ = command.Wait() // Wait reports the exit code.
		close(p.exited)
	}()
	t.Cleanup(func() {
		defer func() {
			if t.Failed() {
				t.Logf("ftgo %s printed:\n%s", command.Args[1], p.Output())
			}
		}()
		select {
		case <-p.exited:
		default:
			p.Stop()
		}
	})
	return p
}

// Write collects the process's output.
func (p *Process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	select {
	case p.printed <- struct{}{}:
	default:
	}
	return p.output.Write(text)
}

// Output is all that it has printed so far, on stdout and stderr.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// Await waits until the output matches a pattern, and returns the pattern's last group.
func (p *Process) Await(pattern string) string {
	p.t.Helper()
	wanted, timeout := regexp.MustCompile(pattern), time.After(Patience)
	for over := false; ; {
		if found := wanted.FindStringSubmatch(p.Output()); found != nil {
			return found[len(found)-1]
		}
		require.False(p.t, over, "ftgo never printed %s", pattern)
		select {
		case <-p.printed:
		case <-p.exited:
			over = true
		case <-timeout:
			over = true
		}
	}
}

// Signal sends a signal, and does not wait.
func (p *Process) Signal(signal os.Signal) {
	p.t.Helper()
	require.NoError(p.t, p.command.Process.Signal(signal))
}

// Wait returns the exit code once the process has ended.
func (p *Process) Wait() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(Patience):
		p.Signal(syscall.SIGQUIT) // It prints where it is stuck.
		<-p.exited
		require.FailNow(p.t, "ftgo did not exit")
	}
	return p.command.ProcessState.ExitCode()
}

// Stop sends SIGTERM, and checks that the process exits 0.
func (p *Process) Stop() {
	p.t.Helper()
	p.Signal(syscall.SIGTERM)
	require.Zero(p.t, p.Wait(), "the exit code")
}

// Kill ends the process as kill -9 does.
func (p *Process) Kill() {
	p.t.Helper()
	p.Signal(os.Kill)
	p.Wait()
}
