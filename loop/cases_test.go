package loop_test

import (
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// Each test here is a fault that people have reported in an engine, and its kin.

func atRate(rate float64) loop.Config { return loop.Config{Step: loop.Hz(rate), Speed: 1} }

// MonoGame #1184
func TestTheStepIsNotRoundedToMilliseconds(t *testing.T) {
	frames := newPlayer(t, atRate(60)).play(slices.Repeat(millis(16.667), 600))
	if steps, _, _ := total(frames); steps != 600 {
		t.Errorf("%d steps, want 600", steps)
	}
	for _, rate := range []float64{1, 7, 30, 59.94, 60, 64, 144, 999, 7000, 10_000} {
		steps, _, _ := total(newPlayer(t, atRate(rate)).play(slices.Repeat(millis(50), 2000)))
		if want := 100 * rate; !near(float64(steps), want, want*1e-5) {
			t.Errorf("%v Hz ran %d steps in 100 s, want %v", rate, steps, want)
		}
	}
}

// Ebitengine #1417
func TestASlowStepRateDoesNotFreezeBehindTheGuards(t *testing.T) {
	for _, c := range []struct {
		rate     float64
		maxAccum time.Duration
		want     int
	}{{1, 250 * ms, 3}, {2, 250 * ms, 6}, {4, 250 * ms, 12}, {5, 250 * ms, 15}, {1, 1, 3}, {50, ms, 150}} {
		config := with(loop.Default(), func(d *loop.Config) { d.Step, d.MaxAccum = loop.Hz(c.rate), c.maxAccum })
		steps, dropped, _ := total(newPlayer(t, config).play(slices.Repeat(millis(20), 150)))
		if steps != c.want || dropped != 0 {
			t.Errorf("%v Hz, MaxAccum %v: %d steps and %v dropped, want %d and none", c.rate, c.maxAccum, steps, dropped, c.want)
		}
	}
}

// MonoGame #7137
func TestAWindowDragComesBackAsOneClampedFrame(t *testing.T) {
	for _, drag := range []time.Duration{250 * ms, 250*ms + 1, 5000 * ms, week} {
		p := newPlayer(t, with(bare(), func(c *loop.Config) { c.MaxFrame = 250 * ms }))
		frames := p.play([]time.Duration{10 * ms, drag, 10 * ms})
		wantSteps(t, frames, 1, 25, 1)
		if want := (loop.Dropped{MaxFrame: drag - 250*ms}); frames[1].Dropped != want {
			t.Errorf("a drag of %v dropped %+v, want %+v", drag, frames[1].Dropped, want)
		}
	}
}

// Ebitengine #875
func TestAClockSetBackCountsAsNoTime(t *testing.T) {
	for _, back := range []time.Duration{5 * ms, 10 * ms, 0, -week, math.MinInt64} {
		clock := newPlayer(t, bare())
		frames := []loop.Frame{clock.Advance(10 * ms), clock.Advance(back), clock.Advance(back + 10*ms)}
		wantSteps(t, frames, 1, 0, 1)
		if frames[1].Real != 0 {
			t.Errorf("back to %v: Real = %v, want 0", back, frames[1].Real)
		}
	}
}

// Bevy #8543
func TestTheCapStopsASpiral(t *testing.T) {
	for limit, want := range map[int][]int{8: {2, 3, 4, 6, 8, 8}, 0: {2, 3, 4, 6, 9, 14, 21, 31}} {
		p := newPlayer(t, with(bare(), func(c *loop.Config) { c.MaxSteps = limit }))
		frames := []loop.Frame{p.frame(20 * ms)}
		for len(frames) < len(want) {
			frames = append(frames, p.frame(time.Duration(frames[len(frames)-1].Steps)*15*ms))
		}
		wantSteps(t, frames, want...)
	}
}

// Godot #49426
func TestACapThatSlowsTheGameSaysSoInEveryFrame(t *testing.T) {
	for _, overflow := range []loop.Overflow{loop.Carry, loop.Drop} {
		config := with(atRate(1000), func(c *loop.Config) { c.MaxSteps, c.Overflow = 8, overflow })
		frames := newPlayer(t, config).play(slices.Repeat(millis(16.667), 60))
		if steps, _, _ := total(frames); steps != 480 {
			t.Errorf("%v: %d steps, want 480", overflow, steps)
		}
		if i := slices.IndexFunc(frames, func(f loop.Frame) bool { return !f.Capped || !f.Guarded() }); i >= 0 {
			t.Errorf("%v: frame %d hides the cap: %+v", overflow, i, frames[i])
		}
	}
}

// Unity FPSSample #77
func TestUptimeChangesNothing(t *testing.T) {
	times := slices.Repeat(millis(16.4, 16.934, 0.001, 33.3, 300), 200)
	want := newPlayer(t, loop.Default()).play(times)
	for _, start := range []time.Duration{524_288 * time.Second, 5000 * week, -week} {
		p := newPlayer(t, loop.Default())
		p.now = start
		p.Reset(start)
		if !slices.Equal(p.play(times), want) {
			t.Errorf("a clock started at %v differs from one started at 0", start)
		}
	}
}

// Godot #24334
func TestSpeedScalesTimeAndNeverTheStep(t *testing.T) {
	for speed, want := range map[float64]int{0.01: 1, 0.5: 50, 1: 100, 2: 200, 100: 10_000} {
		frames := newPlayer(t, with(bare(), func(c *loop.Config) { c.Speed = speed })).play(slices.Repeat(millis(20), 50))
		if steps, _, adjusted := total(frames); steps != want || adjusted != time.Second-time.Duration(want)*10*ms {
			t.Errorf("speed %v: %d steps and %v adjusted in a second, want %d steps", speed, steps, adjusted, want)
		}
		if slices.ContainsFunc(frames, func(f loop.Frame) bool { return f.Step != 10*ms }) {
			t.Errorf("speed %v changed the step", speed)
		}
	}
}

// Godot #115076
func TestTheAccumulatorKeepsItsTimeAcrossAChangeOfRate(t *testing.T) {
	for _, c := range []struct {
		rate  float64
		steps int
		alpha float64
	}{{180, 1, 0.78}, {30, 0, 0.63}, {10_000, 1, 0}} {
		config := with(atRate(60), func(c *loop.Config) { c.MaxSteps, c.Overflow = 1, loop.Drop })
		p := newPlayer(t, config)
		wantSteps(t, p.play(millis(7, 7)), 0, 0)
		config.Step = loop.Hz(c.rate)
		if err := p.Configure(config); err != nil {
			t.Fatal(err)
		}
		if f := p.frame(7 * ms); f.Steps != c.steps || !near(f.Alpha, c.alpha, 0.001) || f.Filled != 21*ms || f.Accumulator < 0 {
			t.Errorf("to %v Hz: %+v, want %d steps and alpha %v out of 21ms", c.rate, f, c.steps, c.alpha)
		}
	}
}

// Ebitengine #1597
func TestSnapCuresTheBeatOfTimerNoise(t *testing.T) {
	times := slices.Repeat(millis(16.400, 16.934), 300)
	for snap, want := range map[float64]map[int]int{0: {0: 300, 2: 300}, 60: {1: 600}, 120: {1: 600}} {
		got := tally(newPlayer(t, with(atRate(60), func(c *loop.Config) { c.Snap = snap })).play(times))
		if !maps.Equal(got, want) {
			t.Errorf("snap %v: frames by step count = %v, want %v", snap, got, want)
		}
	}
}

// Godot #27504
func TestSnapCuresTheHitchOfA5994Display(t *testing.T) {
	times := slices.Repeat(millis(1001.0/60), 6000)
	for i, f := range newPlayer(t, atRate(60)).play(times) {
		if double := (i+1)%1000 == 0; double != (f.Steps == 2) {
			t.Fatalf("frame %d ran %d steps, want a double step every 1000 frames", i+1, f.Steps)
		}
	}

	frames := newPlayer(t, with(atRate(60), func(c *loop.Config) { c.Snap = 60 })).play(times)
	_, dropped, adjusted := total(frames)
	if ones := tally(frames)[1]; ones != 6000 || dropped != 0 || adjusted.Round(ms/10) != 100*ms {
		t.Errorf("snapped: %d ones, %v dropped, %v adjusted; want 6000, none and 100ms", ones, dropped, adjusted)
	}
}

// Godot #73288
func TestBlendedMotionIsEvenAtAnyFrameRate(t *testing.T) {
	for _, frame := range millis(6.945, 1, 13.333, 16.667, 25, 100) {
		p := newPlayer(t, atRate(60))
		var x loop.Value[float64]
		var last float64
		for i := range 300 {
			moving := x.Current > 0 // drawing starts a step late
			f := p.frame(frame)
			for range f.Steps {
				x.Set(x.Current + 600*f.Step.Seconds())
			}
			drawn := x.At(f.Alpha)
			if want := 600 * frame.Seconds(); moving && !near(drawn-last, want, 1e-6) {
				t.Fatalf("frames of %v: frame %d moved %v, want %v", frame, i+1, drawn-last, want)
			}
			last = drawn
		}
	}
}

// smoothing-addon #13
func TestThePreviousStateIsThatOfTheLastStep(t *testing.T) {
	for frame, want := range map[time.Duration]float64{15 * ms: 0.5, 25 * ms: 1.5, 75 * ms: 6.5} {
		var x loop.Value[float64]
		f := newPlayer(t, bare()).frame(frame)
		for range f.Steps {
			x.Set(x.Current + 1)
		}
		if x.Previous != want-0.5 || x.Current != want+0.5 || x.At(f.Alpha) != want {
			t.Errorf("a frame of %v: %+v drawn at %v, want %v", frame, x, x.At(f.Alpha), want)
		}
	}
}

// Godot #59173
func TestATeleportLeavesNoStreak(t *testing.T) {
	x := loop.Value[float32]{Previous: -1}
	x.Teleport(5)
	for _, alpha := range []float64{0, 0.5, 1} {
		if x.At(alpha) != 5 || x.AngleAt(alpha) != 5 {
			t.Errorf("alpha %v: drawn at %v and %v, want 5", alpha, x.At(alpha), x.AngleAt(alpha))
		}
	}
}

// netfox #234
func TestAnglesTurnTheShortWay(t *testing.T) {
	for _, c := range []struct{ from, to, alpha, want float64 }{
		{3.1, -3.1, 0.5, math.Pi}, {-3.1, 3.1, 0.5, math.Pi}, {0.1, 2*math.Pi - 0.1, 0.5, 0},
		{0, 20*math.Pi + 1, 0.25, 0.25}, {1, 2, 0.5, 1.5}, {3.1, -3.1, 0, 3.1}, {3.1, -3.1, 1, -3.1},
	} {
		got := loop.Value[float64]{Previous: c.from, Current: c.to}.AngleAt(c.alpha)
		if !near(math.Remainder(got-c.want, 2*math.Pi), 0, 1e-9) {
			t.Errorf("%v to %v at %v = %v, want %v", c.from, c.to, c.alpha, got, c.want)
		}
	}
}

// Phaser #6810
func TestABlendedCameraHoldsItsTargetStill(t *testing.T) {
	hero, camera := loop.Value[float64]{}, loop.Value[float64]{Previous: -160, Current: -160}
	hero.Set(6)
	camera.Set(6 - 160)
	for _, alpha := range []float64{0.25, 0.5, 0.75} {
		if at, snapped := hero.At(alpha)-camera.At(alpha), loop.PixelSnap(hero.At(alpha), camera.At(alpha)); at != 160 || snapped != 160 {
			t.Errorf("alpha %v: on screen at %v, or %v snapped; want 160", alpha, at, snapped)
		}
	}
}

// Godot #41195
func TestStillSpritesKeepTheirGapAsTheCameraMoves(t *testing.T) {
	for _, pair := range [][2]float64{{10, 20.5}, {-10.5, 0.25}, {-0.5, 0.5}} {
		want := loop.PixelSnap(pair[1], 0) - loop.PixelSnap(pair[0], 0)
		for camera := -30.0; camera < 30; camera += 0.25 {
			a, b := loop.PixelSnap(pair[0], camera), loop.PixelSnap(pair[1], camera)
			if b-a != want || a != math.Trunc(a) || !near(a, pair[0]-camera, 1) {
				t.Fatalf("sprites at %v, camera at %v: drawn at %v and %v, want whole pixels %v apart", pair, camera, a, b, want)
			}
		}
	}
}

// Godot PR 93382
func TestAPausedPoseHoldsStill(t *testing.T) {
	p := newPlayer(t, bare())
	before := p.frame(14 * ms)
	p.SetPaused(true)
	for i, d := range []time.Duration{3 * ms, 0, 17 * ms, week} {
		if err := p.Configure(atRate(float64(30 + 100*i))); err != nil {
			t.Fatal(err)
		}
		if f := p.frame(d); f.Steps != 0 || f.Alpha != before.Alpha || f.Accumulator != 4*ms || f.Adjusted.Pause != d {
			t.Errorf("paused for %v: %+v, want alpha to stay at %v", d, f, before.Alpha)
		}
	}
}

// Bevy #6183
func TestOneStepSeesEachPress(t *testing.T) {
	for _, times := range [][]time.Duration{millis(4, 4, 4), millis(30), millis(0, 0, 50, 50), millis(10, 10)} {
		p := newPlayer(t, bare())
		var latch loop.Latch
		var presses []int
		for _, d := range times {
			latch.Set(true) // polled, so it is reported again while held
			for range p.frame(d).Steps {
				presses = append(presses, latch.Take().Pressed)
			}
		}
		if presses[0] != 1 || slices.Max(append(presses[1:], 0)) != 0 {
			t.Errorf("frames of %v: steps saw presses %v, want one, in the first", times, presses)
		}
	}
}

// Godot #73339, Ebitengine #1704
func TestTapsBetweenStepsAreCounted(t *testing.T) {
	for _, c := range []struct {
		events []bool
		want   loop.Button
	}{
		{[]bool{true, false}, loop.Button{Pressed: 1, Released: 1}},
		{[]bool{true, false, true, false}, loop.Button{Pressed: 2, Released: 2}},
		{[]bool{true, false, true}, loop.Button{Held: true, Pressed: 2, Released: 1}},
		{[]bool{false, true, true, true}, loop.Button{Held: true, Pressed: 1}},
	} {
		var latch loop.Latch
		for _, down := range c.events {
			latch.Set(down)
		}
		if first, second := latch.Take(), latch.Take(); first != c.want || second != (loop.Button{Held: c.want.Held}) {
			t.Errorf("events %v: steps saw %+v and then %+v, want %+v and then no more", c.events, first, second, c.want)
		}
	}
}
