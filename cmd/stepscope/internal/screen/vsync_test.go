package screen

import (
	"testing"
	"time"
)

func TestVSyncIsDoubtedOnlyWhenFramesOutrunTheDisplay(t *testing.T) {
	const period = time.Second / 60
	steady := func(d time.Duration) func(int) time.Duration { return func(int) time.Duration { return d } }
	for name, c := range map[string]struct {
		frame func(i int) time.Duration
		want  bool
	}{
		"in step":                  {steady(period), false},
		"a rate rounded down":      {steady(time.Second * 100 / 6099), false},
		"missing every other":      {steady(2 * period), false},
		"uneven but in step":       {func(i int) time.Duration { return time.Duration(i%2) * 2 * period }, false},
		"a queue of three to fill": {func(i int) time.Duration { return time.Duration(min(i/3, 1)) * period }, false},
		"ignored":                  {steady(2 * time.Millisecond), true},
		"ignored, and slow":        {steady(13 * time.Millisecond), true},
		"ignored after a while":    {func(i int) time.Duration { return period / time.Duration(1+i/200) }, true},
		"ignored after a stall":    {func(i int) time.Duration { return time.Duration(max(1-i, 0))*time.Hour + period/4 }, true},
	} {
		var w watch
		got := false
		for i := range 300 {
			got = w.tooFast(c.frame(i), period) || got
		}
		if got != c.want {
			t.Errorf("%s: too fast is %v, want %v", name, got, c.want)
		}
	}
}
