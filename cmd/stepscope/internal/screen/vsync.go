package screen

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// VSync is whether the display paces frames.
type VSync uint8

// The states of vsync.
const (
	Off VSync = iota
	On
	Refused  // the driver said no
	Ignored  // the driver said yes, but frames come faster than the display
	Withheld // the display takes no frames, as it does from a hidden window
)

const (
	// judgedFrames are enough that a driver's queue of two or three cannot pass for a lack of vsync.
	judgedFrames = 30
	// withheldFrames are enough that one hitch of the compositor cannot pass for a hidden window.
	withheldFrames = 3

	// After a lapse, vsync is tried again at waits that double, since each try that fails shows in the graphs.
	firstRetry, longestRetry = time.Second, time.Minute
)

// display is what vsync needs of SDL.
type display interface {
	setVSync(on bool) (accepted bool)
	refresh() float64
	// longestWait is more than a visible window has to wait for vsync.
	longestWait() time.Duration
}

// vsync finds out from the frames themselves whether the display paces them, and
// at what rate: SDL goes on giving the old one after a change.
type vsync struct {
	display   display
	state     VSync
	suspended bool    // for the repaints of a long frame
	refresh   float64 // as SDL has it; 0 until the first frame
	measured  float64 // 0 while frames agree with that

	last      time.Duration // when the latest frame was presented
	sample    sample        // since the last judgement
	longWaits int           // in a row

	// Frames that come too fast, yet wait in the swap, mean a faster display or a
	// slow swap. Only the first kind of wait goes away with vsync off.
	doubted sample
	faster  bool

	retryAfter time.Duration // 0 unless vsync has been seen to work
	retryAt    time.Duration
	retryNow   bool
}

type sample struct {
	frames        int
	paced         int // those that were ready in time, and waited
	total, waited time.Duration
}

func (s sample) rate() float64 { return math.Round(float64(s.frames) / s.total.Seconds()) }

// update takes a frame that was presented at now, after waiting so long in the swap.
func (v *vsync) update(wanted bool, now, waited time.Duration) VSync {
	frame := max(now-v.last, 0)
	v.last = now
	failed := v.state == Refused || v.state == Ignored
	retry := v.retryNow || v.retryAfter > 0 && now >= v.retryAt
	v.retryNow = false

	switch {
	case v.refresh == 0, wanted != (v.state != Off), failed && retry:
		v.ask(wanted)
	case v.state == Ignored:
		if s, full := v.add(frame, waited); full {
			v.settleDoubt(s)
		}
	case v.state == On || v.state == Withheld:
		v.countLongWaits(waited)
		if s, full := v.add(frame, waited); full {
			v.judge(s)
		}
	}
	return v.state
}

func (v *vsync) synced() bool { return v.state == On || v.state == Withheld }

// suspend switches a working vsync off, or back on. Mesa on X11 waits for pending
// swaps at each change, so it is made at the ends of a long frame and not at each repaint.
func (v *vsync) suspend(suspended bool) {
	if v.synced() && suspended != v.suspended {
		v.display.setVSync(!suspended)
		v.suspended = suspended
	}
}

func (v *vsync) ask(wanted bool) {
	v.suspended = false
	v.refresh, v.sample, v.longWaits = v.display.refresh(), sample{}, 0
	switch accepted := v.display.setVSync(wanted); {
	case !wanted:
		v.state = Off
	case accepted:
		v.state = On
	default:
		v.state, v.retryAfter = Refused, 0
	}
}

func (v *vsync) countLongWaits(waited time.Duration) {
	v.state = On
	if waited < v.display.longestWait() {
		v.longWaits = 0
	} else if v.longWaits++; v.longWaits >= withheldFrames {
		v.state, v.sample = Withheld, sample{}
	}
}

func (v *vsync) add(frame, waited time.Duration) (s sample, full bool) {
	v.sample.frames++
	v.sample.total += frame
	v.sample.waited += waited
	if waited > frame/4 && frame-waited < loop.Hz(v.refresh) {
		v.sample.paced++
	}
	if s = v.sample; s.frames == judgedFrames {
		v.sample = sample{}
	}
	return s, s.frames == judgedFrames
}

func (v *vsync) judge(s sample) {
	mean, period := s.total/judgedFrames, loop.Hz(v.refresh)
	fast, slow, paced := mean < period*85/100, mean > period*115/100, s.paced > judgedFrames/2
	v.measured = 0

	switch refresh := v.display.refresh(); {
	case refresh != v.refresh: // another display
		v.refresh, v.faster = refresh, false
	case fast && (!paced || !v.faster):
		v.display.setVSync(false)
		v.state, v.doubted, v.faster = Ignored, s, false
		v.retryAt, v.retryAfter = v.last+v.retryAfter, min(2*v.retryAfter, longestRetry)
	case paced:
		v.retryAfter = firstRetry
		if fast || slow && s.paced == judgedFrames {
			v.measured = s.rate()
		}
	}
}

// settleDoubt takes frames that had vsync off.
func (v *vsync) settleDoubt(off sample) {
	if on := v.doubted; on.paced > judgedFrames/2 && on.waited > 2*off.waited {
		v.measured, v.faster = on.rate(), true
		v.ask(true)
	}
	v.doubted = sample{}
}
