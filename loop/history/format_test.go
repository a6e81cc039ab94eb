package history

import (
	"testing"
	"time"
)

func TestTimeHasThreeFigures(t *testing.T) {
	for d, want := range map[time.Duration]string{
		0:                          "0 ms",
		-time.Nanosecond:           "0 ms",
		100 * time.Microsecond:     "0.1 ms",
		time.Second / 60:           "16.7 ms",
		999_600 * time.Microsecond: "1 s",
		-4934 * time.Millisecond:   "-4.93 s",
	} {
		if got := FormatTime(d); got != want {
			t.Errorf("FormatTime(%v) = %q, want %q", d, got, want)
		}
	}
}
