package stripetest

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
)

func ok(body object) answer { return answer{http.StatusOK, body} }

func list(data []object) answer { return ok(object{"object": "list", "data": data, "has_more": false}) }

func failure(status int, kind, code, message string) answer {
	return answer{status, object{"error": object{"type": kind, "code": code, "message": message}}}
}

func invalid(code, message string) answer {
	return failure(http.StatusBadRequest, "invalid_request_error", code, message)
}

var notFound = failure(http.StatusNotFound, "invalid_request_error", "resource_missing", "There is no such object.")

func number(r *http.Request, name string) int64 {
	n, _ := strconv.ParseInt(r.Form.Get(name), 10, 64)
	return n
}

// hash reads the parameters like name[key].
func hash(r *http.Request, name string) map[string]string {
	values := map[string]string{}
	for param := range r.Form {
		if key, found := strings.CutPrefix(param, name+"["); found {
			values[strings.TrimSuffix(key, "]")] = r.Form.Get(param)
		}
	}
	return values
}

func expands(r *http.Request, path string) bool {
	for _, asked := range hash(r, "expand") {
		if strings.HasPrefix(asked, path) {
			return true
		}
	}
	return false
}

func find[T any](all []*T, is func(*T) bool) *T {
	if i := slices.IndexFunc(all, is); i >= 0 {
		return all[i]
	}
	return nil
}
