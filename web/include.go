package web

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"time"

	"github.com/a-h/templ"
)

// includePatience is how long one slow module may hold up another's page.
const includePatience = 3 * time.Second

type rootKey struct{}

// Compose serves the site's routes, and lets their pages Include each other's fragments.
// It goes inside authentication.
func Compose(root http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		root.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), rootKey{}, root)))
	})
}

// Include renders another module's fragment in place, as the same caller. It shows nothing if the
// fragment is empty, missing or not the caller's to see, and a short note if it fails.
func Include(path string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		root, composed := ctx.Value(rootKey{}).(http.Handler)
		if !composed {
			return nil
		}
		patient, cancel := context.WithTimeout(templ.ClearChildren(ctx), includePatience)
		defer cancel()
		request, err := http.NewRequestWithContext(patient, http.MethodGet, path, http.NoBody)
		if err != nil {
			return err
		}
		answer := captured{header: http.Header{}, status: http.StatusOK}
		root.ServeHTTP(&answer, request)
		switch {
		case answer.status == http.StatusOK:
			_, err = answer.WriteTo(w)
		case answer.status >= http.StatusInternalServerError:
			err = unavailable().Render(ctx, w)
		}
		return err
	})
}

// captured is an answer that is kept in memory.
type captured struct {
	bytes.Buffer
	header http.Header
	status int
}

func (c *captured) Header() http.Header    { return c.header }
func (c *captured) WriteHeader(status int) { c.status = status }
