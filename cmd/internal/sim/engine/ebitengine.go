package engine

import (
	"time"

	"github.com/stepscope/stepscope/loop"
)

var ebitengine = &Engine{
	Name:        "Ebitengine",
	Knobs:       []Knob{{Setting: StepRate, Name: "ebiten.SetTPS", form: "ebiten.SetTPS(%s)", value: stepInHz}},
	NoDeltaTime: true,
	nearestStep: wholeRate,
	newTimer:    func(*params) timer { return &ebitenTimer{} },
}

// ebitenTimer watches the mean frame time. While that is close to a whole number
// of steps, or to a half, third or quarter of one, it keeps to that pattern and
// lets the accumulator go negative, so that noise does not make it beat 0, 2, 0, 2.
type ebitenTimer struct {
	accumulator time.Duration

	mean, spread time.Duration // of recent frames
	samples      time.Duration // how many those stand for, up to ebitenSamples
	credit       int           // how many more outliers to leave out of the mean
	disturbed    bool          // one was left out, and the pattern has not been found again
	idle         time.Duration // frames since the last step
}

const ebitenSamples = 8

func (e *ebitenTimer) tick(d time.Duration, p *params) (t tick) {
	e.observe(d)
	most := e.limits(p).MaxAccum
	t.dropped.MaxAccum = max(e.accumulator+d-most, 0)
	e.accumulator = min(e.accumulator+d, most)

	steps, steady := e.keepPattern(d, p.period, most)
	if !steady {
		steps = max((e.accumulator+p.period/2)/p.period, 0)
		e.disturbed = e.disturbed && steps == 0
	}
	if e.idle++; steps > 0 {
		e.idle = 0
	}
	e.accumulator -= steps * p.period
	t.steps, t.accumulator = int(steps), e.accumulator
	return t
}

// observe adds a frame to the mean, unless it is one of a few outliers.
func (e *ebitenTimer) observe(d time.Duration) {
	deviation := (d - e.mean).Abs()
	outlier := deviation > max(e.mean/4, 6*e.spread) || e.credit < ebitenSamples && 2*d < e.mean
	switch {
	case e.samples < ebitenSamples:
		if d > 2*e.mean || 2*d < e.mean {
			e.samples = 0
		}
		e.samples++
	case !outlier:
		e.credit = ebitenSamples
	case e.credit > 0:
		e.credit--
		e.disturbed = true
		return
	}
	e.mean += (d - e.mean) / e.samples
	e.spread += (deviation - e.spread) / e.samples
}

// keepPattern returns the steps that a steady pattern has for this frame, if the
// mean fits one and the accumulator has not strayed from it.
func (e *ebitenTimer) keepPattern(d, step, most time.Duration) (steps time.Duration, ok bool) {
	if e.samples < 3 {
		return 0, false
	}
	steps = (d + step/2) / step
	if due := steps * step; steps >= 1 && due <= most && (e.mean-due).Abs() < step/16 && (e.accumulator-due).Abs() < step {
		return steps, true
	}

	if e.disturbed || e.mean <= 0 {
		return 0, false
	}
	frames := (step + e.mean/2) / e.mean // to each step
	if steps = 0; e.idle >= frames-1 {
		steps = 1
	}
	return steps, frames >= 2 && frames <= 4 && (frames*e.mean-step).Abs() < step/16 &&
		(e.accumulator-steps*step).Abs() < step/2+step/(2*frames)
}

func (e *ebitenTimer) setAccumulator(d time.Duration) { e.accumulator = d }

func (*ebitenTimer) limits(p *params) loop.Config {
	return loop.Config{MaxAccum: max(5*p.period, 5*time.Second/60)}
}
