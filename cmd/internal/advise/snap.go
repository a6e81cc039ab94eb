package advise

import (
	"fmt"
	"math"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const (
	// A 59.94 Hz display slips a step every 1,000 frames, so a short capture is
	// repeated until that would show.
	beatFrames = 6000
	// Snapping may move the game's clock by this share, which nobody can feel.
	mostDrift = 0.005
)

// displays are common refresh rates, the commonest first.
var displays = []float64{60, 120, 144, 240, 75, 90, 165, 100, 50, 72, 180, 360}

// beat is how evenly steps fell into frames.
type beat struct {
	uneven float64 // frames a minute that ran a step more or fewer than their length called for
	drift  float64 // how much faster than real time snapping made the game, as a share
}

// chooseSnap snaps only where that is seen to steady the steps.
func (s *search) chooseSnap() (reason string) {
	if s.hopeless {
		return "It evens out timer noise, which is not the trouble here."
	}
	plain := s.listen(0)
	rate, locked := s.lockedDisplay()
	var snapped beat
	if locked {
		snapped = s.listen(rate)
	}

	const caveat = " Snap only while vsync is on."
	if locked && plain.uneven > 0 && snapped.uneven <= plain.uneven/2 && math.Abs(snapped.drift) <= mostDrift {
		s.config.Snap = rate
		return fmt.Sprintf("The frames keep close to %v Hz, yet %s a minute run a step too many or too few. "+
			"Snapping leaves %s, and %s.", rate, count(plain.uneven), count(snapped.uneven), snapped.pace()) + caveat
	}
	if s.own.Snap != 0 {
		if own := s.listen(s.own.Snap); own.uneven <= plain.uneven && math.Abs(own.drift) <= mostDrift {
			s.config.Snap = s.own.Snap
			return fmt.Sprintf("It does no harm on these frames, and %s.", own.pace()) + caveat
		}
	}

	switch {
	case plain.uneven == 0:
		return "Every frame already runs the steps that its length calls for, so there is no beat to cure."
	case !locked:
		return "The frames do not keep to a display rate that is a whole multiple or fraction of the step rate, " +
			"so snapping cannot even out the steps. Interpolation hides that."
	case math.Abs(snapped.drift) > mostDrift:
		return fmt.Sprintf("The frames are too far from %v Hz: snapping to it %s.", rate, snapped.pace())
	}
	return fmt.Sprintf("It would not help: %s frames a minute run a step too many or too few, "+
		"and snapping to %v Hz leaves %s. Interpolation hides that.", count(plain.uneven), rate, count(snapped.uneven))
}

// lockedDisplay looks for a refresh rate that the frames keep to, and
// that steps could march in time with. It returns the rate that they would need
// exactly, so a 59.94 Hz display gives 60 for steps at 60 Hz.
func (s *search) lockedDisplay() (rate float64, found bool) {
	stepRate := float64(time.Second) / float64(s.realTime(s.config.Step))
	for _, display := range displays {
		rate = stepRate * math.Round(display/stepRate)
		if display < stepRate {
			rate = stepRate / math.Round(stepRate/display)
		}
		rate = math.Round(rate*1000) / 1000
		if math.Abs(rate/display-1) > mostDrift {
			continue
		}
		if s.keepsTo(rate) {
			return rate, true
		}
	}
	return 0, false
}

// keepsTo reports whether three frames in four are near enough to a rate to snap to it.
func (s *search) keepsTo(rate float64) bool {
	period, near := loop.Hz(rate), 0
	for _, frame := range s.frames.kept {
		if nearest := frame.Round(period); nearest > 0 && (frame-nearest).Abs() <= ms/2 {
			near++
		}
	}
	return 4*near >= 3*len(s.frames.kept)
}

func (s *search) listen(snap float64) beat {
	config := s.config
	config.Snap = snap

	// Where a step spans several frames, it is the frames between steps that are counted.
	step := float64(s.realTime(config.Step))
	perStep := max(math.Round(step/float64(max(s.typical, 1))), 1)
	var uneven float64
	var owed bool
	var since, ordinary, adjusted time.Duration
	s.try(s.repeated(), config, func(r history.Record) {
		since += r.Real
		if r.Real <= 2*s.typical {
			ordinary, adjusted = ordinary+r.Real, adjusted+r.Adjusted.Snap
			if r.Steps == 0 && perStep > 1 {
				return
			}
			// Neither the first step nor working off a backlog is a beat.
			if r.Time > since && !owed && !r.Guarded() && math.Round(float64(since)/step*perStep) != float64(r.Steps)*perStep {
				uneven++
			}
		}
		since, owed = 0, r.Backlog > 0
	})
	if ordinary == 0 {
		return beat{}
	}
	return beat{uneven: uneven / ordinary.Minutes(), drift: -float64(adjusted) / float64(ordinary)}
}

// repeated returns the user's frames, gone over again if there are few, with no
// stalls added.
func (s *search) repeated() trial {
	t := s.given
	t.settings.Load.Stall, t.settings.Load.StallEvery = 0, 0
	frames := t.plan.Frames
	if len(frames) == 0 {
		// If most frames stalled, their usual length holds very many that do not.
		unstalled := max(s.period, t.settings.Load.DrawCost) + t.settings.Load.Jitter
		t.plan.Duration = min(max(t.plan.Duration, beatFrames*s.typical), 2*trialFrames*unstalled)
		return t
	}
	t.plan.Frames = make([]time.Duration, max(len(frames), beatFrames))
	for i := range t.plan.Frames {
		t.plan.Frames[i] = min(frames[i%len(frames)], 2*longestRoutine)
	}
	return t
}

func (b beat) pace() string {
	switch {
	case b.drift >= 0.00005:
		return fmt.Sprintf("runs the game %.2f%% fast", 100*b.drift)
	case b.drift <= -0.00005:
		return fmt.Sprintf("runs the game %.2f%% slow", -100*b.drift)
	}
	return "keeps the game on time"
}

func count(n float64) string {
	switch {
	case n == 0:
		return "none"
	case n < 10:
		return fmt.Sprintf("%.1f", n)
	}
	return fmt.Sprintf("%.0f", n)
}
