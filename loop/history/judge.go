package history

import (
	"cmp"
	"math"
	"time"

	"github.com/stepscope/stepscope/loop"
)

const (
	// Frames that the loop's own steps keep longer than this are a spiral,
	// guarded or not. It is 500 ms, and a little for the timer.
	unplayable = 500*time.Millisecond + rounding
	// Less than this is a timer's noise, or a game's arithmetic.
	rounding = 50 * time.Microsecond
	// A loop's own rule that drops less than this is rounding its time, and is no guard.
	leastDrop = time.Millisecond
	// A game this far behind has a backlog that players feel, whatever becomes of it.
	farBehind = time.Second
	// One costly frame is the scheduler's doing; three in a row are the steps'.
	streak = 3
)

// judge keeps the verdict up to date, in constant time a frame and whatever
// the size of the ring. It asks four questions, and the first yes decides:
//
//	Are the steps unplayably long?   longFrames   Spiral
//	Is the loop losing ground?       load, debt   wherever its guards will stop it
//	Is a guard dropping time?        drops        GuardHolding
//	Is a hitch being worked off?     recovery     CatchingUp
type judge struct {
	verdict Verdict
	worst   worst

	config   loop.Config
	most     time.Duration // that its guards let a frame simulate, or 0 for no limit
	unlisted bool          // a guard that config does not list has dropped time
	now      time.Duration // real time, less pauses
	stepCost time.Duration // of the frame before

	long     longFrames
	load     load
	debt     debt
	drops    drops
	recovery recovery
}

// sample is what the judge needs to know of a frame.
type sample struct {
	*Record
	speed    float64       // the Speed setting
	share    float64       // the steps' cost, over the real time that they stand for
	other    time.Duration // the part of Real that the steps before it do not explain
	owed     time.Duration // the accumulator before stepping
	unlisted bool          // it lost time in a way that its Config does not explain
}

func (j *judge) add(r *Record) {
	s := sample{Record: r, speed: cmp.Or(r.Config.Speed, 1), other: max(r.Real-j.stepCost, 0), owed: r.Simulated() + r.Accumulator}
	j.stepCost = r.StepCost
	if r.Adjusted.Pause > 0 {
		j.verdict = KeepingUp
		return
	}
	// A variable step is as long as its frame, so it has no budget to exceed.
	if variable := r.Config.Step != 0 && r.Step != r.Config.Step; !variable {
		s.share = ratio(float64(r.StepCost)*s.speed, r.Simulated())
	}
	// Some engines discard all of a frame that is over their MaxFrame.
	discarded := r.Dropped.MaxFrame > 0 && r.Real-r.Adjusted.Snap-r.Dropped.MaxFrame < r.Config.MaxFrame-leastDrop
	s.unlisted = discarded || r.Dropped.Other >= leastDrop

	if r.Config != j.config { // what the old guards did says nothing about the new
		j.config, j.most, j.unlisted, j.debt, j.drops = r.Config, mostPerFrame(r.Config, s.speed), false, debt{}, drops{}
	}
	j.now += r.Real
	j.unlisted = j.unlisted || s.unlisted

	j.long.add(&s)
	j.load.add(&s, j.most)
	j.recovery.add(&s)
	j.debt.add(&s, j.now, r.Backlog > 0 || j.recovery.active && s.share >= heavy)
	j.drops.add(&s, j.now)

	switch {
	case j.long.spiral():
		j.verdict = Spiral
	case j.load.overloaded() || j.debt.rising():
		j.verdict = j.outlook(&s)
	case j.drops.ongoing(r.Number, j.now):
		j.verdict = GuardHolding
	case r.Backlog > 0 && r.Capped || j.recovery.active:
		j.verdict = CatchingUp
	default:
		j.verdict = KeepingUp
	}
	forecast := j.verdict == Spiral && !j.long.spiral() || j.verdict == BacklogGrowing && r.Accumulator <= farBehind
	j.worst.add(j.verdict, forecast, &s, j.load.share())
}

// outlook says where a loop that is losing ground will end up, so that a short
// run gets the verdict of a long one. Either its frames grow without limit, or
// its backlog does, or a guard drops the time that it cannot make up.
func (j *judge) outlook(s *sample) Verdict {
	c, most, limited := &s.Config, j.most, j.most > 0
	if j.unlisted || s.Backlog > 0 && s.Steps > 0 {
		most, limited = s.Simulated(), true // whatever the Config says, this is what the loop does
	}
	if !limited || float64(most)/s.speed*j.load.share() > float64(unplayable) {
		return Spiral
	}

	// A limit far behind is no comfort until it is reached.
	if room := c.AccumLimit(); room > 0 && (float64(room) <= float64(farBehind)*s.speed || j.drops.accumFull) {
		return GuardHolding
	}
	clampedFirst := c.MaxFrame > 0 && float64(c.MaxFrame)*s.speed <= float64(c.MaxSteps)*float64(c.Step)
	carries := c.MaxSteps > 0 && c.Overflow == loop.Carry && !clampedFirst && !j.unlisted
	if carries || j.debt.rising() && s.Backlog > 0 {
		return BacklogGrowing
	}
	return GuardHolding
}

// mostPerFrame returns the most time that the guards let a frame simulate, or 0
// if there is no limit.
func mostPerFrame(c loop.Config, speed float64) time.Duration {
	var most float64
	for _, g := range guards {
		limit := g.Limit(c)
		switch g.Bounds {
		case Steps:
			limit *= float64(c.Step)
		case FrameTime:
			limit *= float64(time.Millisecond) * speed
		default:
			limit = float64(time.Duration(math.Round(limit * float64(time.Millisecond))).Truncate(c.Step))
		}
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
	if byGuards := s.Dropped.Total() - s.Dropped.Other - s.Dropped.CutShort; byGuards == 0 && !s.unlisted {
		return
	}
	if d.frame > 0 {
		d.frames, d.gap = s.Number-d.frame, now-d.time
	}
	d.frame, d.time = s.Number, now
}

// ongoing reports whether a guard dropped time in this frame, or does so every
// second or oftener and is not overdue.
func (d *drops) ongoing(frame int64, now time.Duration) bool {
	return frame == d.frame || d.frames > 0 && d.gap <= recentTime && now-d.time <= 2*d.gap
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
