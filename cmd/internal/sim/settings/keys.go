package settings

import (
	"bytes"
	"iter"
	"regexp"
)

// MaxKeys is several times the number of settings. A file is held to it before
// it is parsed, since go-toml takes time that grows with the square of the keys.
const MaxKeys = 500

// keyOrComment matches a comment, a section's header, or what comes before an
// equals sign, also in an inline table.
var keyOrComment = regexp.MustCompile(`(?m)#.*|^[ \t]*\[[^\n#{]*|[^\n#{,=]+=`)

// Keys returns the line and text of all that looks like a key or a section of TOML.
func Keys(text []byte) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		line, counted := 1, 0
		for _, at := range keyOrComment.FindAllIndex(text, -1) {
			line, counted = line+bytes.Count(text[counted:at[0]], []byte("\n")), at[0]
			if key := bytes.TrimSpace(text[at[0]:at[1]]); key[0] != '#' && !yield(line, string(key)) {
				return
			}
		}
	}
}
