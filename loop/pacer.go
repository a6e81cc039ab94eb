package loop

import "time"

// Pacer spaces frames evenly where vsync does not. It says when a frame is due
// and leaves the waiting to the caller:
//
//	due := pacer.Next(now(), loop.Hz(144))
//	for now() < due {
//		time.Sleep(loop.SafeSleep(due - now()))
//	}
//
// The zero value is ready, with its first frame started at a reading of zero.
type Pacer struct{ due time.Duration }

// Next returns when the next frame should start: one period after the last was
// due, so that errors do not add up. If that time has passed the frame is due
// now, and later ones do not hurry to make up for it.
func (p *Pacer) Next(now, period time.Duration) time.Duration {
	p.due = min(max(p.due+period, now), now+period)
	return p.due
}

// SafeSleep returns how much of a wait is safe to sleep. A sleep overshoots by up to
// a millisecond or so, so the last 1.5 ms are left to be spun away.
func SafeSleep(wait time.Duration) time.Duration {
	const margin = 1500 * time.Microsecond
	return max(wait-margin, 0)
}
