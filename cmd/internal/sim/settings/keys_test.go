package settings

import (
	"strings"
	"testing"
)

func TestAFaultIsPlacedOnItsKeysLine(t *testing.T) {
	for text, want := range map[string]string{
		"frames = [\n17,\n17,\n]\nhz = 0\n":             "line 5: hz = 0: out of range",
		"hz = 5\n\nhz = 6\n":                            `line 3: "hz = 6": it is already set`,
		"hz = 5\nclock.hz = 6\n":                        "line 2: clock.hz: no such setting",
		"hz = 5\n[[phase]]\nfor = '1s'\n":               "line 2: section phase",
		"hz = {a = 1}\n":                                "line 1: hz: a list, a table or a date",
		"seed = 18446744073709551615\n":                 "numbers of over 18 digits in quotes",
		"# ====\n" + strings.Repeat("[[a]]\n", 100_000): "line 502: over 500 keys",
	} {
		if _, err := loadText(t, Headless(), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v; want %q", text, err, want)
		}
	}
}
