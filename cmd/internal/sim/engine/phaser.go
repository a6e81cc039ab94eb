package engine

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/loop"
)

var phaser = &Engine{
	Name: "Phaser",
	Knobs: []Knob{
		{Setting: StepRate, Name: "physics.arcade.fps", form: "physics: { arcade: { fps: %s } }", value: stepInHz},
		{Setting: MaxFrame, Name: "fps.min", form: "fps: { min: %s }", value: func(s Settings) string {
			if s.MaxFrame == 0 {
				return "0"
			}
			return decimal(Rate(s.MaxFrame))
		}, Tip: "A longer frame than this is discarded, and counts as the one ten frames before it."},
	},
	newTimer: newPhaserTimer,
}

// phaserTimer feeds a plain accumulator the mean of the last ten frames. It does
// not believe a frame slower than fps.min, and repeats an old one in its place.
// Times are in ms.
type phaserTimer struct {
	now         time.Duration
	coolDown    int // frames left in which none counts for more than the target
	recent      [10]float64
	oldest      int
	accumulator float64
}

const phaserTarget = 1000.0 / 60 // from fps.target

func newPhaserTimer(*params) timer {
	ph := &phaserTimer{coolDown: 120}
	for i := range ph.recent {
		ph.recent[i] = phaserTarget
	}
	return ph
}

func (ph *phaserTimer) tick(d time.Duration, p *params) (t tick) {
	frame := toMs(ph.now+d) - toMs(ph.now) // a browser gives timestamps, which round
	ph.now += d

	if ph.coolDown > 0 {
		ph.coolDown--
		frame = min(frame, phaserTarget)
		t.dropped.Other = max(d-fromMs(phaserTarget), 0)
	}
	slot := &ph.recent[ph.oldest]
	ph.oldest = (ph.oldest + 1) % len(ph.recent)
	if p.MaxFrame > 0 && frame > periodMs(p.MaxFrame) {
		t.dropped.MaxFrame = max(d-t.dropped.Other-fromMs(*slot), 0)
	} else {
		*slot = frame
	}

	var sum float64
	for _, frame := range ph.recent {
		sum += frame
	}
	ph.accumulator += sum / float64(len(ph.recent))

	step := float64(1000 * (1 / p.rate))
	t.steps = takeSteps(&ph.accumulator, step, step, math.MaxInt)
	t.accumulator = fromMs(ph.accumulator)
	return t
}

func (ph *phaserTimer) setAccumulator(d time.Duration) { ph.accumulator = toMs(d) }

func (*phaserTimer) limits(p *params) loop.Config { return loop.Config{MaxFrame: p.MaxFrame} }
