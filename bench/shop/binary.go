package shop

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
)

const connections = 4096

// Binary is the path of a built ftgo.
type Binary string

// Build builds the ftgo that this module is part of.
func Build(ctx context.Context, path string) (Binary, error) {
	root, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "ftgo").Output()
	if err != nil {
		return "", fmt.Errorf("find the source: %w", err)
	}
	if said, err := exec.CommandContext(ctx, "go", "-C", strings.TrimSpace(string(root)), "build", "-o", path, "./cmd/ftgo").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build ftgo: %w\n%s", err, said)
	}
	return Binary(path), nil
}

func (b Binary) command(ctx context.Context, databaseURL string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, string(b), args...)
	command.Env = append(os.Environ(), "FTGO_DATABASE_URL="+databaseURL, "FTGO_PAYMENTS=sandbox", "FTGO_ADDR=127.0.0.1:0", "FTGO_ACCEPT_TIMEOUT=24h")
	return command
}

// Run runs a command on a database, and returns what it printed.
func (b Binary) Run(ctx context.Context, databaseURL string, args ...string) ([]byte, error) {
	said, err := b.command(ctx, databaseURL, args...).CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("ftgo %s: %w\n%.2000s", args[0], err, said)
	}
	return said, nil
}

// Server is a running `ftgo serve`, and an admin's client for it.
type Server struct {
	API
	URL     string
	Process *os.Process
}

var serving = regexp.MustCompile(`msg=serving url=(\S+)`)

// Serve starts a server on a database, with a token made there.
func (b Binary) Serve(ctx context.Context, databaseURL string, flags ...string) (Server, error) {
	token, err := b.Run(ctx, databaseURL, "token", "--role", "admin")
	if err != nil {
		return Server{}, err
	}
	server, err := b.Service(ctx, databaseURL, flags...)
	server.API = NewAPI(server.URL, strings.TrimSpace(string(token)), connections)
	return server, err
}

// Service starts a server that is reached through another.
func (b Binary) Service(ctx context.Context, databaseURL string, flags ...string) (Server, error) {
	command := b.command(ctx, databaseURL, append([]string{"serve"}, flags...)...)
	log, err := command.StderrPipe()
	if err = errors.Join(err, command.Start()); err != nil {
		return Server{}, err
	}
	var said []string
	for lines := bufio.NewScanner(log); lines.Scan(); said = append(said, lines.Text()) {
		if found := serving.FindStringSubmatch(lines.Text()); found != nil {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return Server{URL: found[1], Process: command.Process}, nil
		}
	}
	return Server{}, fmt.Errorf("ftgo serve: %w\n%s", command.Wait(), strings.Join(said, "\n"))
}

// Stop ends the server.
func (s Server) Stop() {
	_ = s.Process.Kill() // Its database is dropped next.
	_, _ = s.Process.Wait()
}
