package workload

import (
	"iter"
	"slices"
	"time"
)

const (
	// The draw cost is judged afresh for each run of so many frames.
	blockFrames = 32
	// A frame's other work holds a hitch if it is twice the usual, and tops that by this.
	leastHitch = 10 * time.Millisecond
)

// bounds is what a frame shows of its other work. One that waited shows only
// that the work fitted.
type bounds struct{ least, most time.Duration }

func (p Pacing) bounds(frames []frame, i int) bounds {
	f := frames[i]
	switch n, whole := p.periods(f.length); {
	case p.VSync && whole:
		return bounds{max((n-1)*p.period-f.known, 0), max(n*p.period-f.known, 0)}
	case p.onTime(f.length), p.wokeLate(frames, i):
		return bounds{0, max(min(f.length, p.period)-f.known, 0)}
	}
	return bounds{f.other(), f.other()}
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

// otherWork returns the likeliest other work of each frame. One that waited is
// taken to have done as much as the frames around it that did not, or else nothing.
func (p Pacing) otherWork(frames []frame) []time.Duration {
	work, block := make([]time.Duration, 0, len(frames)), make([]bounds, 0, blockFrames)
	for start := 0; start < len(frames); start += blockFrames {
		block = block[:0]
		for i := start; i < min(start+blockFrames, len(frames)); i++ {
			block = append(block, p.bounds(frames, i))
		}
		var local time.Duration
		if b := steady(block); b.least > 0 {
			local = (b.least + b.most) / 2
		}
		for _, b := range block {
			work = append(work, b.nearest(local))
		}
	}
	return work
}

// setOtherWork splits each frame's other work into a draw cost, which every
// frame pays, and a hitch, which is paid once however many frames there are.
func (w *Workload) setOtherWork(frames iter.Seq[placedFrame], work []time.Duration) {
	w.drawCost = make(levels, 1, len(work)+1)
	var i int
	var reached time.Duration
	for f := range frames {
		draw := work[i]
		if draw > leastHitch {
			const reach = 7
			var buffer [2*reach + 1]time.Duration
			if usual := median(append(buffer[:0], around(work, i, reach)...)); draw-usual > max(usual, leastHitch) {
				draw = usual
			}
		}
		w.drawCost.set(reached, draw)
		w.hitches.add((f.from+f.to)/2+1, f.stall+work[i]-draw)
		i, reached = i+1, f.reached
	}
}
