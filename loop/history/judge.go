package history

import (
	"cmp"
	"time"

	"github.com/stepscope/stepscope/loop"
)

const (
	// Frames that the loop's own steps keep longer than this are a spiral,
	// guarded or not. It is 500 ms, and a little for the timer.
	unplayable = 500*time.Millisecond + rounding
	// Less than this is a timer's noise, or a game's arithmetic.
	rounding = 50 * time.Microsecond
	// One costly frame is the scheduler's doing; three in a row are the steps'.
	streak = 3
)

// judge keeps the verdict up to date, in constant time a frame and whatever
// the size of the ring.
type judge struct {
	verdict Verdict
	worst   Verdict
	// forecast is the worst verdict of the present trouble, which a guard that
	// the Config does not list may yet prove wrong.
	forecast Verdict

	config   loop.Config
	unlisted bool          // such a guard has dropped time
	now      time.Duration // real time, less pauses
	stepCost time.Duration // of the frame before

	load     load
	recovery recovery
	debt     debt
	drops    drops
	long     longFrames
}

// sample is what the judge needs to know of a frame.
type sample struct {
	*Record
	speed float64       // the Speed setting
	share float64       // the steps' cost, over the real time that they stand for
	other time.Duration // the part of Real that the steps before it do not explain
	owed  time.Duration // the accumulator before stepping
}

func (j *judge) add(r *Record) {
	s := sample{Record: r, speed: cmp.Or(r.Config.Speed, 1), other: max(r.Real-j.stepCost, 0), owed: r.Simulated() + r.Accumulator}
	j.stepCost = r.StepCost
	if r.Adjusted.Pause > 0 {
		j.verdict = KeepingUp
		return
	}
	if variable := r.Config.Step != 0 && r.Step != r.Config.Step; !variable {
		s.share = ratio(float64(r.StepCost)*s.speed, r.Simulated())
	}
	if r.Config != j.config {
		// What the old guards did says nothing about the new. The load is still the load.
		j.confirm()
		j.load.rescale(&j.config, &r.Config)
		j.config, j.unlisted, j.verdict, j.debt, j.drops = r.Config, false, KeepingUp, debt{}, drops{}
	}
	j.now += r.Real
	j.unlisted = j.unlisted || droppedUnlisted(r)

	j.load.add(&s)
	j.recovery.add(&s)
	j.debt.add(&s, j.now, r.Backlog > 0 || j.recovery.active && s.share >= heavy)
	j.drops.add(&s, j.now)
	j.long.add(&s)

	j.verdict = j.judge(&s)
	switch {
	case j.long.spiral():
		j.worst = Spiral
	case j.verdict == BacklogGrowing && r.Config.MaxSteps == 0:
		j.forecast = BacklogGrowing // an unlisted cap has stopped the frames from growing
	case j.verdict == Spiral || j.verdict == BacklogGrowing:
		j.forecast = worse(j.forecast, j.verdict)
	case j.verdict == GuardHolding && droppedUnlisted(r):
		j.worst, j.forecast = worse(j.worst, GuardHolding), KeepingUp
	default:
		j.confirm()
		j.worst = worse(j.worst, j.verdict)
	}
}

// droppedUnlisted reports whether a frame lost time in a way that its Config does
// not explain. Some engines discard all of a frame that is over their MaxFrame.
func droppedUnlisted(r *Record) bool {
	kept := r.Real - r.Adjusted.Snap - r.Dropped.MaxFrame
	return r.Dropped.Other >= time.Millisecond || r.Dropped.MaxFrame > 0 && kept < r.Config.MaxFrame-time.Millisecond
}

func (j *judge) confirm() { j.worst, j.forecast = worse(j.worst, j.forecast), KeepingUp }

func (j *judge) judge(s *sample) Verdict {
	switch {
	case j.long.spiral():
		return Spiral
	case j.load.overloaded || j.debt.rising():
		return j.outlook(s)
	case j.drops.ongoing(s.Number, j.now):
		return GuardHolding
	case s.Backlog > 0 && s.Capped || j.recovery.active || j.long.frames > 0 && s.Steps > 1:
		return CatchingUp
	}
	return KeepingUp
}

// outlook says where a loop that is losing ground will end up, so that a short
// run gets the verdict of a long one.
func (j *judge) outlook(s *sample) Verdict {
	c := &s.Config
	most := mostPerFrame(c, s.speed)
	if j.unlisted || s.Backlog > 0 && s.Steps > 0 {
		most = s.Simulated() // whatever the Config says, this is what the loop does
	}
	limit := unplayable
	if j.verdict == Spiral {
		limit -= limit / 10 // or frames of about 500 ms would flicker
	}
	if most == 0 && !j.unlisted || j.load.frameOf(float64(most)/s.speed) > float64(limit) {
		return Spiral
	}

	// A limit of over a second is no comfort until it is reached.
	room := c.AccumLimit()
	if room > 0 && (float64(room) <= max(float64(time.Second)*s.speed, float64(2*c.Step)) || j.drops.accumFull) {
		return GuardHolding
	}
	carries := c.MaxSteps > 0 && c.Overflow == loop.Carry && !j.unlisted &&
		(c.MaxFrame == 0 || float64(c.MaxFrame)*s.speed > float64(c.MaxSteps)*float64(c.Step))
	if carries || j.debt.rising() && s.Backlog > 0 {
		return BacklogGrowing
	}
	return GuardHolding
}

// mostPerFrame returns the most time that the guards let a frame simulate, or 0
// if there is no limit.
func mostPerFrame(c *loop.Config, speed float64) time.Duration {
	var most float64
	for _, limit := range [...]float64{
		float64(c.MaxSteps) * float64(c.Step),
		float64(c.MaxFrame) * speed,
		float64(c.AccumLimit().Truncate(c.Step)),
	} {
		if limit > 0 && (most == 0 || limit < most) {
			most = limit
		}
	}
	return time.Duration(min(most, 1<<62))
}

// drops follows the frames in which a guard dropped time.
type drops struct {
	frame, frames int64         // the latest drop's Number, and how many frames after the one before it came
	time, gap     time.Duration // the same in time
	accumFull     bool          // MaxAccum has dropped time since the backlog was last empty
}

func (d *drops) add(s *sample, now time.Duration) {
	d.accumFull = s.Dropped.MaxAccum > 0 || d.accumFull && s.Backlog > 0
	if s.Dropped.MaxFrame+s.Dropped.MaxAccum+s.Dropped.MaxSteps == 0 && s.Dropped.Other < time.Millisecond {
		return
	}
	if d.frame > 0 {
		d.frames, d.gap = s.Number-d.frame, now-d.time
	}
	d.frame, d.time = s.Number, now
}

// ongoing reports whether a guard dropped time in this frame, or does so at
// short intervals and is not overdue.
func (d *drops) ongoing(frame int64, now time.Duration) bool {
	often := d.frames > 0 && (d.gap <= recentTime || d.frames < recentFrames)
	return frame == d.frame || often && (now-d.time)/2 <= d.gap && (now-d.time <= recentTime || frame-d.frame < recentFrames)
}

// longFrames follows a streak of frames whose steps alone are unplayable.
type longFrames struct {
	frames int
	owed   time.Duration
	stuck  bool // one of them owed no less than the one before
}

func (l *longFrames) add(s *sample) {
	if s.StepCost <= unplayable {
		*l = longFrames{}
		return
	}
	l.stuck = l.stuck || l.frames > 0 && s.owed > l.owed-s.Step/2
	l.frames, l.owed = l.frames+1, s.owed
}

// spiral is false while each frame is shorter than the last: that is one long
// hitch being worked off.
func (l *longFrames) spiral() bool { return l.frames >= streak && l.stuck }
