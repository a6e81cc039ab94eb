package advise

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/compare"
	"github.com/stepscope/stepscope/cmd/internal/phrase"
	"github.com/stepscope/stepscope/loop"
)

const (
	ms = time.Millisecond

	// Making up more than this at once moves the world further than a player can follow.
	usualMaxFrame = 250 * ms
	// A stall should be worked off within this.
	usualPatience = 500 * ms
	// A burst of steps that costs less than this passes for one slow frame.
	cheapBurst = 50 * ms
	// A cap should keep real time down to 15 fps, whatever was captured.
	slowMachine = time.Second / 15
)

var clamps = []time.Duration{100 * ms, 150 * ms, usualMaxFrame, 500 * ms, 1000 * ms, 2000 * ms, 5000 * ms, 10_000 * ms}

// chooseMaxFrame takes the longest clamp, up to the usual one, from which the
// loop comes back in good time, and never one that cuts into routine frames.
func (s *search) chooseMaxFrame() (reason string) {
	least := s.routine + s.routine/2
	first := slices.IndexFunc(clamps, func(d time.Duration) bool { return d >= least })
	usual := max(first, slices.Index(clamps, usualMaxFrame))

	best, quickest := s.config, math.Inf(1)
	best.MaxFrame = clamps[usual]
	usualRecovery := s.recovery(best)
	for _, clamp := range slices.Backward(clamps[first : usual+1]) {
		config := s.config
		config.MaxFrame = clamp
		if took := s.recovery(config); took < quickest {
			best, quickest = config, took
		}
		if quickest <= s.patience() {
			break
		}
	}

	own := s.config
	own.MaxFrame = s.own.MaxFrame
	shortened := best.MaxFrame < clamps[usual]
	if own.MaxFrame >= least && own.MaxFrame <= 2*clamps[usual] && own != best &&
		s.recovery(own) <= s.patience() && s.losesNoMore(own, s.try(s.given, best, nil)) {
		best, shortened = own, false
	}
	s.config = best

	if s.hopeless {
		return "It bounds what a stall can add."
	}
	reason = fmt.Sprintf("It is clear of your routine frames (up to %s), makes up for a shorter hitch in full, "+
		"and drops the rest of a longer one.", phrase.Time(s.routine))
	if own.MaxFrame > 0 && own.MaxFrame < least {
		reason += " Yours leaves routine frames too little room."
	} else if own.MaxFrame == 0 || own.MaxFrame > 2*clamps[usual] {
		reason += " As it is, a stall makes the world leap further than a player can follow."
	}
	if shortened {
		reason += fmt.Sprintf(" The usual %v is too much for steps this costly: recovery from a stall %s.", clamps[usual], lasts(usualRecovery))
	}
	return reason
}

// chooseCap takes the lowest cap that costs no time, since the lower it is, the
// shorter a frame of catching up.
func (s *search) chooseCap() (reason string) {
	s.config.MaxAccum = s.accumFor(1)
	if s.hopeless {
		s.config.MaxSteps = 1
		return "One step a frame keeps frames as short as such steps allow."
	}

	uncapped := s.try(s.given, s.config, nil)
	patience := max(s.patience(), 1.25*s.recovery(s.config))
	held := int(s.config.AccumLimit() / s.config.Step)
	least := int(math.Round(float64(max(2*s.routine, slowMachine)) / float64(s.realTime(s.config.Step))))
	least = min(max(least, 2), held)
	serves := func(limit int) bool {
		config := s.config
		config.MaxSteps = limit
		return s.losesNoMore(config, uncapped) && s.recovery(config) <= patience
	}

	limit := s.own.MaxSteps
	switch {
	case limit == 0:
		reason = "With no cap, slow steps make long frames, which owe more steps. "
	case limit > held:
		reason = fmt.Sprintf("Yours is never reached, since the accumulator holds %d steps. ", held)
	case limit < least || !serves(limit):
		reason = "Yours is too low to catch up after slow frames. "
	case limit > least && time.Duration(limit)*s.stepCost > cheapBurst:
		reason = fmt.Sprintf("Yours allows a burst of %s. ", phrase.Time(time.Duration(limit)*s.stepCost))
	}
	if reason != "" {
		for limit = least; limit < held && !serves(limit); {
			limit = min(limit+max(limit/4, 1), held)
		}
	}
	if own := s.own.MaxSteps; own >= least && own <= limit && serves(own) {
		limit, reason = own, "" // nothing lower would do
	}
	s.config.MaxSteps = limit

	reason += fmt.Sprintf("A cap of %d keeps real time down to %.3g fps, and adds little or nothing to the time dropped.",
		limit, float64(time.Second)/float64(limit)/float64(s.realTime(s.config.Step)))
	if s.stepCost > 0 {
		reason += fmt.Sprintf(" A burst costs %s at most.", phrase.Time(time.Duration(limit)*s.stepCost))
	}
	if s.own.Overflow == loop.Drop {
		reason += " Carry the steps beyond it; do not drop them."
	}
	return reason
}

// chooseMaxAccum takes the least room that loses no more than endless room would.
func (s *search) chooseMaxAccum() (reason string) {
	config := s.config
	config.MaxAccum = 0
	unbounded := s.try(s.given, config, nil)

	candidates := []time.Duration{s.accumFor(1), s.accumFor(1.5), s.accumFor(2)}
	if own := s.own.MaxAccum; own != s.own.MaxFrame && own > candidates[0] && own <= candidates[2] {
		candidates = slices.Insert(candidates, 0, own)
	}
	for _, config.MaxAccum = range candidates {
		if !s.hopeless && s.losesNoMore(config, unbounded) && s.recovery(config) <= max(s.patience(), s.recovery(s.config)) {
			s.config = config
			break
		}
	}

	switch {
	case s.config.MaxAccum == s.config.MaxFrame:
		reason = "Equal to MAX_FRAME, it holds one whole hitch and no more."
	case s.config.MaxAccum == s.accumFor(1):
		reason = fmt.Sprintf("It holds one whole hitch at speed %v, and no more.", s.config.Speed)
	default:
		reason = "It has room for a hitch that comes before the last is worked off."
	}
	reason += " Without it, a backlog behind the cap grows for as long as an overload lasts."
	if s.hopeless {
		return reason
	}
	recovery := s.recovery(s.config)
	if math.IsInf(recovery, 1) && s.given.settings.VSync {
		s.warn("Under vsync, a frame that catches up misses its refresh, so after a hitch the game stays at a lower " +
			"frame rate. Make the step cheaper, step less often, or let late frames tear.")
	}
	return reason + fmt.Sprintf(" With these three guards, recovery from a stall %s.", lasts(recovery))
}

// accumFor returns room for so many clamped frames, in simulated time.
func (s *search) accumFor(frames float64) time.Duration {
	return time.Duration(math.Round(float64(s.config.MaxFrame) * frames * max(s.config.Speed, 1)))
}

// losesNoMore reports whether a candidate keeps about as much of the user's
// time as a reference did. A backlog left at the end is not yet lost.
func (s *search) losesNoMore(config loop.Config, reference compare.Row) bool {
	slack := max(config.Step, fromMs(reference.DroppedMs)/10)
	return fromMs(s.try(s.given, config, nil).DroppedMs-reference.DroppedMs) <= slack
}

// recovery returns the milliseconds that a candidate takes to work off a stall,
// which is infinite if it never does.
func (s *search) recovery(config loop.Config) float64 {
	if row := s.try(s.stalled(config), config, nil); row.RecoveryMs != nil {
		return *row.RecoveryMs
	}
	return math.Inf(1)
}

// patience is in milliseconds. A slow game cannot recover in less than a few frames.
func (s *search) patience() float64 { return float64(max(usualPatience, 3*s.routine) / ms) }

func lasts(recoveryMs float64) string {
	switch {
	case math.IsInf(recoveryMs, 1):
		return "does not end, since each late frame owes enough steps to make the next one late"
	case recoveryMs == 0:
		return "is immediate"
	}
	return "takes " + phrase.Ms(recoveryMs)
}
