package screen

import (
	"cmp"
	"slices"
	"testing"
	"time"
)

const period = time.Second / 60

// monitor runs frames on synthetic time.
type monitor struct {
	vsync
	now         time.Duration
	hz          float64
	on, refuses bool
	slowSwap    bool // it costs the processor what would otherwise be a wait
	tries       int
}

func newMonitor() *monitor {
	m := &monitor{hz: 60}
	m.display = m
	m.update(true, 0, 0)
	return m
}

func (m *monitor) refresh() float64           { return m.hz }
func (m *monitor) longestWait() time.Duration { return period * 5 / 2 }

func (m *monitor) setVSync(on bool) bool {
	if m.on = on && !m.refuses; on {
		m.tries++
	}
	return !m.refuses
}

// run lets so much time pass, in frames that last as long as they are told while
// vsync is asked for, and otherwise as a pacer has them. It returns the states that came.
func (m *monitor) run(length time.Duration, frame func(i int) time.Duration) (states []VSync) {
	const work = 2 * time.Millisecond
	for i, end := 0, m.now+length; m.now < end; i++ {
		took, waited := period, time.Duration(0)
		if m.on {
			took = frame(i)
		}
		if m.on || m.slowSwap {
			waited = max(frame(i)-work, 0)
		}
		m.now += took
		states = append(states, m.update(true, m.now, waited))
	}
	return slices.Compact(states)
}

func steady(d time.Duration) func(int) time.Duration { return func(int) time.Duration { return d } }

func (m *monitor) want(t *testing.T, when string, length, frame time.Duration, want ...VSync) {
	t.Helper()
	if got := m.run(length, steady(frame)); !slices.Equal(got, want) {
		t.Fatalf("%s: the states are %v, want %v", when, got, want)
	}
}

func TestVSyncIsDoubtedOnlyWhenFramesOutrunTheDisplay(t *testing.T) {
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
		"ignored after a stall":    {func(i int) time.Duration { return time.Duration(max(1-i, 0))*time.Second + period/4 }, true},
	} {
		m := newMonitor()
		m.slowSwap = true
		if m.run(5*time.Second, c.frame); (m.state == Ignored) != c.want || m.tries > 1 && !c.want {
			t.Errorf("%s: the state is %v after %d tries; want ignored to be %v", name, m.state, m.tries, c.want)
		}
	}
}

func TestVSyncComesBackAfterALapse(t *testing.T) {
	m := newMonitor()
	m.want(t, "at first", time.Second, period, On)
	m.want(t, "in the lapse", 600*time.Millisecond, 2*time.Millisecond, On, Ignored)
	m.want(t, "after it", 2*time.Second, period, Ignored, On)
}

func TestALongLapseIsTriedEverMoreRarely(t *testing.T) {
	m := newMonitor()
	m.run(time.Second, steady(period))
	m.tries = 0
	if m.run(10*time.Minute, steady(2*time.Millisecond)); m.tries != 6+8 { // after 1 to 32 s, and then each minute
		t.Errorf("%d tries in ten minutes, want 14", m.tries)
	}
	m.want(t, "after it", 2*time.Minute, period, Ignored, On)
}

func TestVSyncThatNeverWorkedIsTriedOnlyOnAnEvent(t *testing.T) {
	for _, failed := range []VSync{Ignored, Refused} {
		m := newMonitor()
		m.refuses = failed == Refused
		m.ask(true)
		m.run(time.Second, steady(2*time.Millisecond))
		m.refuses = false
		m.want(t, "with no event", 10*time.Minute, period, failed)
		m.retryNow = true
		m.want(t, "after an event", time.Second, period, On)
	}
}

func TestAMoveToAFasterDisplayIsNoLapse(t *testing.T) {
	m := newMonitor()
	m.run(time.Second, steady(period))
	m.hz = 144
	if m.want(t, "at 144 Hz", 2*time.Second, time.Second/144, On); m.vsync.refresh != 144 {
		t.Errorf("the rate is %g", m.vsync.refresh)
	}
}

func TestARateThatSDLHasMissedIsMeasured(t *testing.T) {
	m := newMonitor()
	for _, hz := range []time.Duration{144, 60, 240, 30, 75, 60} {
		m.run(3*time.Second, steady(time.Second/hz))
		m.want(t, "once it has settled", time.Minute, time.Second/hz, On)
		if got := cmp.Or(m.measured, m.vsync.refresh); got != float64(hz) {
			t.Errorf("the rate is %g, want %d", got, hz)
		}
	}
}

func TestOnlyARunOfLongWaitsIsAHiddenWindow(t *testing.T) {
	m := newMonitor()
	hitches := func(i int) time.Duration { return period * time.Duration(1+9*min(i%3, 1)) }
	if got := m.run(5*time.Second, hitches); !slices.Equal(got, []VSync{On}) {
		t.Fatalf("hitches in pairs gave %v", got)
	}
	m.run(period, steady(period))
	m.want(t, "hidden", 5*time.Second, 3*period, On, Withheld)
	m.want(t, "shown", time.Second, period, On)
}

func TestALongFrameSwitchesVSyncOffAndOnOnce(t *testing.T) {
	m := newMonitor()
	before := m.tries
	for range 30 {
		if m.suspend(true); m.on {
			t.Fatal("a repaint would wait for vsync")
		}
	}
	for range 3 {
		m.suspend(false)
	}
	if !m.on || m.tries != before+1 {
		t.Errorf("vsync is on: %v, after it was asked for %d times", m.on, m.tries-before)
	}
}
