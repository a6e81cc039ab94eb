// Package workload is what a game costs at each moment of its simulated time.
// Every loop that plays a workload plays the same game, and its frame times
// follow from its own step and guards.
//
// A workload comes from a list of phases, or from a game's own log.
package workload

import (
	"sort"
	"time"
)

// Workload is a [rig.Workload]. It never changes, so any number of rigs can
// play it at once.
type Workload struct {
	length time.Duration

	stepCost levels
	bursts   events // part of a log's step costs, but paid once at any step rate
	spikes   []spikeTrain

	drawCost levels
	hitches  events

	pacing Pacing
}

// Length returns the simulated time that the game lasts.
func (w *Workload) Length() time.Duration { return w.length }

// Pacing returns how the game's frames were paced. Only a log says, so for
// phases it is zero.
func (w *Workload) Pacing() Pacing { return w.pacing }

// Steps returns what n steps cost, the first of which starts at from.
func (w *Workload) Steps(from, step time.Duration, n int) (cost, spikes time.Duration) {
	to := from + step*time.Duration(n)
	first := sort.Search(len(w.spikes), func(i int) bool { return w.spikes[i].last > from })
	for _, train := range w.spikes[first:] {
		if train.first > to {
			break
		}
		spikes = add(spikes, train.cost, train.countUpTo(to)-train.countUpTo(from))
	}
	return add(w.stepCost.sum(from, step, n), w.bursts.between(from, to), 1), spikes
}

// Draw returns what a frame costs to draw at a time.
func (w *Workload) Draw(at time.Duration) time.Duration { return w.drawCost[w.drawCost.index(at)].cost }

// Hitches returns the sum of the hitches after from, up to and including to.
func (w *Workload) Hitches(from, to time.Duration) time.Duration { return w.hitches.between(from, to) }

// point is a cost and its place in simulated time.
type point struct{ at, cost time.Duration }

// levels is a cost that holds from each point until the next. The first point
// is at 0.
type levels []point

func (l *levels) set(from, cost time.Duration) {
	switch last := len(*l) - 1; {
	case last >= 0 && (*l)[last].cost == cost:
	case last >= 0 && (*l)[last].at >= from:
		(*l)[last].cost = cost
	default:
		*l = append(*l, point{from, cost})
	}
}

func (l levels) index(at time.Duration) int {
	return max(sort.Search(len(l), func(i int) bool { return l[i].at > at })-1, 0)
}

// sum prices each step at its middle. Its start would not do: 300 steps at
// 60 Hz end 200 ns short of 5 s, and the next belongs to what begins there.
func (l levels) sum(from, step time.Duration, n int) (total time.Duration) {
	middle, priced := from+step/2, int64(0)
	for i := l.index(middle); priced < int64(n); i++ {
		upTo := int64(n)
		if i+1 < len(l) {
			upTo = min(upTo, int64((l[i+1].at-middle+step-1)/step))
		}
		total, priced = add(total, l[i].cost, upTo-priced), upTo
	}
	return total
}

// events are costs that are paid once, in order of time. Each point holds the
// sum so far.
type events []point

func (e *events) add(at, cost time.Duration) {
	if cost > 0 {
		*e = append(*e, point{at, e.sumOfFirst(len(*e)) + cost})
	}
}

func (e events) between(from, to time.Duration) time.Duration { return e.upTo(to) - e.upTo(from) }

func (e events) upTo(t time.Duration) time.Duration {
	return e.sumOfFirst(sort.Search(len(e), func(i int) bool { return e[i].at > t }))
}

func (e events) sumOfFirst(n int) time.Duration {
	if n == 0 {
		return 0
	}
	return e[n-1].cost
}

// spikeTrain is a spike at first, and then every so often up to last.
type spikeTrain struct{ first, last, every, cost time.Duration }

func (s spikeTrain) countUpTo(t time.Duration) int64 {
	if t < s.first {
		return 0
	}
	return int64((min(t, s.last)-s.first)/s.every) + 1
}

// add returns total plus n costs, stopping at a year so that nothing overflows.
func add(total, cost time.Duration, n int64) time.Duration {
	if cost > 0 && n > int64((year-total)/cost) {
		return year
	}
	return total + cost*time.Duration(n)
}

const year = 365 * 24 * time.Hour
