package sandbox

import (
	"slices"
	"testing"
	"time"
)

func TestTheWatchdogExpiresOnceAndNotForASuspension(t *testing.T) {
	const s = time.Second
	for name, c := range map[string]struct{ looks, expiries []time.Duration }{
		"a spiral":              {[]time.Duration{1 * s, 2 * s, 3 * s, 4 * s, 5 * s, 6 * s, 7 * s}, []time.Duration{6 * s}},
		"a suspension":          {[]time.Duration{1 * s, 600 * s, 601 * s}, nil},
		"a suspended spiral":    {[]time.Duration{1 * s, 2 * s, 60 * s, 61 * s, 62 * s, 63 * s}, []time.Duration{63 * s}},
		"steps that look stuck": {[]time.Duration{2 * s, 4 * s, 6 * s, 8 * s, 10 * s, 12 * s}, []time.Duration{12 * s}},
	} {
		var w watchdog
		for range 2 {
			w.reset()
			var expiries []time.Duration
			var last time.Duration
			for _, look := range c.looks {
				if w.expired(look, look-last) {
					expiries = append(expiries, look)
				}
				last = look
			}
			if !slices.Equal(expiries, c.expiries) {
				t.Errorf("%s: expired at %v, want %v", name, expiries, c.expiries)
			}
		}
	}
}
