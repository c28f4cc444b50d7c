package auth

import (
	"crypto/rand"
	"net/http"
	"slices"
	"strings"
	"time"

	"ftgo/platform/id"
)

const (
	passCookie = "ftgo_guest"
	passLength = 26
	maxPasses  = 10
	passLife   = 30 * 24 * time.Hour
)

// Pass is the secret in a guest's order link. Each guest order has a consumer of its own, whose id
// is a hash of the pass: so any module can tell that the holder may act for that consumer, with
// nothing to look up, and one link opens one order.
type Pass string

// NewPass makes a pass that cannot be guessed.
func NewPass() Pass { return Pass(rand.Text()) }

// Consumer is who the holder acts as.
func (p Pass) Consumer() id.Consumer { return id.Derive[id.Consumer]("guest", string(p)) }

// Remember has a browser keep the pass, beside its most recent others.
func (p Pass) Remember(w http.ResponseWriter, r *http.Request, publicURL string) {
	passes := append([]string{string(p)}, slices.DeleteFunc(passesIn(r), func(other string) bool { return other == string(p) })...)
	SetCookie(w, publicURL, passCookie, strings.Join(passes[:min(len(passes), maxPasses)], "."), passLife)
}

// ForgetPasses has a browser drop its passes.
func ForgetPasses(w http.ResponseWriter, publicURL string) { ClearCookie(w, publicURL, passCookie) }

// WithPasses returns the principal with a Guest grant for each pass that the browser holds.
func (p Principal) WithPasses(r *http.Request) Principal {
	p.Grants = slices.Clip(p.Grants)
	for _, pass := range passesIn(r) {
		p.Grants = append(p.Grants, Grant{Role: Guest, Scope: Pass(pass).Consumer().Key()})
	}
	return p
}

func passesIn(r *http.Request) []string {
	cookie, err := r.Cookie(passCookie)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(strings.SplitN(cookie.Value, ".", maxPasses), func(pass string) bool { return len(pass) != passLength })
}
