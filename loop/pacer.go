package loop

import "time"

// spinMargin covers the time by which a sleep usually overshoots.
const spinMargin = 1500 * time.Microsecond

// Pacer spaces frames evenly where vsync does not. It says how long to sleep
// and leaves the sleeping to the caller:
//
//	pacer.Schedule(now(), loop.Hz(144))
//	for !pacer.Due(now()) {
//		time.Sleep(pacer.Nap(now()))
//	}
//
// The zero value is ready, with its first frame started at a reading of zero.
type Pacer struct{ deadline time.Duration }

// Schedule sets the next frame's start one period after the last one's, so
// that errors do not add up. If that time has passed the frame is due now, and
// later ones do not hurry to make up for it.
func (p *Pacer) Schedule(now, period time.Duration) {
	p.deadline = min(max(p.deadline+period, now), now+period)
}

// Due reports whether the scheduled frame should start.
func (p *Pacer) Due(now time.Duration) bool { return now >= p.deadline }

// Nap returns how long it is safe to sleep. That is 0 for the last 1.5 ms,
// which must be spun away to end on time.
func (p *Pacer) Nap(now time.Duration) time.Duration { return max(p.deadline-now-spinMargin, 0) }
