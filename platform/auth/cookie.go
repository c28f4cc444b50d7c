package auth

import (
	"net/http"
	"strings"
	"time"
)

// SetCookie sets a cookie that scripts cannot read, other sites' forms do not send, and that
// travels only over HTTPS if the site's public URL is.
func SetCookie(w http.ResponseWriter, publicURL, name, value string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(publicURL, "https:"),
	})
}

// ClearCookie has the browser drop a cookie.
func ClearCookie(w http.ResponseWriter, publicURL, name string) {
	SetCookie(w, publicURL, name, "", -time.Second)
}
