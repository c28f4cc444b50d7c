package localpg

import (
	"context"
	"os"
	"os/exec"
	"syscall"
)

// nobody runs Postgres for root, as whom it refuses to run.
const nobody = 65534

// owner is the user that Postgres runs as, and its way into the cluster's home.
type owner struct {
	home       *os.File
	credential *syscall.Credential
}

func ownerOf(home string) (*owner, error) {
	dir, err := os.Open(home)
	if err != nil {
		return nil, err
	}
	o := &owner{home: dir}
	if os.Geteuid() == 0 {
		o.credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return o, o.give(home)
}

func (o *owner) give(file string) error {
	if o.credential == nil {
		return nil
	}
	return os.Chown(file, nobody, nobody)
}

// path reaches a file through the open home, which works even where the folders above it, such as
// /root, are closed to the owner.
func (*owner) path(name string) string { return "/proc/self/fd/3/" + name }

func (o *owner) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.ExtraFiles = "/", []*os.File{o.home}
	// In a group of its own, Ctrl-C does not reach it before we have finished our work.
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: o.credential, Setpgid: true, Pdeathsig: syscall.SIGINT}
	return cmd
}

func (o *owner) close() { _ = o.home.Close() }
