package model

import (
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/loop"
)

// tolerance is how far a game's floats may be from whole nanoseconds. It is well
// under a timer's noise, which must not pass for rounding.
const tolerance = 5 * time.Microsecond

// score is how well a rule has followed a game.
type score struct {
	frames  int
	misses  int // frames in which it took other steps
	strays  int // frames in which its accumulator moved otherwise than the game's
	stepped bool
	short   bool // some frame was shorter than a step

	dropped loop.Dropped // by the rule
	capped  bool
}

func (s score) perfect() bool { return s.misses == 0 && s.strays == 0 }

// beats goes by the steps. Under a lasting overload every overflow takes the same
// steps, so the accumulator settles a tie, if it does so by more than noise would.
func (s score) beats(other score) bool {
	return s.misses < other.misses || s.misses == other.misses && 2*s.strays < other.strays
}

// player runs a rule on a game's frame times. The rule keeps its own accumulator,
// since one that was handed the game's in every frame would lose what the game
// loses. It is put right after a miss, so that one accident counts once.
type player struct {
	rule  rule
	score score
	wrong []int // a frame from each of the first pieces in which it missed or strayed

	stepper  *engine.Stepper
	settings engine.Settings
	now      time.Duration

	lowest  time.Duration // the game's; see [game]
	reports bool          // the game tells its accumulator, which some give as 0
	gap     time.Duration // the rule's accumulator less the game's
	fresh   bool          // the next frame is a span's first
}

// play gives up once the rule has missed too many frames to be of interest.
func play(g game, r rule, mostMisses int) *player {
	p := &player{rule: r, lowest: g.lowest}
	for _, s := range g.spans {
		p.begin(&s)
		for _, f := range s.frames {
			if p.play(f); p.score.misses > mostMisses {
				return p
			}
		}
	}
	return p
}

// begin ignores errors, since a rule's settings are always valid.
func (p *player) begin(s *span) {
	p.settings, p.fresh, p.gap = p.rule.over(s.declared), true, 0
	if p.stepper == nil {
		p.stepper, _ = engine.NewStepper(p.settings)
	} else {
		_ = p.stepper.Configure(p.settings)
	}
	// What an engine smooths away would pass for a head start.
	if smooths := p.settings.OwnRule() != "" && p.settings.Accumulates(); !smooths {
		p.stepper.SetAccumulator(max(s.before-p.lowest, 0))
	}
}

// play reports whether the rule and the game agree on a frame.
func (p *player) play(f frame) bool {
	got := p.advance(f)
	p.reports = p.reports || f.accumulator != 0
	held := f.accumulator - p.lowest
	gap := got.Accumulator - held

	same := near(got.Simulated(), f.simulated)
	tied := p.tied(&got, f.simulated, held)
	excused := tied || same && p.emptied(&got, held)
	missed := !same && !excused
	strayed := !excused && !near(gap, p.gap)
	if !p.reports {
		strayed = got.Backlog > 0 // the game's books have that time as dropped
	}
	strayed = strayed || tied && got.Dropped.Total() > 0 // a limit made that tie, and not chance
	p.count(&got, f, missed, strayed)

	rounded := near(gap, 0) && !near(2*gap, 0) // and about to add up to a gap
	switch p.gap = gap; {
	case p.reports && p.rule.steered:
		p.steer(got.Accumulator, gap)
	case p.reports && (missed || excused || rounded || p.fresh && !near(gap, 0)):
		p.stepper.SetAccumulator(max(held, 0))
		p.gap = 0
	case !p.reports && !same && p.settings.OwnRule() == "":
		// The nearest accumulator that would have given the game's steps.
		p.stepper.SetAccumulator(min(max(got.Accumulator+got.Simulated()-f.simulated, 0), p.settings.Step-1))
	}
	p.fresh = false
	return !missed && !strayed
}

// steer draws the rule towards the game's phase. Godot's accumulator is off that phase by what
// the jitter fix has borrowed, which no probe can see, so one frame's gap is mostly noise.
func (p *player) steer(accumulator, gap time.Duration) {
	const frames = 8 // over which a gap is closed. Of real games, this reproduced the most
	if gap -= gap.Round(p.settings.Step); !near(gap, 0) {
		p.stepper.SetAccumulator(accumulator - gap/frames)
	}
}

// advance gives an engine that watches the clock the game's own step costs.
func (p *player) advance(f frame) loop.Frame {
	p.now += f.real
	got := p.stepper.Advance(p.now)
	if steps := stepsIn(f.simulated, p.settings.Step); p.stepper.WatchesClock() && 0 < steps && steps < got.Steps &&
		p.stepper.OutOfTime(steps, f.stepCost) && !p.stepper.OutOfTime(steps-1, f.stepCost-f.stepCost/time.Duration(steps)) {
		return p.stepper.StopAt(steps)
	}
	return got
}

func near(a, b time.Duration) bool { return (a - b).Abs() <= tolerance }

// tied reports whether a step fell due at the very end of the frame, so that
// only rounding decided whether it ran.
func (p *player) tied(got *loop.Frame, simulated, held time.Duration) bool {
	step := p.settings.Step
	switch extra := simulated - got.Simulated(); {
	case near(extra, step):
		return near(got.Accumulator, step) && !got.Capped && (!p.reports || near(held, 0))
	case near(extra, -step) && near(got.Accumulator, 0):
		return near(held, step) && p.rule.preset != engine.PerFrame || !p.reports && p.settings.Accumulates()
	}
	return false
}

// emptied reports whether the game dropped the steps beyond its cap as the rule
// did, but left nothing or one whole step where the rule keeps the fraction.
func (p *player) emptied(got *loop.Frame, held time.Duration) bool {
	c := &p.settings
	atCap := c.Overflow == loop.Drop && c.MaxSteps > 0 && got.Steps == c.MaxSteps
	return atCap && (got.Capped || near(got.Accumulator, c.Step)) && (near(held, 0) || near(held, c.Step))
}

func (p *player) count(got *loop.Frame, f frame, missed, strayed bool) {
	s := &p.score
	if missed {
		s.misses++
	}
	if strayed {
		s.strays++
	}
	if n := len(p.wrong); (missed || strayed) && n < mostPieces && (n == 0 || p.wrong[n-1]/pieceFrames < s.frames/pieceFrames) {
		p.wrong = append(p.wrong, s.frames)
	}
	s.frames++
	s.short = s.short || f.real < p.settings.Step-tolerance
	s.stepped, s.capped = s.stepped || f.simulated > 0, s.capped || got.Capped
	s.dropped.MaxFrame = max(s.dropped.MaxFrame, got.Dropped.MaxFrame)
	s.dropped.MaxAccum = max(s.dropped.MaxAccum, got.Dropped.MaxAccum)
}

// model returns the rule and its score, for a game that declares the defaults.
func (p *player) model() Model {
	return Model{Frames: p.score.frames, Reproduced: p.score.frames - p.score.misses, rule: p.rule, score: p.score, declared: loop.Default()}
}
