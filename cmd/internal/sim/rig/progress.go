package rig

import (
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

// Phase is what a frame is busy with.
type Phase uint8

// The phases, in the order that a frame goes through them.
const (
	Stepping Phase = iota + 1
	Drawing        // spending the injected draw cost
	Stalled
	Finished // recorded, and waiting for the next frame to be due
)

// Progress is how far the latest frame has got.
type Progress struct {
	Phase   Phase
	Record  history.Record // as the clock began it; in the history once Finished
	Elapsed time.Duration  // since it began
	Ran     int            // of its steps

	Waited, Wait time.Duration // of the injected or paced wait in progress

	Left  time.Duration // until the next frame, as far as can be told
	Slack time.Duration // the part of Left that is only waiting
}

// underway is the latest frame's state.
type underway struct {
	phase    Phase
	record   history.Record
	start    time.Duration
	ran, due int
	stall    time.Duration // scheduled after the steps

	waitStart, waitEnd time.Duration

	// overshoot is time that Between has taken, and that no injected wait has
	// yet been shortened by.
	overshoot time.Duration
}

// Progress is for Between to call.
func (r *Rig) Progress() Progress {
	u, now := &r.underway, r.time.Now()
	p := Progress{Phase: u.phase, Record: u.record, Elapsed: now - u.start, Ran: u.ran}
	if now < u.waitEnd {
		p.Waited, p.Wait = now-u.waitStart, u.waitEnd-u.waitStart
	}

	p.Slack = p.Wait - p.Waited
	var stepping time.Duration
	switch u.phase {
	case Stepping:
		p.Slack += r.stepsCost(u.ran, u.due-u.ran) + r.drawCost()
		if u.ran > 0 {
			stepping = timesCapped(max(p.Elapsed-r.work.Injected-u.overshoot-p.Waited, 0)/time.Duration(u.ran), u.due-u.ran)
		}
		fallthrough
	case Drawing:
		p.Slack += r.nextStall()
	}
	p.Slack = max(p.Slack-u.overshoot, 0)
	p.Left = p.Slack + stepping
	return p
}

// nextStall returns the stall that will follow this frame's steps.
func (r *Rig) nextStall() time.Duration {
	if r.pending.stall {
		return max(r.underway.stall, r.settings.Load.StallLength())
	}
	return r.underway.stall
}

// EndFrame ends the frame in progress at its next step, and any wait, so that
// new settings need not wait for it. The steps not run go back to the
// accumulator. If maxFrame, the MAX_FRAME to come, is tighter than the one in
// force, those beyond it are dropped as though the frame had been clamped.
func (r *Rig) EndFrame(maxFrame time.Duration) {
	r.pending.ended, r.pending.nextMaxFrame = true, maxFrame
}

// Interrupt is EndFrame for a rescue: the steps not run are dropped, and so is
// a stall that was asked for.
func (r *Rig) Interrupt() {
	r.pending.ended, r.pending.interrupted, r.pending.stall = true, true, false
}

// Stop interrupts this frame and ends the run.
func (r *Rig) Stop() {
	r.Interrupt()
	r.stopped = true
}

// ended gives Between its turn, and reports whether to give up the frame.
func (r *Rig) ended() bool {
	if r.Between != nil {
		r.Between()
	}
	return r.pending.ended
}

// endedBetweenSteps is ended, and keeps Between's time out of the steps' cost.
func (r *Rig) endedBetweenSteps() bool {
	if r.Between == nil {
		return r.pending.ended
	}
	before := r.time.Now()
	ended := r.ended()
	r.underway.overshoot += r.time.Now() - before
	return ended
}

// inject lets d pass, counting any overshoot so far as part of it, and returns
// how much did. So whatever Between does within injected load is free.
func (r *Rig) inject(d time.Duration) time.Duration {
	if d == 0 {
		return 0
	}
	u := &r.underway
	covered := min(d, u.overshoot)
	u.overshoot -= covered
	passed := covered + r.waitUntil(r.time.Now()+d-covered)

	spent := min(passed, d)
	u.overshoot += passed - spent
	r.work.Injected += spent
	return spent
}

// waitUntil lets time pass up to a reading or the frame's early end, and
// returns how much did.
func (r *Rig) waitUntil(end time.Duration) time.Duration {
	u := &r.underway
	u.waitStart, u.waitEnd = r.time.Now(), end
	for now := u.waitStart; now < end && !r.ended(); now = r.time.Now() {
		r.time.Wait(max(end-r.time.Now(), 0))
	}
	u.waitEnd = 0
	return r.time.Now() - u.waitStart
}
