package probe

import (
	"math"
	"time"
)

// Ebitengine does the work of [Tune] and [Frame] for a game on Ebitengine's own
// clock, and returns the tick rate to use. Call [Step] first in Update, and this
// first in Draw:
//
//	ebiten.SetTPS(probe.Ebitengine(ebiten.TPS()))
//
// That clock hides its accumulator, which shows as empty.
func Ebitengine(tps int) int {
	p := acquire()
	if p == nil {
		return tps
	}
	defer p.Unlock()

	// The engine read its clock just before the frame's first Update.
	began, real := time.Since(p.started), time.Duration(0)
	if p.steps > 0 && p.open {
		began = p.stepsBegan
	}
	if p.frameBegan > 0 {
		real = began - p.frameBegan
	}
	p.frameBegan = began
	if tps <= 0 { // SyncWithFPS, which is a variable step
		p.frame(real, 0)
		return tps
	}

	s := &p.settings[step]
	rate := func(step float64) int { return int(math.Round(1 / step)) }
	if s.key == nil || tps != rate(s.returned) {
		s.returned = 1 / float64(tps)
		p.change(step, s.returned)
	}
	if p.open && p.toldTPS != tps {
		p.toldTPS = tps
		p.write("about engine ebitengine")
		p.write("about whole-hz 1")
		p.write("about borrows", int64(2*time.Second)/int64(tps)) // a step in its accumulator, and one on loan
	}
	p.frame(real, 0)
	s.returned = s.value
	return rate(s.value)
}
