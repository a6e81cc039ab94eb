package settings

import (
	"slices"
	"strings"
	"testing"
)

func FuzzSplitWords(f *testing.F) {
	f.Add(`--config 'C:\my game\a.toml'  --hz="30" ''`)
	f.Fuzz(func(t *testing.T, text string) {
		words, err := splitWords(text)
		if err != nil {
			return
		}
		var quoted string
		for _, word := range words {
			quoted += "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "' "
		}
		if again, err := splitWords(quoted); err != nil || !slices.Equal(again, words) {
			t.Errorf("%q gives %q, but quoted, %q and error %v", text, words, again, err)
		}
	})
}
