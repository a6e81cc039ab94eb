package textfile

import (
	"errors"
	"strings"
	"testing"
	"testing/iotest"
)

func TestEverySavingGivesTheSameText(t *testing.T) {
	for name, saved := range map[string]string{
		"LF":     "µ\n1\n",
		"CRLF":   "µ\r\n1\r\n",
		"CR":     "µ\r1\r",
		"UTF-8":  "\xef\xbb\xbfµ\n1\n",
		"UTF-16": "\xfe\xff\x00\xb5\x00\n\x001\x00\n",
		"UTF-32": "\xff\xfe\x00\x00\xb5\x00\x00\x00\n\x00\x00\x001\x00\x00\x00\n\x00\x00\x00",
	} {
		const want = "µ\n1\n"
		if text, err := ReadAll(iotest.OneByteReader(strings.NewReader(saved)), len(want)); string(text) != want || err != nil {
			t.Errorf("%s: got %q, %v", name, text, err)
		}
		if _, err := ReadAll(strings.NewReader(saved), len(want)-1); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s: a byte over the limit gave %v", name, err)
		}
	}
}
