package engine

import (
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

func inMs(frames ...time.Duration) []time.Duration {
	for i := range frames {
		frames[i] *= ms
	}
	return frames
}

// The steps are those of a second model of each rule, written apart from this
// package. For matter-js at other rates they are the real Runner's.
func TestFramesAndRatesThatTheRunsDoNotHave(t *testing.T) {
	for _, c := range []struct {
		name   string
		hz     float64
		warmUp int // frames of 17 ms
		frames []time.Duration
		want   map[string][]int
	}{
		{"a hitch at the start", 60, 0, inMs(17, 17, 1004, 17, 17), map[string][]int{
			"godot-default": {1, 1, 8, 1, 1}, // in integers it would be 1 1 8 2 1
			"ebitengine":    {1, 1, 5, 1, 1},
			"phaser":        {0, 1, 1, 1, 1}, // in integers it would begin with 1
			"glaiel":        {0, 1, 1, 1, 1},
			"matter-js":     {1, 1, 1, 1, 1},
			"excalibur":     {1, 1, 0, 1, 1},
		}},
		{"frames of no time", 60, 200, inMs(0, 0, 0, 0, 0, 0, 0, 0, 17, 17), map[string][]int{
			"godot-default": {1, 0, 0, 0, 0, 0, 0, 0, 1, 0},
			"ebitengine":    {0, 0, 0, 0, 0, 0, 0, 0, 1, 1},
			"phaser":        {1, 1, 0, 1, 1, 0, 0, 0, 1, 0},
			"glaiel":        {1, 1, 0, 0, 0, 0, 0, 0, 0, 1},
			"matter-js":     {1, 1, 1, 1, 1, 1, 1, 2, 1, 1},
			"excalibur":     {0, 0, 0, 0, 0, 0, 0, 0, 1, 1},
		}},
		{"200 ms and just over", 60, 200, inMs(200, 17, 17, 201, 17, 17), map[string][]int{
			"godot-default": {8, 2, 1, 8, 2, 1},
			"phaser":        {2, 2, 2, 2, 3, 2},
			"glaiel":        {1, 1, 2, 1, 1, 1},
			"excalibur":     {12, 1, 1, 0, 1, 1},
		}},
		{"a high rate", 144, 0, inMs(17, 17, 17, 40, 40, 40, 8, 8), map[string][]int{
			"godot-default": {1, 3, 3, 6, 5, 6, 2, 1},
			"ebitengine":    {2, 3, 2, 6, 6, 6, 1, 1},
			"phaser":        {2, 2, 3, 2, 3, 2, 2, 2},
			"glaiel":        {0, 1, 2, 4, 4, 5, 4, 4},
			"matter-js":     {2, 3, 2, 3, 3, 3, 4, 4},
			"excalibur":     {2, 3, 2, 6, 6, 5, 1, 2},
		}},
		{"a low rate", 30, 0, inMs(17, 17, 17, 17), map[string][]int{"matter-js": {1, 0, 1, 0}}},
	} {
		for name, want := range c.want {
			s := preset(t, name)
			s.Step = loop.Hz(c.hz)
			p := newPlayer(t, s)
			p.steps(repeat(c.warmUp, 17*ms)...)
			if got := p.steps(c.frames...); !slices.Equal(got, want) {
				t.Errorf("%s under %s: %v; want %v", c.name, name, got, want)
			}
		}
	}
}

func TestEachRuleNamesWhatItDidWithTheTime(t *testing.T) {
	phaser := newPlayer(t, preset(t, "phaser"))
	if f := phaser.frame(time.Second); f.Dropped != (loop.Dropped{Other: time.Second - 16_666_667}) {
		t.Errorf("a hitch in Phaser's cool-down: %+v", f)
	}
	phaser.steps(repeat(200, 10*ms)...)
	if f := phaser.frame(time.Second); f.Dropped != (loop.Dropped{MaxFrame: 990 * ms}) {
		t.Errorf("a hitch that Phaser discards: %+v", f)
	}
	if f := phaser.frame(110 * ms); f.Guarded() || f.Adjusted.Other.Round(time.Microsecond) != 90*ms {
		t.Errorf("a frame that Phaser spreads over ten: %+v", f)
	}

	if f := newPlayer(t, preset(t, "ebitengine")).frame(10 * ms); f.Steps != 1 || f.Adjusted != (loop.Adjusted{Other: 10*ms - f.Step}) {
		t.Errorf("a step that Ebitengine borrows for: %+v", f)
	}

	excalibur := newPlayer(t, preset(t, "excalibur"))
	excalibur.frame(10 * ms)
	if f := excalibur.frame(0); f.Adjusted != (loop.Adjusted{Other: -ms}) {
		t.Errorf("a millisecond that Excalibur invents: %+v", f)
	}
}

func TestGodotGuessesTheDisplaysRate(t *testing.T) {
	type stretch struct{ frames, fps int64 }
	for _, c := range []struct {
		name              string
		stretches         []stretch
		guess             int64
		smoothed, settled bool
	}{
		{"not yet trusted", []stretch{{179, 60}}, 60, false, false},
		{"trusted after three votes", []stretch{{180, 60}}, 60, true, false},
		{"settled after twenty", []stretch{{1200, 60}}, 60, true, true},
		{"too slow for a display", []stretch{{600, 49}}, 0, false, false},
		{"one higher", []stretch{{60, 60}, {120, 61}}, 61, false, false},
		{"far higher: half way", []stretch{{60, 60}, {120, 144}}, 102, false, false},
		{"one lower: three votes", []stretch{{60, 60}, {180, 59}}, 59, false, false},
		{"far lower: not yet", []stretch{{60, 60}, {900, 30}}, 60, false, false},
		{"far lower: sixteen votes", []stretch{{60, 60}, {960, 30}}, 59, false, false},
		{"off the rate", []stretch{{192, 60}, {64, 144}}, 60, false, false},
		{"back on the rate", []stretch{{192, 60}, {64, 144}, {64, 60}}, 60, true, false},
	} {
		var s godotSmoother
		var smoothed bool
		for _, st := range c.stretches {
			d := microsPerSecond/st.fps + 1 // never exactly a period
			for range st.frames {
				smoothed = s.smooth(d) != d
			}
		}
		if s.guess != c.guess || smoothed != c.smoothed || s.settled != c.settled {
			t.Errorf("%s: smoothed is %t, with %+v", c.name, smoothed, s)
		}
	}
}
