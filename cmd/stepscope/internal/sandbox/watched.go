package sandbox

import (
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// watched is the base of a source whose loop runs elsewhere, or ran. The rig
// rests meanwhile, and the window goes at the display's rate.
type watched struct {
	s      *Sandbox
	frames *history.History
	since  time.Duration // on the sandbox's clock
	pacer  loop.Pacer
}

// watch starts to watch. Call it between frames.
func (s *Sandbox) watch(frames *history.History) watched {
	w := watched{s: s, frames: frames}
	if s.begun() {
		w.since = s.time.Now()
	}
	return w
}

func (*watched) Simulated() bool { return false }

func (w *watched) history() *history.History { return w.frames }
func (w *watched) result() rig.Sums          { return rig.Measure(w.frames) }
func (w *watched) applied() rig.Settings     { return w.s.Settings() }
func (*watched) failure() error              { return nil }

// close keeps the time away out of the rig's next frame.
func (w *watched) close() { w.s.rig.Exclude(w.s.time.Now() - w.since) }

func (w *watched) wait() bool {
	w.s.waitForDisplay(&w.pacer)
	limit := w.s.options.Plan.Duration
	return limit == 0 || w.s.time.Now() < limit
}

// A loop that is only watched obeys none of these.

func (*watched) stall()                 {}
func (w *watched) rescue() rig.Settings { return w.s.Settings() }
func (*watched) paused() bool           { return false }
func (*watched) setPaused(bool)         {}
func (*watched) singleStep()            {}
func (*watched) reset()                 {}
