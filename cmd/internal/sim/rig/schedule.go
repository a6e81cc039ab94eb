package rig

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/stepscope/stepscope/loop"
)

const (
	jitterStream = 0x6a6974746572 // keeps jitter apart from the world's use of the seed

	// longestRun keeps every total well inside a time.Duration.
	longestRun = 100 * 365 * 24 * time.Hour
)

// Plan says where a run's frames come from and what ends it. The zero Plan
// paces frames by the settings and never ends.
type Plan struct {
	Frames   []time.Duration // each frame's period; the run ends after the last
	Workload Workload        // what the game costs, or nil; the run ends with its last step
	Duration time.Duration   // the run ends with the first frame that reaches it
	Steps    int64           // the run ends after exactly so many
}

// Ends reports whether the run will end by itself.
func (p Plan) Ends() bool {
	return len(p.Frames) > 0 || p.Workload != nil || p.Duration > 0 || p.Steps > 0
}

func (p Plan) check(s Settings) error {
	var total float64
	for _, frame := range p.Frames {
		total += float64(frame)
	}
	if total *= max(s.Clock.Speed, 1); total > float64(longestRun) {
		return fmt.Errorf("the frames come to %.0f years at this speed; a run may cover 100 at most", total/float64(longestRun)*100)
	}
	return nil
}

// fewestFrames returns how many frames MAX_FRAME makes of a run that only its
// workload's end can end, or 0.
func (p Plan) fewestFrames(c loop.Config) float64 {
	if p.Workload == nil || c.MaxFrame == 0 || p.Duration > 0 || p.Steps > 0 {
		return 0
	}
	return float64(p.Workload.Length()) / (float64(c.MaxFrame) * c.Speed)
}

type schedule struct {
	Plan
	position     int     // in Frames
	playing      playing // in Workload
	fallbackRate float64 // the rate to pace to when the settings give none
	pacer        loop.Pacer
	due          time.Duration // when the latest frame was due
	jitter       *rand.Rand
}

// Play paces frames to the given times, starting at an index. The run ends
// after the last. No times at all go back to the settings' rate.
func (r *Rig) Play(frames []time.Duration, from int) {
	r.schedule.Frames, r.schedule.position = frames, from
}

// Position returns how many of the listed frames have been started.
func (r *Rig) Position() int { return r.schedule.position }

// SetFallbackRate sets the rate to pace to while the settings give none, for a display
// whose vsync does not work. 0 leaves such frames unpaced.
func (r *Rig) SetFallbackRate(fps float64) { r.schedule.fallbackRate = fps }

// Wait lets time pass until the next frame is due, and reports whether there is one.
func (r *Rig) Wait() bool {
	if r.over() {
		return false
	}
	s := &r.schedule
	period, refresh := r.nextPeriod()
	now := r.time.Now()

	paced := max(period, now-s.due)
	length := paced
	if most := r.settings.Load.Jitter; most > 0 {
		length += time.Duration(s.jitter.Int64N(int64(most) + 1))
	}
	jitter := length - paced
	if refresh > 0 {
		length = max((length+refresh-1)/refresh, 1) * refresh
	}

	s.due = s.pacer.Next(now, length)
	waited := r.waitUntil(s.due)
	if r.pending.ended {
		// The wait is what was given up, and the frame starts here instead.
		s.due, r.pending.ended, r.pending.interrupted = s.pacer.Next(r.time.Now(), 0), false, false
	}
	jitter = min(jitter, waited)
	r.work = Work{Idle: waited - jitter, Injected: jitter}
	return !r.stopped
}

// nextPeriod returns the shortest that the next frame can be, and the display's
// period if it must last a whole number of those.
func (r *Rig) nextPeriod() (period, refresh time.Duration) {
	if period, ok := r.scriptedPeriod(); ok {
		return period, 0
	}
	if r.settings.VSync {
		refresh = loop.Hz(r.settings.FPS)
	}
	s := &r.schedule
	switch {
	case len(s.Frames) > 0:
		s.position++
		return s.Frames[s.position-1], refresh
	case r.settings.FPS > 0:
		return loop.Hz(r.settings.FPS), refresh
	}
	return loop.Hz(s.fallbackRate), 0
}

func (r *Rig) over() bool {
	s, totals := &r.schedule, r.History.Totals()
	return r.stopped ||
		len(s.Frames) > 0 && s.position >= len(s.Frames) ||
		s.Duration > 0 && totals.Real >= s.Duration ||
		max(totals.Real, totals.Simulated+totals.Dropped) >= longestRun ||
		r.stepsLeft() == 0
}

func (r *Rig) stepsLeft() int64 {
	if r.schedule.Steps == 0 {
		return r.workloadStepsLeft()
	}
	return min(r.schedule.Steps-r.History.Totals().Steps, r.workloadStepsLeft())
}

// Listed reports whether frames follow given times rather than a rate.
func (r *Rig) Listed() bool {
	if r.script != nil {
		_, listed := r.script.Period()
		return listed
	}
	return len(r.schedule.Frames) > 0
}
