package loop

import (
	"math"
	"time"
)

const (
	snapTolerance  = 500 * time.Microsecond
	snapMaxPeriods = 8

	// ceiling, 73 years, limits a frame and the accumulator when their guards
	// are off, so that no sum in the books can overflow.
	ceiling time.Duration = 1 << 61
)

// Clock turns readings of a real clock into whole steps. Its first frame
// starts at a reading of zero. Make one with [New], and use it from one
// goroutine at a time. It does not allocate.
type Clock struct {
	config      Config
	reading     time.Duration
	frame       Frame // the latest, which holds the accumulator
	paused      bool
	singleSteps int
	accumulated bool    // the latest frame's steps came out of the accumulator
	speed       float64 // in the latest frame

	// What the frames before the latest left on screen.
	span  time.Duration // the last step that ran, which the two drawn states are apart
	alpha float64
}

// New returns a clock with an empty accumulator.
func New(config Config) (*Clock, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	return &Clock{config: config}, nil
}

// Config returns the settings in force.
func (c *Clock) Config() Config { return c.config }

// Configure changes the settings from the next frame on. The accumulator keeps
// its time. On an error the old settings stay in force.
//
// A change of Step never draws motion backwards. Until a new step has run, Alpha
// is measured against the old one, and waits at 1.
func (c *Clock) Configure(config Config) error {
	if err := config.Validate(); err != nil {
		return err
	}
	c.config = config
	return nil
}

// Reset empties the accumulator and starts the next frame at the reading now.
// Call it after loading a level, so that the wait is not simulated.
func (c *Clock) Reset(now time.Duration) {
	*c = Clock{config: c.config, reading: now, paused: c.paused}
}

// Paused reports whether the clock is paused.
func (c *Clock) Paused() bool { return c.paused }

// SetPaused pauses or resumes from the next frame on. While paused no steps
// run, and the accumulator and alpha stay as they are.
func (c *Clock) SetPaused(paused bool) {
	c.paused = paused
	if !paused {
		c.singleSteps = 0
	}
}

// SingleStep pauses the clock and has the next frame run one step, leaving the
// accumulator alone. Further calls queue up, one to a frame.
func (c *Clock) SingleStep() {
	c.paused = true
	c.singleSteps++
}

// Advance starts a frame at the reading now and returns the steps to run. A
// reading earlier than the last counts as no time, and the clock goes on from it.
func (c *Clock) Advance(now time.Duration) Frame {
	f := c.begin(now)
	if c.paused {
		return *f
	}

	f.Filled += c.admit(f)
	if limit := orCeiling(c.config.AccumLimit()); f.Filled > limit {
		f.Dropped.MaxAccum = f.Filled - limit
		f.Filled = limit
	}

	f.Steps = wholeSteps(f.Filled, f.Step)
	if limit := c.config.MaxSteps; limit > 0 && f.Steps > limit {
		f.Steps, f.Capped = limit, true
	}
	f.Accumulator = f.Filled - f.Simulated()
	if f.Capped && c.config.Overflow == Drop {
		f.Dropped.MaxSteps = f.Accumulator - f.Accumulator%f.Step
		f.Accumulator -= f.Dropped.MaxSteps
	}

	c.accumulated = true
	c.settle()
	return *f
}

// AdvanceVariable starts a frame of the loop that fixed steps replace, for
// comparison: one step as long as the frame, after Snap, MaxFrame and Speed.
// It leaves the accumulator alone, and Alpha is 1.
func (c *Clock) AdvanceVariable(now time.Duration) Frame {
	f := c.begin(now)
	f.Alpha, f.Backlog = 1, 0
	if c.paused {
		return *f
	}
	if d := c.admit(f); d > 0 {
		f.Steps, f.Step = 1, d
	}
	return *f
}

// CutShort tells the clock that only ran of the latest frame's steps were run,
// and returns the corrected frame. With [Carry] the others go back into the
// accumulator. With [Drop] they are dropped, and so is any backlog. A single
// step or a variable one that did not run is not made up later.
func (c *Clock) CutShort(ran int, rest Overflow) Frame {
	f := &c.frame
	ran = min(max(ran, 0), f.Steps)
	unrun := time.Duration(f.Steps-ran) * f.Step
	f.Steps = ran

	switch {
	case c.accumulated:
		f.Accumulator += unrun
		if rest == Drop {
			owed := f.Accumulator - f.Accumulator%f.Step
			f.Dropped.CutShort += owed
			f.Accumulator -= owed
		}
		c.settle()
	case f.Adjusted.SingleStep != 0:
		f.Adjusted.SingleStep += unrun
	default:
		f.Dropped.CutShort += unrun
	}
	return *f
}

// StepEnd returns the reading up to which step i of the latest frame simulates,
// counting from 0. Give a step the input events from before that reading, and
// each reaches the step in which it fell. Events in time that was dropped reach
// the first step after it.
func (c *Clock) StepEnd(i int) time.Duration {
	if !c.accumulated {
		return c.reading
	}
	f := &c.frame
	behind := f.Accumulator + time.Duration(f.Steps-1-i)*f.Step
	return c.reading - unscale(behind, c.speed)
}

// UntilStep returns how long after the reading now the next step is due, or 0 if
// it is due already. A server with nothing to draw sleeps that long and calls
// Advance, with Snap off. While the clock is paused, the wait is that of one step.
//
// A wait that MaxFrame would clamp is given in parts, so that no time is dropped.
func (c *Clock) UntilStep(now time.Duration) time.Duration {
	missing := max(c.config.Step-c.frame.Accumulator, 0)
	if c.singleSteps > 0 {
		return 0
	} else if c.paused {
		missing = c.config.Step
	}
	wait := unscale(missing, c.config.Speed)
	if limit := c.config.MaxFrame; limit > 0 && wait >= limit {
		wait = limit - limit/2 // a sleep may overshoot by the other half
	}
	return max(wait-elapsed(c.reading, now), 0)
}

// begin opens a frame that changes nothing, which is all that a paused one does.
func (c *Clock) begin(now time.Duration) *Frame {
	f := &c.frame
	if c.alpha = f.Alpha; f.Steps > 0 {
		c.span = f.Step
	}
	*f = Frame{
		Real:        elapsed(c.reading, now),
		Step:        c.config.Step,
		Alpha:       f.Alpha,
		Filled:      f.Accumulator,
		Accumulator: f.Accumulator,
		Backlog:     wholeSteps(f.Accumulator, c.config.Step),
	}
	c.reading, c.accumulated, c.speed = now, false, c.config.Speed

	if c.paused {
		f.Adjusted.Pause = f.Real
	}
	if c.singleSteps > 0 {
		c.singleSteps--
		f.Steps, f.Adjusted.SingleStep = 1, -f.Step
	}
	return f
}

// admit snaps, clamps and scales the frame's time, and returns what is left.
func (c *Clock) admit(f *Frame) time.Duration {
	snapped := snap(f.Real, Hz(c.config.Snap))
	clamped := min(snapped, orCeiling(c.config.MaxFrame))
	scaled := scale(clamped, c.config.Speed)

	f.Adjusted.Snap = f.Real - snapped
	f.Dropped.MaxFrame = snapped - clamped
	f.Adjusted.Speed = clamped - scaled
	return scaled
}

func (c *Clock) settle() {
	f := &c.frame
	f.Backlog = wholeSteps(f.Accumulator, f.Step)

	span, least := f.Step, 0.0
	if f.Steps == 0 && c.span > 0 { // the same two states are drawn again
		span, least = c.span, c.alpha
	}
	f.Alpha = min(max(float64(f.Accumulator)/float64(span), least), 1)
}

func elapsed(from, to time.Duration) time.Duration {
	switch {
	case to <= from:
		return 0
	case to-from < 0: // the readings are over 292 years apart
		return math.MaxInt64
	}
	return to - from
}

func snap(d, period time.Duration) time.Duration {
	if period == 0 || d > snapMaxPeriods*period+snapTolerance {
		return d
	}
	nearest := min(max((d+period/2)/period, 1), snapMaxPeriods) * period
	if (d - nearest).Abs() > snapTolerance {
		return d
	}
	return nearest
}

func scale(d time.Duration, speed float64) time.Duration {
	if speed == 1 {
		return d // a float64 cannot hold every duration
	}
	return time.Duration(min(math.Round(float64(d)*speed), float64(ceiling)))
}

// unscale returns the least real time that is d or more at a speed.
func unscale(d time.Duration, speed float64) time.Duration {
	if speed == 1 {
		return d
	}
	return time.Duration(min(math.Ceil(float64(d)/speed), float64(ceiling)))
}

func wholeSteps(d, step time.Duration) int { return int(min(d/step, math.MaxInt)) }

func orCeiling(guard time.Duration) time.Duration {
	if guard == 0 {
		return ceiling
	}
	return min(guard, ceiling)
}
