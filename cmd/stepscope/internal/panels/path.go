package panels

import (
	"os"
	"path/filepath"
	"strings"
)

// typedPath reads a path as a shell would have: Explorer's "Copy as path" puts
// it in quotes, and ~ is the home folder.
func typedPath(text string) string {
	path := strings.TrimSpace(text)
	if n := len(path); n >= 2 && path[0] == path[n-1] && (path[0] == '"' || path[0] == '\'') {
		path = path[1 : n-1]
	}
	if rest, ok := strings.CutPrefix(path, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}
