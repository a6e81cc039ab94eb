package workload

import "time"

// Phase is a stretch of a game with steady costs.
type Phase struct {
	For        time.Duration // simulated time, above 0
	StepCost   time.Duration
	DrawCost   time.Duration
	Stall      time.Duration // once, as the phase begins
	Spike      time.Duration // added to one step: at each multiple of SpikeEvery, or else the first
	SpikeEvery time.Duration
}

// FromPhases returns the workload of one phase or more, played in order.
func FromPhases(phases ...Phase) *Workload {
	w := &Workload{}
	for _, p := range phases {
		start := w.length
		w.length += p.For
		w.stepCost.set(start, p.StepCost)
		w.drawCost.set(start, p.DrawCost)

		// A step or a frame pays for what lies after its start, up to its end.
		begun := start + 1
		w.hitches.add(begun, p.Stall)
		switch {
		case p.Spike == 0 || p.SpikeEvery > p.For:
		case p.SpikeEvery == 0:
			w.spikes = append(w.spikes, spikeTrain{begun, begun, p.For, p.Spike})
		default:
			w.spikes = append(w.spikes, spikeTrain{start + p.SpikeEvery, w.length, p.SpikeEvery, p.Spike})
		}
	}
	return w
}
