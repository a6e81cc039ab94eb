package loop

import (
	"fmt"
	"math"
	"time"
)

// The ranges that a [Config] must keep to.
const (
	ShortestStep = 100 * time.Microsecond // 10 kHz
	LongestStep  = time.Second            // 1 Hz
	MinSpeed     = 0.01
	MaxSpeed     = 100.0
)

const minSnap, maxSnap = 1.0, 10_000.0

// Config is the settings of a [Clock]. Start from [Default]: the zero Config
// has no step and is refused. MaxFrame, MaxAccum and MaxSteps are the guards,
// and each is off at 0.
type Config struct {
	// Step is the simulated time per step, from 1 s (1 Hz) down to 100 µs
	// (10 kHz). The default, 60 Hz, gives the commonest display one step a frame.
	Step time.Duration

	// MaxFrame is the most real time that one frame may add. The default,
	// 250 ms, makes up for a hitch in full but not for a breakpoint, and lets a
	// game keep real time down to 4 frames a second.
	MaxFrame time.Duration

	// MaxAccum is the most that the accumulator may hold. It acts as two steps
	// when set lower, or a slow step rate would never step. The default, 250 ms,
	// matches MaxFrame. Without it, a backlog behind MaxSteps grows without end
	// and the game fast-forwards when the load lifts.
	MaxAccum time.Duration

	// MaxSteps is the most steps in one frame. The default, 8 steps, keeps real
	// time at 60 Hz down to 7.5 frames a second, and bounds how long a frame of
	// slow steps can ignore the player.
	MaxSteps int

	// Overflow is the fate of whole steps beyond MaxSteps. The default, Carry,
	// loses no time to a hitch that the next few frames can make up.
	Overflow Overflow

	// Speed is simulated seconds per real second, from 0.01 to 100. It scales
	// time and never the step, so it cannot change the physics. The default is 1.
	Speed float64

	// Snap is a display's refresh rate in Hz. A frame within 0.5 ms of 1 to 8
	// refresh periods counts as exactly that, which stops timer noise from
	// beating against the step. The default, 0, is off: it needs vsync and a
	// known rate, and it lets simulated time drift from the wall clock.
	Snap float64
}

// Overflow says what becomes of the steps that the step cap holds back.
type Overflow uint8

const (
	// Carry keeps them in the accumulator for later frames.
	Carry Overflow = iota
	// Drop discards them, and keeps only the fraction of a step.
	Drop
)

// String returns "carry" or "drop".
func (o Overflow) String() string {
	switch o {
	case Carry:
		return "carry"
	case Drop:
		return "drop"
	}
	return fmt.Sprintf("Overflow(%d)", uint8(o))
}

// Default returns 60 Hz with all three guards on.
func Default() Config {
	return Config{
		Step:     Hz(60),
		MaxFrame: 250 * time.Millisecond,
		MaxAccum: 250 * time.Millisecond,
		MaxSteps: 8,
		Speed:    1,
	}
}

// Hz returns the period of a rate: one second over rate, truncated to
// nanoseconds. A rate that has no such period, as 0 and NaN have not, gives 0.
func Hz(rate float64) time.Duration {
	period := float64(time.Second) / rate
	if !(period >= 0 && period < math.MaxInt64) {
		return 0
	}
	return time.Duration(period)
}

// AccumLimit returns the limit that MaxAccum really sets, which is never under
// two steps, or 0 when that guard is off.
func (c Config) AccumLimit() time.Duration {
	if c.MaxAccum == 0 {
		return 0
	}
	return max(c.MaxAccum, 2*c.Step)
}

// Validate returns an error that names the first field out of range.
func (c Config) Validate() error {
	switch {
	case c.Step < ShortestStep || c.Step > LongestStep:
		return fmt.Errorf("loop: Step is %v; want %v to %v", c.Step, ShortestStep, LongestStep)
	case c.MaxFrame < 0:
		return fmt.Errorf("loop: MaxFrame is %v; want a positive duration, or 0 for off", c.MaxFrame)
	case c.MaxAccum < 0:
		return fmt.Errorf("loop: MaxAccum is %v; want a positive duration, or 0 for off", c.MaxAccum)
	case c.MaxSteps < 0:
		return fmt.Errorf("loop: MaxSteps is %d; want a positive count, or 0 for off", c.MaxSteps)
	case c.Overflow != Carry && c.Overflow != Drop:
		return fmt.Errorf("loop: Overflow is %d; want Carry or Drop", c.Overflow)
	case !(c.Speed >= MinSpeed && c.Speed <= MaxSpeed):
		return fmt.Errorf("loop: Speed is %v; want %v to %v", c.Speed, MinSpeed, MaxSpeed)
	case c.Snap != 0 && !(c.Snap >= minSnap && c.Snap <= maxSnap):
		return fmt.Errorf("loop: Snap is %v; want %v to %v Hz, or 0 for off", c.Snap, minSnap, maxSnap)
	}
	return nil
}
