package route

import "regexp"

// localPath is a path that no browser takes for another site, as it would "//a", "/\a" or "/<tab>/a".
var localPath = regexp.MustCompile(`^/([^/\\[:cntrl:]][^\\[:cntrl:]]*)?$`)

// LocalPath returns a path that a request supplied if it is safe to redirect to, and otherwise fallback.
func LocalPath(supplied, fallback string) string {
	if localPath.MatchString(supplied) {
		return supplied
	}
	return fallback
}
