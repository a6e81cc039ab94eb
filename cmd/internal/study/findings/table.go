package findings

import (
	"fmt"
	"math"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// The findings' IDs.
const (
	SpeedFollowsFPS = "speed-follows-fps"
	RemainderLost   = "remainder-lost"
	Judder          = "judder"
	CoarseClock     = "coarse-clock" // the only one that frame times alone can show
	SlowFrames      = "slow-frames"
	PressesLost     = "presses-lost"
)

// table is every finding, the gravest first. Find returns no text if the fault is not there.
var table = [...]struct {
	id, title string
	find      func(*tally, Loop) (text, fix string)
}{
	{SpeedFollowsFPS, "Speed follows the frame rate", speedFollowsFPS},
	{RemainderLost, "Leftover time is thrown away", remainderLost},
	{Judder, "Motion judders", judder},
	{CoarseClock, "The clock is too coarse", coarseClock},
	{SlowFrames, "Frames are slow", slowFrames},
	{PressesLost, "Key presses are lost or repeated", pressesLost},
}

const (
	// Players notice a game that is this much fast or slow.
	wrongSpeed = 0.05
	// Less lost time than this cannot be felt: a 59.94 Hz display differs from 60 by a fifth of it.
	lostShare = 0.005
	// About one uneven frame a second. The slip of a 59.94 Hz display is one in 1,000.
	judderShare = 0.02
	// Rarer faults than this are a slip now and then, which any loop has.
	rareShare = 0.01
	// Under 20 fps, with room for the timer of a game that aims at exactly 20.
	slowFrame = 50*time.Millisecond + 500*time.Microsecond
	// A pattern holds if this share of the frames keep to it, since a real game has odd ones.
	nearlyAll = 0.98
	// A whole millisecond either way can be rounding's doing only if most frames stay that close.
	steadyShare = 0.9
)

func speedFollowsFPS(t *tally, l Loop) (text, fix string) {
	// A backlog that grows is lost for now. One that shrinks is a hitch being made up.
	speed := 1 - float64(t.lost+max(t.kept-t.step, 0))/float64(t.real)
	overall := 1 - float64(t.allLost)/float64(t.allReal)
	// An engine that smooths a hitch runs the next frames fast, and is on time overall.
	fast := min(speed, overall) > 1+wrongSpeed
	// Some engines start slowly on purpose, as Phaser does for 120 frames.
	slow := speed < 1-wrongSpeed && t.losing > t.ordinary/2
	if !fast && !slow || t.losesRemainder(l) {
		return "", ""
	}
	text = fmt.Sprintf("At %s the game runs at %s speed, because ", t.fps(), percent(speed))
	switch {
	case t.snapped.Abs() > t.lost.Abs()/2:
		return text + "snap counts each frame as a refresh that it is not.", "Turn snap off, or set it to the display's real rate."
	case t.onePerFrame() && l.Engine == nil:
		return text + "it takes one step in every frame, whatever the frame's length.",
			"Add each frame's delta time to an accumulator, and take a step for each whole step in it."
	case fast:
		return text + "it takes more steps than its frames have time for.", "Give the loop each frame's real delta time."
	case l.CostsUnseen:
		return "", "" // slow steps would look the same
	case l.Engine != nil && l.Engine.TimeLimit != "" && t.stoppedEarly > t.guarded/2:
		return text + l.Engine.Name + " stops stepping once " + l.Engine.TimeLimit + ".", l.Engine.TimeLimitFix
	case l.Engine != nil && !l.Engine.HasGuard():
		return text + l.Engine.Name + " lets a frame simulate less time than the frame takes.",
			"Make the frames shorter, since " + l.Engine.Name + " has no setting for that limit."
	}
	return text + "the loop lets a frame simulate less time than the frame takes.",
		fmt.Sprintf("Loosen the guards until a frame can simulate %s, or make the frames shorter.", phrase.Time(t.frame()))
}

func remainderLost(t *tally, l Loop) (text, fix string) {
	if !t.losesRemainder(l) {
		return "", ""
	}
	return fmt.Sprintf("At %s the game runs at %s speed, because the loop empties its accumulator after a step: "+
			"%d of %d frames throw away %s on average.", t.fps(), phrase.Percent(1-float64(t.lost)/float64(t.real)),
			t.remainders, t.frames, phrase.Time(t.remainder/time.Duration(t.remainders))),
		"Subtract the step from the accumulator and keep the rest, rather than setting it to 0."
}

func judder(t *tally, l Loop) (text, fix string) {
	b := &t.beat
	if !l.InterpOff || !t.keepsTime(l) || share(b.uneven(), t.frames) <= judderShare {
		return "", ""
	}
	switch {
	case b.perStep > 1:
		text = "take their step a frame early or late"
	case min(b.early, b.late) > 0:
		text = "run a step too many or too few"
	case b.ran == 0:
		text = "run no step and repeat the picture"
	default:
		text = "run " + phrase.Count(b.ran, "step") + ", unlike the others"
	}
	text = fmt.Sprintf("Motion judders: %d of %d frames, or one in %.0f, %s, and nothing interpolates. Steps come at %s and frames at %s.",
		b.uneven(), t.frames, 1/share(b.uneven(), t.frames), text, phrase.Rate(t.step), t.fps())

	fix = "Interpolate: draw between the last two steps, by alpha."
	if l.Engine != nil && l.Engine.Interpolation != "" {
		fix = "Interpolate: " + l.Engine.Interpolation + "."
	}
	if share(t.steady, t.ordinary) >= steadyShare && t.exactBeat() > judderShare {
		fix += fmt.Sprintf(" Or step at %.0f Hz, which is even at this frame rate only.", t.evenRate())
	}
	return text, fix
}

func coarseClock(t *tally, l Loop) (text, fix string) {
	uneven, exact := t.beat.uneven(), int64(t.exactBeat()*float64(t.frames))
	rounded := share(t.whole, t.ordinary) >= nearlyAll && share(t.steady, t.ordinary) >= steadyShare && share(t.median, t.ordinary) < nearlyAll
	if !rounded || !t.keepsTime(l) || share(uneven-2*exact, t.frames) <= rareShare {
		return "", ""
	}
	return fmt.Sprintf("Delta times are whole milliseconds. With steps at %s, that makes %d of %d frames uneven, where exact times would give about %d.",
			phrase.Rate(t.step), uneven, t.frames, exact),
		"Read a finer clock, such as SDL_GetPerformanceCounter in place of SDL_GetTicks, and do not round the delta time."
}

func slowFrames(t *tally, l Loop) (text, fix string) {
	if l.CostsUnseen || t.slow <= t.ordinary/2 {
		return "", ""
	}
	outside := (t.real - t.stepCost) / time.Duration(t.ordinary)
	return fmt.Sprintf("Ordinary frames take %s (%s), and %s of that is outside the steps, so no loop setting will help with them.",
			phrase.Time(t.frame()), t.fps(), phrase.Time(outside)),
		"Profile the drawing, and whatever else runs or waits once a frame."
}

func pressesLost(t *tally, l Loop) (text, fix string) {
	none, several := share(t.steps[0], t.ordinary), share(t.steps[2], t.ordinary)
	if !l.LatchOff || none+several <= rareShare {
		return "", ""
	}
	lost := percent(none) + " of frames run no step, so a key press in one is lost"
	repeated := percent(several) + " of frames run several steps, so a key press in one is repeated"
	switch {
	case several < rareShare/2:
		text = lost
	case none < rareShare/2:
		text = repeated
	default:
		text = lost + ", and " + repeated
	}
	return "Input is not latched: " + text + ".", "Latch each press until a step has seen it, and then clear it."
}

func (t *tally) onePerFrame() bool { return share(t.steps[1], t.ordinary) >= nearlyAll }

// keepsTime reports whether an accumulator decides the steps. If not, uneven
// frames are a symptom of something worse, and smoothing them is no cure.
func (t *tally) keepsTime(l Loop) bool {
	ignoresTime := t.onePerFrame() && float64(t.lost.Abs()) > lostShare*float64(t.real)
	return !ignoresTime && !t.losesRemainder(l) && t.overBudget <= t.ordinary/2
}

func (t *tally) losesRemainder(l Loop) bool {
	return (l.Resets || !t.onePerFrame()) && t.remainders > (t.ordinary-t.steps[0])/2 && float64(t.remainder) > lostShare*float64(t.real)
}

// frame returns the mean of the ordinary frames.
func (t *tally) frame() time.Duration { return t.real / time.Duration(t.ordinary) }

func (t *tally) fps() string {
	fps := 1 / t.frame().Seconds()
	if fps < 10 {
		return fmt.Sprintf("%.2g fps", fps)
	}
	return fmt.Sprintf("%.0f fps", fps)
}

// evenRate returns the multiple or fraction of the frame rate that is nearest the step rate.
func (t *tally) evenRate() float64 {
	fps, perFrame := 1/t.frame().Seconds(), float64(t.frame())/float64(t.step)
	if perFrame >= 1 {
		return fps * math.Round(perFrame)
	}
	return fps / math.Round(1/perFrame)
}

// exactBeat returns the share of frames that would be uneven if all were
// exactly as long as their mean: one for each step of slip between the two rates.
func (t *tally) exactBeat() float64 {
	if t.step == 0 {
		return 0
	}
	return math.Abs(1/t.step.Seconds()-t.evenRate()) * t.frame().Seconds() * t.beat.perStep
}

func share(part, whole int64) float64 { return float64(part) / float64(whole) }

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
