package advise

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const (
	// Candidates are tried on at most so many frames, however long the run.
	trialFrames = 12_000

	// A frame longer than this is a stall, however often it comes.
	longestOrdinary = 5 * time.Second
	// Quicker frames than this would only make a trial slow.
	quickestTrialFrame = 4 * ms
	// The heaviest tenth of a game is an overload, for the guards to deal with.
	// The step rate must suit the rest.
	ordinaryPercent = 90
	// The stall that candidates are tried on, unless ordinary frames are nearly as long.
	usualStall = time.Second
	// Steps too long to make up for are hitches, which no lower rate would cure.
	longestSpike = usualLeap
	// A moment of a workload is so many steps, to tell a spike from a slow stretch.
	momentSteps = 5
)

// trial is frames and a load to try a clock on.
type trial struct {
	settings rig.Settings
	plan     rig.Plan
}

// game is what the user's frames ask of any loop.
type game struct {
	whole trial // the user's run
	given trial // the same with no world, or an excerpt if it is long

	frames                 []time.Duration // a fair sample of them, were steps free
	period                 time.Duration   // the median that frames are paced to
	typical, slow, longest time.Duration   // with free steps: the median, the 95th percentile and the longest
	real, simulated        time.Duration   // with free steps
}

// survey runs the plan with free steps, to see the frames as they would come
// whatever the loop did.
func survey(ctx context.Context, whole trial) (game, error) {
	given := whole
	given.settings.Scene = ""
	free := given.withFreeSteps()

	g := game{whole: whole, period: loop.Hz(whole.settings.FPS)}
	var frames, periods study.FrameTimes
	var parts passages
	random := rand.New(rand.NewPCG(1, 1))
	row, err := compare.Measure(ctx, compare.Candidate{Settings: free.settings}, free.plan, func(r history.Record) {
		frames.Add(r.Real)
		parts.add(&r)
		if len(whole.plan.Frames) > 0 {
			periods.Add(whole.plan.Frames[r.Number-1])
		}
		if len(g.frames) < trialFrames {
			g.frames = append(g.frames, r.Real)
		} else if i := random.Int64N(r.Number); i < trialFrames {
			g.frames[i] = r.Real
		}
	})
	if err != nil {
		return game{}, err
	}

	if len(whole.plan.Frames) > 0 {
		g.period = periods.Percentile(50)
	}
	// The rank is rounded down, so that the hitch among five frames is not the 95th percentile.
	slices.Sort(g.frames)
	g.slow = min(g.frames[(len(g.frames)-1)*95/100], longestOrdinary)
	g.typical, g.longest = min(frames.Percentile(50), longestOrdinary), fromMs(row.LongestFrameMs)
	g.real, g.simulated = fromMs(row.RealMs), fromMs(row.SimulatedMs)
	g.given = g.shorten(given, row.Frames, parts)
	return g, nil
}

// hasStall reports whether the user's own frames test the guards, so that no stall need be added.
func (g *game) hasStall() bool { return g.longest >= 2*usualLeap }

func (t trial) withFreeSteps() trial {
	load := &t.settings.Load
	load.StepCost, load.Throttle, load.Spike, load.SpikeEvery = 0, 0, 0, 0
	t.plan.Workload = rig.FreeSteps(t.plan.Workload)
	return t
}

// costs is what the game's ordinary moments cost, at one step rate.
type costs struct {
	step, draw time.Duration
	spikes     time.Duration // their mean, a step
}

func (g *game) costsAt(step time.Duration) costs {
	load := g.whole.settings.Load
	var c costs
	if w := g.whole.plan.Workload; w != nil {
		c = g.workloadCosts(w, step)
	}
	throttled := float64(cmp.Or(load.StepCost, c.step)) + float64(load.Throttle)*g.real.Seconds()
	c.step, c.draw = time.Duration(min(throttled, float64(rig.MaxDelay))), c.draw+load.DrawCost
	if load.SpikeEvery > 0 {
		c.spikes += min(cmp.Or(load.Spike, rig.DefaultSpike), longestSpike) * step / load.SpikeEvery
	}
	return c
}

// moment returns what the workload costs at a time. The step's cost is the median
// of a few, and what they cost beyond that is spikes.
func (g *game) moment(w rig.Workload, from, step time.Duration) costs {
	var each [momentSteps]time.Duration
	var total time.Duration
	for i := range each {
		cost, spike := w.Steps(from+time.Duration(i)*step, step, 1)
		cost = cmp.Or(g.whole.settings.Load.StepCost, cost)
		each[i], total = cost, total+cost+spike
	}
	slices.Sort(each[:])
	median := each[momentSteps/2]
	return costs{step: median, draw: w.Draw(from), spikes: min(total-momentSteps*median, longestSpike) / momentSteps}
}

// moments samples the workload evenly.
func (g *game) moments(w rig.Workload, step time.Duration, n int) []costs {
	moments := make([]costs, n)
	for i := range moments {
		moments[i] = g.moment(w, max(g.simulated-momentSteps*step, 0)/time.Duration(n)*time.Duration(i), step)
	}
	return moments
}

// workloadCosts returns the hardest moment that is still ordinary.
func (g *game) workloadCosts(w rig.Workload, step time.Duration) costs {
	const samples = 500
	moments := g.moments(w, step, samples)
	var spikes time.Duration
	for _, m := range moments {
		spikes += m.spikes
	}

	// Frames settle at a length of other work / (1 - the steps' share of the time).
	settled := func(c costs) float64 {
		if left := 1 - float64(c.step)*g.whole.settings.Clock.Speed/float64(step); left > 0 {
			return float64(c.draw+c.step) / left
		}
		return math.Inf(1)
	}
	slices.SortFunc(moments, func(a, b costs) int { return cmp.Compare(settled(a), settled(b)) })
	c := moments[samples*ordinaryPercent/100]
	c.spikes = max(spikes, 0) / samples
	return c
}

// steadyTrial returns the ordinary frames with no hitch, for long enough to settle.
func (g *game) steadyTrial(step time.Duration, c costs) trial {
	t := trial{settings: g.given.settings}
	t.settings.Load = rig.Load{StepCost: c.step + c.spikes, DrawCost: c.draw, Jitter: t.settings.Load.Jitter}
	if period := min(max(g.period, quickestTrialFrame), longestOrdinary); period != loop.Hz(t.settings.FPS) && !t.settings.VSync {
		t.settings.FPS = float64(time.Second) / float64(period)
	}
	const settlingFrames = 400 // Phaser's cool-down alone is 120
	frame := max(loop.Hz(t.settings.FPS), c.draw) + t.settings.Load.Jitter
	t.plan.Duration = min(max(10*time.Second, 40*step, settlingFrames*frame), trialFrames*frame)
	return t
}

// stalled returns a steady trial with one stall, a second in.
func stalled(t trial, ordinary time.Duration) trial {
	t.settings.Load.Stall = max(usualStall, 4*ordinary.Round(time.Second/4))
	t.plan.Duration += t.settings.Load.Stall
	return t
}
