package screen

import (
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

// vsync finds out from the frames themselves whether the display paces them.
type vsync struct {
	display display
	state   VSync
	refresh float64 // 0 until the first frame

	last      time.Duration // when the latest frame was presented
	sample    sample        // since the last judgement
	longWaits int           // in a row

	retryAfter time.Duration // 0 unless vsync has been seen to work
	retryAt    time.Duration
	retryNow   bool
}

type sample struct {
	frames int
	paced  int // those of them that waited for the display
	total  time.Duration
}

// update takes a frame that was presented at now, after waiting so long for the display.
func (v *vsync) update(wanted bool, now, waited time.Duration) VSync {
	frame := max(now-v.last, 0)
	v.last = now
	failed := v.state == Refused || v.state == Ignored
	retry := v.retryNow || v.retryAfter > 0 && now >= v.retryAt
	v.retryNow = false

	switch {
	case v.refresh == 0, wanted != (v.state != Off), failed && retry:
		v.ask(wanted)
	case v.state == On || v.state == Withheld:
		v.observe(frame, waited)
	}
	return v.state
}

func (v *vsync) ask(wanted bool) {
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

func (v *vsync) observe(frame, waited time.Duration) {
	v.state = On
	if waited < v.display.longestWait() {
		v.longWaits = 0
	} else if v.longWaits++; v.longWaits >= withheldFrames {
		v.state = Withheld
	}

	v.sample.frames++
	v.sample.total += frame
	if waited > frame/4 {
		v.sample.paced++
	}
	if v.sample.frames == judgedFrames {
		v.judge(v.sample)
		v.sample = sample{}
	}
}

func (v *vsync) judge(s sample) {
	switch refresh := v.display.refresh(); {
	case refresh != v.refresh:
		v.refresh = refresh
	case s.total/judgedFrames < loop.Hz(refresh)*85/100:
		v.display.setVSync(false)
		v.state, v.retryAt = Ignored, v.last+v.retryAfter
		v.retryAfter = min(2*v.retryAfter, longestRetry)
	case s.paced > judgedFrames/2:
		v.retryAfter = firstRetry
	}
}
