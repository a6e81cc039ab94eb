package advise

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/compare"
	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const (
	// Candidates are tried on at most so many frames, however long the run.
	trialFrames   = 24_000
	passageFrames = 400

	// A frame longer than this is a stall, however often it comes.
	longestRoutine = 5 * time.Second
	// Quicker frames than this would only make a trial slow.
	quickestTrialFrame = 2 * time.Millisecond
)

// trial is frames and a load to try a clock on.
type trial struct {
	settings rig.Settings
	plan     rig.Plan
}

// workload is what the frames ask of any loop.
type workload struct {
	given trial // the user's run, or an excerpt of a long one

	frames        *sample       // as they would come, were steps free
	period        time.Duration // the median that frames are paced to
	typical, slow time.Duration // the median and the 95th percentile of frames
	stepCost      time.Duration // at its dearest, if throttled
}

// survey runs the plan with free steps, to see the frames as they would come
// whatever the loop did.
func survey(ctx context.Context, s rig.Settings, plan rig.Plan) (workload, error) {
	s.Scene = ""
	free := s
	free.Load.StepCost, free.Load.Throttle = 0, 0

	frames, periods := newSample(), newSample()
	row, err := compare.Measure(ctx, compare.Candidate{Settings: free}, plan, func(r history.Record) {
		frames.add(r.Real)
		if len(plan.Frames) > 0 {
			periods.add(plan.Frames[r.Number-1])
		}
	})
	if err != nil {
		return workload{}, err
	}

	throttled := float64(s.Load.StepCost) + float64(s.Load.Throttle)*row.RealMs/1000
	s.Load.StepCost, s.Load.Throttle = time.Duration(min(throttled, float64(rig.MaxDelay))), 0
	w := workload{
		given:    trial{settings: s},
		frames:   frames,
		typical:  min(frames.percentile(50), longestRoutine),
		slow:     min(frames.percentile(95), longestRoutine),
		stepCost: s.Load.StepCost,
	}

	if len(plan.Frames) > 0 {
		w.period = periods.percentile(50)
		w.given.plan.Frames = excerpt(plan.Frames[:row.Frames])
		return w, nil
	}
	w.period = loop.Hz(s.FPS)
	w.given.plan.Duration = fromMs(row.RealMs)
	if shorter := trialFrames * max(w.typical, w.period); w.given.plan.Duration > shorter {
		w.given.plan.Duration = shorter
		w.given.settings.Load.StallEvery = min(s.Load.StallEvery, shorter/2)
	}
	return w, nil
}

// steady returns the ordinary frames with no hitch, for long enough to settle.
func (w workload) steady(step time.Duration) trial {
	t := trial{settings: w.given.settings}
	t.settings.Load.Stall, t.settings.Load.StallEvery = 0, 0
	t.settings.FPS = float64(time.Second) / float64(min(max(w.period, quickestTrialFrame), longestRoutine))
	t.plan.Duration = max(10*time.Second, 40*step, 40*w.slow)
	return t
}

// stalled returns the ordinary frames, and one that fills the clamp.
func (w workload) stalled(config loop.Config) trial {
	t := w.steady(config.Step)
	t.settings.Load.Stall = 2 * config.MaxFrame
	t.plan.Duration += t.settings.Load.Stall
	return t
}

// excerpt returns a long run's hardest passages and a spread of the rest, in order.
func excerpt(frames []time.Duration) []time.Duration {
	if len(frames) <= trialFrames {
		return frames
	}
	type passage struct {
		frames         []time.Duration
		longest, total time.Duration
		chosen         bool
	}
	var passages []*passage
	for chunk := range slices.Chunk(frames, passageFrames) {
		p := &passage{frames: chunk, longest: slices.Max(chunk)}
		for _, frame := range chunk {
			p.total += frame
		}
		passages = append(passages, p)
	}

	const each = trialFrames / passageFrames / 3
	spiky := slices.SortedStableFunc(slices.Values(passages), func(a, b *passage) int { return cmp.Compare(b.longest, a.longest) })
	heavy := slices.SortedStableFunc(slices.Values(passages), func(a, b *passage) int {
		return cmp.Compare(b.total-b.longest, a.total-a.longest)
	})
	for i := range each {
		spiky[i].chosen, heavy[i].chosen, passages[i*len(passages)/each].chosen = true, true, true
	}

	var chosen []time.Duration
	for _, p := range passages {
		if p.chosen {
			chosen = append(chosen, p.frames...)
		}
	}
	return chosen
}

// sample is a fair draw from any number of frames, in bounded memory.
type sample struct {
	kept   []time.Duration
	seen   int64
	random *rand.Rand
}

func newSample() *sample { return &sample{random: rand.New(rand.NewPCG(1, 1))} }

func (s *sample) add(d time.Duration) {
	s.seen++
	if len(s.kept) < trialFrames {
		s.kept = append(s.kept, d)
	} else if i := s.random.Int64N(s.seen); i < trialFrames {
		s.kept[i] = d
	}
}

// percentile rounds its rank down, so that the hitch among five frames is not the 95th.
func (s *sample) percentile(share int) time.Duration {
	slices.Sort(s.kept)
	return s.kept[(len(s.kept)-1)*share/100]
}
