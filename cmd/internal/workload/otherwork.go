package workload

import (
	"slices"
	"time"
)

const (
	// The draw cost is judged afresh for each run of so many frames.
	blockFrames = 32
	// A frame's other work is a hitch if it tops the usual by this, and is twice that.
	leastHitch = 20 * time.Millisecond
)

// bounds is what a frame shows of its other work. One that waited shows only
// that the work fitted.
type bounds struct{ least, most time.Duration }

func (p Pacing) bounds(f frame) bounds {
	other := f.other()
	switch _, whole := p.periods(f.length); {
	case p.onTime(f.length):
		return bounds{0, max(p.period()-f.stepCost-f.stall, 0)}
	case p.VSync && whole:
		return bounds{max(other-p.period(), 0), other}
	}
	return bounds{other, other}
}

// nearest returns the cost within b that is nearest to a guess. It keeps off
// the edges, where a nanosecond would make a frame miss its period.
func (b bounds) nearest(guess time.Duration) time.Duration {
	margin := (b.most - b.least) / 16
	switch {
	case guess > b.most:
		return b.most - margin
	case guess <= b.least && b.least > 0:
		return b.least + margin
	}
	return guess
}

// steady returns the costs that lie nearest to all the bounds: those between
// the two middle ends. It leaves out frames that are late but rare.
func steady(all []bounds) bounds {
	ends := make([]time.Duration, 0, 2*len(all))
	for _, b := range all {
		ends = append(ends, b.most)
	}
	ceiling := median(ends)
	late := func(b bounds) bool { return b.least > 0 && b.least >= ceiling-ceiling/8 }
	rare := 4*countFunc(all, late) < len(all)

	ends = ends[:0]
	for _, b := range all {
		if !rare || !late(b) {
			ends = append(ends, b.least, b.most)
		}
	}
	slices.Sort(ends)
	return bounds{ends[len(ends)/2-1], ends[len(ends)/2]}
}

func countFunc[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

// setOtherWork splits what is not steps into a draw cost, which every frame
// pays, and hitches, which are paid once however many frames there are.
func (w *Workload) setOtherWork(frames []frame) {
	w.drawCost = append(make(levels, 0, len(frames)+1), point{})
	if len(frames) == 0 {
		return
	}
	work := w.pacing.otherWork(frames)
	var from time.Duration
	for i, f := range frames {
		draw := work[i]
		if draw > leastHitch {
			const reach = 7
			var buffer [2*reach + 1]time.Duration
			if usual := median(append(buffer[:0], around(work, i, reach)...)); draw-usual > max(usual, leastHitch) {
				draw = usual
			}
		}
		w.drawCost.set(from, draw)
		w.hitches.add(max((from+f.position+1)/2, 1), f.stall+work[i]-draw)
		from = f.position
	}
}

// otherWork returns the likeliest other work of each frame.
func (p Pacing) otherWork(frames []frame) []time.Duration {
	var all []bounds
	for _, f := range frames {
		all = append(all, p.bounds(f))
	}
	var usual time.Duration
	if b := steady(all); b.least > 0 {
		usual = (b.least + b.most) / 2
	}

	work := make([]time.Duration, 0, len(frames))
	for block := range slices.Chunk(all, blockFrames) {
		local := steady(append(slices.Clone(block), bounds{usual, usual}, bounds{usual, usual})).nearest(usual)
		for _, b := range block {
			work = append(work, b.nearest(local))
		}
	}
	return work
}
