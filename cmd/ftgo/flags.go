package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
)

type databaseFlag struct {
	DatabaseURL string `required:"" placeholder:"URL" help:"Postgres 15 or later, as postgres://user:password@host/database."`
}

// Validate refuses an empty URL, which the driver would take as leave to guess a server.
func (f databaseFlag) Validate() error {
	if f.DatabaseURL == "" {
		return errors.New("--database-url or FTGO_DATABASE_URL must name a Postgres database")
	}
	return nil
}

type addrFlag struct {
	Addr string `default:"127.0.0.1:8080" help:"HTTP address. Port 0 takes any that is free."`
}

// listen opens the address, and returns the URL at which this machine reaches it.
func (f addrFlag) listen(ctx context.Context) (net.Listener, publicURL, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.Addr)
	if err != nil {
		return nil, "", fmt.Errorf("--addr: %w", err)
	}
	bound := listener.Addr().(*net.TCPAddr)
	host, _, _ := net.SplitHostPort(f.Addr) // Listen has read it.
	if bound.IP.IsUnspecified() {
		host = "localhost"
	}
	return listener, publicURL("http://" + net.JoinHostPort(host, strconv.Itoa(bound.Port))), nil
}

// publicURL is a site's scheme and host, with no slash at the end.
type publicURL string

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *publicURL) UnmarshalText(text []byte) error {
	site := strings.ToLower(strings.TrimSuffix(string(text), "/"))
	parsed, err := url.Parse(site)
	if err != nil || parsed.Hostname() == "" || site != "http://"+parsed.Host && site != "https://"+parsed.Host {
		return fmt.Errorf("%q should look like https://order.example.com, with no path", text)
	}
	*p = publicURL(site)
	return nil
}
