package advise

import (
	"cmp"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

const passageFrames = 400

// passage is so many frames in a row, as they come with free steps.
type passage struct {
	first, frames  int           // of the run's frames, counted from 0
	from, length   time.Duration // in simulated time
	longest, total time.Duration
}

type passages []passage

func (ps *passages) add(r *history.Record) {
	if n := len(*ps); n == 0 {
		*ps = append(*ps, passage{})
	} else if last := (*ps)[n-1]; last.frames == passageFrames {
		*ps = append(*ps, passage{first: last.first + last.frames, from: last.from + last.length})
	}
	p := &(*ps)[len(*ps)-1]
	p.frames, p.length = p.frames+1, p.length+r.Simulated()
	p.longest, p.total = max(p.longest, r.Real), p.total+r.Real
}

// shorten returns a run that costs about the same at any step rate, and has at
// most trialFrames frames.
func (g *game) shorten(t trial, frames int64, all passages) trial {
	if t.plan.Steps > 0 { // which a lower rate would take longer to reach
		t.plan.Steps, t.plan.Duration = 0, max(g.real, 1)
	}
	if frames <= trialFrames {
		return t
	}
	load := &t.settings.Load
	shorter := time.Duration(float64(g.real) * trialFrames / float64(frames))
	load.StallEvery, load.SpikeEvery = min(load.StallEvery, shorter/2), min(load.SpikeEvery, shorter/2)

	switch w, step := t.plan.Workload, t.settings.Clock.Step; {
	case w != nil:
		t.plan = rig.Plan{Workload: excerpt{w, all.hardest(func(p passage) time.Duration {
			cost, spikes := w.Steps(p.from, step, int(p.length/step))
			return cost + spikes
		})}}
	case len(t.plan.Frames) > 0:
		var chosen []time.Duration
		for _, p := range all.hardest(func(passage) time.Duration { return 0 }) {
			chosen = append(chosen, t.plan.Frames[p.first:][:p.frames]...)
		}
		t.plan = rig.Plan{Frames: chosen}
	default:
		t.plan.Duration = shorter
	}
	return t
}

// hardest returns the passages with the longest frames, the heaviest ones, and
// a spread of the rest, in order.
func (ps passages) hardest(stepCost func(passage) time.Duration) (chosen passages) {
	const each = trialFrames / passageFrames / 3
	for _, weigh := range []func(passage) time.Duration{
		func(p passage) time.Duration { return p.longest },
		func(p passage) time.Duration { return p.total - p.longest + stepCost(p) },
	} {
		weights, order := make([]time.Duration, len(ps)), make([]int, len(ps))
		for i, p := range ps {
			weights[i], order[i] = weigh(p), i
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
		for _, i := range order[:each] {
			chosen = append(chosen, ps[i])
		}
	}
	for i := range each {
		chosen = append(chosen, ps[i*len(ps)/each])
	}
	slices.SortFunc(chosen, func(a, b passage) int { return a.first - b.first })
	return slices.Compact(chosen)
}

// excerpt is a [rig.Workload] that plays some passages of another, end to end.
type excerpt struct {
	whole rig.Workload
	parts passages
}

func (e excerpt) Length() (length time.Duration) {
	for _, p := range e.parts {
		length += p.length
	}
	return length
}

// inWhole returns where a time of the excerpt is in the whole workload.
func (e excerpt) inWhole(at time.Duration) time.Duration {
	last := len(e.parts) - 1
	for i := range e.parts[:last] {
		if at < e.parts[i].length {
			return e.parts[i].from + at
		}
		at -= e.parts[i].length
	}
	return e.parts[last].from + at
}

// Steps lets a frame's steps run on past the end of the passage that they start in.
func (e excerpt) Steps(from, step time.Duration, n int) (cost, spikes time.Duration) {
	return e.whole.Steps(e.inWhole(from), step, n)
}

func (e excerpt) Draw(at time.Duration) time.Duration { return e.whole.Draw(e.inWhole(at)) }

func (e excerpt) Hitches(from, to time.Duration) (sum time.Duration) {
	for i := 0; i < len(e.parts) && to > 0; i++ {
		p := &e.parts[i]
		if from < p.length {
			sum += e.whole.Hitches(p.from+max(from, 0), p.from+min(to, p.length))
		}
		from, to = from-p.length, to-p.length
	}
	return sum
}
