package sandbox

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

const (
	pollEvery = 4 * time.Millisecond

	// ImGui takes one event of a kind in each paint, so while the user is at
	// work, paints come as often as they would on an idle display.
	restingPeriod = time.Second / 32
	workingPeriod = time.Second / 60
	workLasts     = 500 * time.Millisecond

	// A frame that will be on screen this soon after it was due needs no repaint.
	grace = 8 * time.Millisecond

	// Outside a wait, repaints may take 1/repaintShare of the time.
	repaintShare = 10
)

// repaints decides when to poll and to paint during a frame.
type repaints struct {
	polled, worked, painted time.Duration
	costs                   [3]time.Duration // of the last three paints; their median ignores one that was held up
}

// Presented says that the window has just shown a frame.
func (s *Sandbox) Presented() { s.repaints.painted = s.time.Now() }

// between is the rig's hook. It keeps the window alive through a long frame.
func (s *Sandbox) between() {
	r := &s.repaints
	gap := s.time.Now() - r.polled
	if gap < pollEvery {
		return
	}
	r.polled += gap
	if s.window.Poll() {
		r.worked = r.polled
	}
	s.jobs.collect()
	if s.ctx.Err() != nil {
		s.Stop()
	}

	p := s.rig.Progress()
	switch now := s.time.Now(); {
	case s.stopped:
	case p.Phase == rig.Stepping && s.watchdog.expired(p.Elapsed, gap) && !s.endsByItself():
		s.warn("One frame spent over 5 s stepping, so the loop was rescued: " + s.rescue() + ". " + undoHint)
	case s.queue.overdue(now, p.Left):
		s.rig.EndFrame(s.Settings().Clock.MaxFrame)
	case r.due(now, p):
		s.window.Repaint()
		r.painted = s.time.Now()
		r.costs = [...]time.Duration{r.costs[1], r.costs[2], r.painted - now}
	}
}

// endsByItself is true of a run that someone means to measure, spiral and all.
func (s *Sandbox) endsByItself() bool { return s.options.Plan.Duration > 0 || s.options.Plan.Steps > 0 }

func (r *repaints) due(now time.Duration, p rig.Progress) bool {
	period := restingPeriod
	if r.worked > 0 && now-r.worked < workLasts {
		period = workingPeriod
	}
	costs := r.costs
	slices.Sort(costs[:])
	cost, since := costs[1], now-r.painted

	switch {
	case since+cost+pollEvery/2 < period, since+p.Left <= period+grace:
		return false
	case p.Slack > cost+cost/2: // inside a wait, painting is free
		return true
	}
	return p.Phase != rig.Finished && since >= (repaintShare-1)*cost
}
