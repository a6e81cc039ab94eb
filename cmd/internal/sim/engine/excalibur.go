package engine

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/loop"
)

var excalibur = &Engine{
	Name:         "Excalibur",
	Knobs:        []Knob{{Setting: StepRate, Name: "fixedUpdateFps", form: "fixedUpdateFps: %s", value: stepInHz}},
	Interpolates: true,
	newTimer:     newExcaliburTimer,
}

// excaliburTimer is a plain accumulator with no cap. It takes a long frame for
// a pause, and counts it as 1 ms, as it does a frame of no time.
type excaliburTimer struct{ accumulator float64 } // in ms

const excaliburLongestFrame = 200 * time.Millisecond

func newExcaliburTimer(p *params) timer {
	e := &excaliburTimer{}
	e.tick(0, p) // the frame that starts its clock
	return e
}

func (e *excaliburTimer) tick(d time.Duration, p *params) (t tick) {
	if d == 0 || d > excaliburLongestFrame {
		t.dropped.MaxFrame = max(d-time.Millisecond, 0)
		d = time.Millisecond
	}
	step := p.stepMs()
	e.accumulator += toMs(d)
	t.steps = takeSteps(&e.accumulator, step, step, math.MaxInt)
	t.accumulator = fromMs(e.accumulator)
	return t
}

func (e *excaliburTimer) setAccumulator(d time.Duration) { e.accumulator = toMs(d) }

func (*excaliburTimer) limits(*params) loop.Config {
	return loop.Config{MaxFrame: excaliburLongestFrame}
}
