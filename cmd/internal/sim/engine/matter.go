package engine

import (
	"math"
	"strconv"
	"time"

	"github.com/stepscope/stepscope/loop"
)

var matter = &Engine{
	Name: "matter-js",
	Knobs: []Knob{
		{Setting: StepRate, Name: "delta", form: "delta: %s", value: func(s Settings) string { return jsPeriod(s.Step) }},
		{Setting: MaxFrame, Name: "maxFrameTime", form: "maxFrameTime: %s", value: func(s Settings) string {
			if s.MaxFrame == 0 {
				return "Infinity"
			}
			return jsPeriod(s.MaxFrame)
		}, Tip: "A frame's budget, which sets the step cap. A frame of over this and over 67 ms is discarded."},
		{Setting: MaxSteps, Name: "maxUpdates", form: "maxUpdates: %s", value: func(s Settings) string {
			if s.MaxSteps == 0 {
				return "null" // it then follows maxFrameTime
			}
			return strconv.Itoa(s.MaxSteps)
		}, Tip: "The most steps in one frame. While off, it is maxFrameTime over delta, rounded up."},
	},
	StepIsTime:   true,
	TimeLimit:    "the next step would take the frame's steps past maxFrameTime",
	TimeLimitFix: "Raise maxFrameTime, or make the steps cheaper or the frames shorter.",
	newTimer:     newMatterTimer,
	outOfTime:    matterOutOfTime,
}

// matterOutOfTime expects the next step to cost the mean of those so far, and
// puts it off if that would pass maxFrameTime.
func matterOutOfTime(s *Settings, ran int, spent time.Duration) bool {
	return s.MaxFrame > 0 && spent+spent/time.Duration(ran) > s.MaxFrame
}

// matterTimer feeds its accumulator the mean of many frames, rounded to a whole
// frame rate. It steps only while half a step would be left over, so that noise
// does not tip the count. Times are in ms.
type matterTimer struct {
	history     []float64 // oldest first
	last        float64   // what the last frame counted as
	accumulator float64
}

const matterHistory = 100

func newMatterTimer(p *params) timer {
	const fallback = 1000.0 / 60
	m := &matterTimer{history: make([]float64, 0, matterHistory), last: fallback, accumulator: fallback}
	m.tick(0, p) // the frame that starts its clock
	return m
}

func (m *matterTimer) tick(d time.Duration, p *params) (t tick) {
	frame := toMs(d)
	if d == 0 || frame > matterLongestFrame(p) {
		frame = m.last
		t.dropped.MaxFrame = max(d-fromMs(frame), 0)
	}
	fps := math.Floor(1000/m.smooth(frame) + 0.5)
	m.last = 1000 / max(fps, 1) // at 0 fps the real one would never finish the frame

	step := p.stepMs()
	threshold := float64(1.5 * step)
	m.accumulator += m.last
	if most := m.last + threshold; m.accumulator > most {
		t.dropped.MaxAccum, m.accumulator = fromMs(m.accumulator-most), most
	}
	t.steps = takeSteps(&m.accumulator, step, threshold, matterMostSteps(p))
	t.accumulator = fromMs(m.accumulator)

	rest := m.accumulator
	t.backlog = takeSteps(&rest, step, threshold, math.MaxInt)
	return t
}

// smooth leaves the oldest and the newest tenth of the history out of the mean.
func (m *matterTimer) smooth(frame float64) float64 {
	if len(m.history) == matterHistory {
		m.history = m.history[:copy(m.history, m.history[1:])]
	}
	m.history = append(m.history, frame)

	n := float64(len(m.history))
	middle := m.history[int(0.1*n):int(0.9*n)]
	if len(middle) == 0 {
		return frame
	}
	var sum float64
	for _, frame := range middle {
		sum += frame
	}
	return sum / float64(len(middle))
}

func matterMaxFrameTime(p *params) float64 {
	if p.MaxFrame == 0 {
		return math.Inf(1)
	}
	return periodMs(p.MaxFrame)
}

func matterLongestFrame(p *params) float64 { return max(1000.0/15, matterMaxFrameTime(p)) }

func matterMostSteps(p *params) int {
	if p.MaxSteps > 0 {
		return p.MaxSteps
	}
	return int(min(math.Ceil(matterMaxFrameTime(p)/p.stepMs()), math.MaxInt32))
}

func (m *matterTimer) setAccumulator(d time.Duration) { m.accumulator = toMs(d) }

func (*matterTimer) limits(p *params) loop.Config {
	longest := matterLongestFrame(p)
	c := loop.Config{MaxAccum: fromMs(min(longest, 1000)) + 3*p.period/2}
	if p.MaxFrame > 0 {
		c.MaxFrame, c.MaxSteps = fromMs(longest), matterMostSteps(p)
	}
	return c
}
