package advise

import (
	"fmt"
	"math"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
)

const (
	// A 59.94 Hz display slips a step every 1,000 frames, so a short capture is
	// repeated until that would show.
	beatFrames = 6000
	// Smoothing may move the game's clock by this share, which nobody can feel.
	mostDrift = 0.005
	// With more steps than this in a frame, one too many does not show.
	mostBeatSteps = 8
)

// displays are common refresh rates, the commonest first.
var displays = []float64{60, 120, 144, 240, 75, 90, 165, 100, 50, 72, 180, 360}

// smoothing is the advice on a setting that evens out timer noise.
type smoothing struct {
	flag, reason string
	cures        bool // it is switched on, because it steadies the steps
}

// chooseSmoothing switches snap, or Godot's two settings, on only where that is
// seen to steady the steps, and off only where it is seen to move the clock.
func (s *search) chooseSmoothing(base rig.Settings, r rate) (rig.Settings, []smoothing) {
	var all []smoothing
	choose := func(flag string, off, on rig.Settings, needsVsync bool) {
		advice := smoothing{flag: flag}
		base, advice.reason, advice.cures = s.weigh(base, off, on, r)
		if needsVsync && base != off {
			advice.reason += " Use it only while vsync is on."
		}
		all = append(all, advice)
	}

	e := base.Engine()
	if e == nil {
		off, on := base, base
		off.Clock.Snap, on.Clock.Snap = 0, s.lockedDisplay(r.step)
		choose("snap", off, on, true)
	} else if _, has := e.Knob(engine.JitterFix); has {
		shipped, _ := engine.Find(engine.GodotDefault)
		off, on := base, base
		off.Godot.JitterFix, on.Godot.JitterFix = 0, shipped.Godot.JitterFix
		choose(engine.JitterFix, off, on, false)
		off, on = base, base
		off.Godot.DeltaSmoothing, on.Godot.DeltaSmoothing = false, true
		choose(engine.DeltaSmoothing, off, on, true)
	}
	return base, all
}

// weigh chooses among the user's value, off and on. On is the same as off if no value could help.
func (s *search) weigh(own, off, on rig.Settings, r rate) (chosen rig.Settings, reason string, cures bool) {
	plain, smoothed := s.beatOf(off, r), s.beatOf(on, r)
	helps := plain.uneven > 0 && smoothed.uneven <= plain.uneven/2
	if helps && !smoothed.drifts(plain) {
		return on, "Without it, timer noise or a display slightly off its rate makes frames run a step too many or too few.", true
	}
	if own != off {
		if smoothed = s.beatOf(own, r); !smoothed.drifts(plain) {
			return own, "It keeps the game on time on these frames, so it is left as it is.", false
		}
	}

	switch {
	case helps || own != off:
		return off, fmt.Sprintf("The frames are too far from a display's rate: over a long run of them, it would run the game %s.", smoothed.pace(plain)), false
	case plain.uneven == 0:
		return off, "Frames already run the steps that their length calls for, so there is no beat to cure.", false
	case on == off:
		return off, "The frames do not keep to a display rate that is a small multiple or fraction of the step rate, " +
			"so it cannot even out the steps.", false
	}
	return off, "It would leave most of the uneven frames.", false
}

// lockedDisplay looks for a refresh rate that the frames keep to, and that steps
// could march in time with, or else returns 0. It returns the rate that they
// would need exactly, so a 59.94 Hz display gives 60 for steps at 60 Hz.
func (s *search) lockedDisplay(step time.Duration) float64 {
	stepRate := float64(time.Second) / float64(s.realTime(step))
	// Frames at 60 fps keep to 120 Hz too, but steps at 40 Hz still cannot march with them.
	perFrame := stepRate * s.period.Seconds()
	if ratio := max(perFrame, 1/perFrame); math.Abs(ratio-math.Round(ratio)) > 1.0/4 {
		return 0
	}
	for _, display := range displays {
		if stepRate > mostBeatSteps*display {
			continue
		}
		rate := stepRate * math.Round(display/stepRate)
		if display < stepRate {
			rate = stepRate / math.Round(stepRate/display)
		}
		if rate = math.Round(rate*1000) / 1000; math.Abs(rate/display-1) <= mostDrift && s.keepsTo(rate) {
			return rate
		}
	}
	return 0
}

// keepsTo reports whether three frames in four are near enough to a rate to snap to it.
func (s *search) keepsTo(rate float64) bool {
	period, near := loop.Hz(rate), 0
	for _, frame := range s.frames {
		if nearest := frame.Round(period); nearest > 0 && (frame-nearest).Abs() <= ms/2 {
			near++
		}
	}
	return 4*near >= 3*len(s.frames)
}

// beat is how evenly steps fall into frames, and how fast the game's clock then runs.
type beat struct {
	uneven int64
	speed  float64
}

func (s *search) beatOf(candidate rig.Settings, r rate) beat {
	row := s.try(s.repeated(r), s.knobs.open(candidate, r.step), nil)
	return beat{row.UnevenFrames, (row.SimulatedMs + row.AccumulatorMs) / row.RealMs}
}

func (b beat) drifts(plain beat) bool { return math.Abs(b.speed/plain.speed-1) > mostDrift }

func (b beat) pace(plain beat) string {
	if b.speed > plain.speed {
		return "fast"
	}
	return "slow"
}

// repeated returns the user's frames with no stalls, gone over again if there are few.
func (s *search) repeated(r rate) trial {
	t, frames := r.steady, s.given.plan.Frames
	if len(frames) == 0 {
		t.settings.FPS = s.given.settings.FPS
		t.plan.Duration = beatFrames * (max(s.period, r.costs.draw) + t.settings.Load.Jitter)
		return t
	}
	t.plan = rig.Plan{Frames: make([]time.Duration, max(len(frames), beatFrames))}
	for i := range t.plan.Frames {
		t.plan.Frames[i] = min(frames[i%len(frames)], 3*s.typical)
	}
	return t
}
