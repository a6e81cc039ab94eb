package capture

import (
	"cmp"
	"iter"
	"math"
	"sort"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/source/ledger"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// A Log is what a loop did in each frame, as [history.CSV] wrote it down.
type Log struct {
	blocks []block
	rows   int
	spans  []span
	has    [logColumns]bool

	stepCosts bool
	marks     []history.Mark
	language  string
}

// Marks returns the game's labels, oldest first, timed as the records are.
func (l *Log) Marks() []history.Mark { return l.marks }

// Language returns that of the game's probe, such as "lua", or "".
func (l *Log) Language() string { return l.language }

// Len returns the number of frames.
func (l *Log) Len() int { return l.rows }

// HasStepCosts reports whether any step was timed. If none was, the frames
// cannot be taken apart into steps and other work.
func (l *Log) HasStepCosts() bool { return l.stepCosts }

// Records returns the frames in order, numbered and timed from the first. Each
// Config is what the file declares: a guard with no column is off, Overflow is
// never known, and a variable timestep has the default step.
func (l *Log) Records() iter.Seq[history.Record] { return l.RecordsAfter(0) }

// RecordsAfter is [Log.Records] without the first skip, which cost no time. Any
// number of goroutines may read a log.
func (l *Log) RecordsAfter(skip int) iter.Seq[history.Record] {
	return func(yield func(history.Record) bool) {
		var (
			row    logRow
			r      history.Record
			packed []byte
		)
		first := skip - skip%blockRows
		span := sort.Search(len(l.spans), func(i int) bool { return l.spans[i].first > first }) - 1
		for n := first; n < l.rows; n++ {
			if n%blockRows == 0 {
				b := &l.blocks[n/blockRows]
				row, packed = logRow{}, b.packed
				if r = (history.Record{Frame: loop.Frame{Accumulator: b.accumulator}, Number: int64(n), Time: b.time}); b.paused {
					r.Adjusted.Pause = 1
				}
			}
			for span+1 < len(l.spans) && l.spans[span+1].first <= n {
				span++
			}
			packed = row.unpack(packed)
			if l.advance(&r, &row, &l.spans[span].config); n >= skip && !yield(r) {
				return
			}
		}
	}
}

// advance turns the record of one frame into that of the next.
func (l *Log) advance(r *history.Record, row *logRow, config *loop.Config) {
	before, wasPaused := r.Accumulator, r.Adjusted.Pause > 0
	*r = history.Record{
		Frame: loop.Frame{
			Real: row.time(colReal), Steps: int(row[colSteps]), Step: cmp.Or(row.time(colStep), config.Step),
			Accumulator: row.time(colAccumulator),
		},
		Config: *config, StepCost: row.time(colStepCost), Stall: row.time(colStall), Edited: row[colEdited] != 0,
		AnimationError: row.time(colAnimationError), Number: r.Number + 1, Time: r.Time + row.time(colReal),
	}
	adjusted, dropped := row.time(colAdjusted), row.time(colDropped)
	if r.Number == 1 { // an export may start in the middle of a run
		before = r.Accumulator + r.Simulated() + dropped + adjusted - r.Real
	}

	clamped := min(r.Real, cmp.Or(config.MaxFrame, math.MaxInt64))
	slowed := func(d time.Duration) time.Duration {
		if config.Speed == 1 {
			return 0
		}
		return d - time.Duration(math.Round(float64(d)*config.Speed))
	}
	switch bySpeed := slowed(clamped); {
	case row.paused() && r.Number > 1, // some engines set their first frame aside
		wasPaused && adjusted == r.Real-r.Simulated() && (adjusted-bySpeed).Abs() > snapReach:
		r.Adjusted.Pause, r.Adjusted.SingleStep = r.Real, -r.Simulated()
	case config.Snap != 0:
		r.Adjusted.Snap = adjusted
	case (adjusted - bySpeed).Abs() <= (adjusted - slowed(r.Real)).Abs():
		// A Clock clamps a frame before it scales it. The ledger takes a loop to scale first.
		r.Adjusted.Speed, r.Config.Speed = bySpeed, 1
	default:
		r.Adjusted.Speed = slowed(r.Real)
	}
	ledger.Explain(r, before, dropped)
	r.Config = *config

	if l.has[colAlpha] {
		r.Alpha = float64(row[colAlpha]) / alphaScale
	}
	if l.has[colBacklog] {
		r.Backlog = int(row[colBacklog])
	}
	if l.has[colCapped] {
		r.Capped = row[colCapped] != 0
	}
}

// snapReach is the most that [loop.Config.Snap] changes a frame by.
const snapReach = 500 * time.Microsecond

// A span is a run of frames under one set of settings. Speed and Snap have no
// columns, and are read from adjusted_ms where that is exactly their doing. What
// the loop does at its step cap is for package model to find.
type span struct {
	config      loop.Config
	first, rows int

	offered, counted time.Duration // real time, and what speed and snap made of it
	untouched        bool          // some frame was not adjusted, which under a speed all are
	// followsTime says that the loop is not one that runs a step in every frame. Its
	// books look like those of a speed or a snap, but never give time back.
	followsTime bool

	snapped int           // frames that moved by no more than a snap does
	period  time.Duration // divides all those, or is negative if one moved further
}

const (
	// Fewer frames than this share a divisor by chance.
	leastSnapped = 3
	// No display is slower. Frames that share a longer length have met a clamp.
	slowestRefresh = time.Second / 20
)

func (s *span) see(row, last *logRow) {
	real, adjusted := row.time(colReal), row.time(colAdjusted)
	s.rows++
	// The frame after a paused one may be a single step, and a log's first may hold a head start.
	if row.paused() || last.paused() || *last == (logRow{}) || (s.config.MaxFrame > 0 && real > s.config.MaxFrame) {
		return
	}
	s.offered += real
	s.counted += real - adjusted
	s.untouched = s.untouched || adjusted == 0 && real > time.Millisecond
	s.followsTime = s.followsTime || real-adjusted-row.time(colDropped) != row.time(colStep) || adjusted > ledger.Rounding
	if adjusted.Abs() > snapReach {
		s.period = -1
	} else if adjusted.Abs() > time.Microsecond && s.period >= 0 { // less is a game's rounding
		s.snapped, s.period = s.snapped+1, gcd(s.period, (real-adjusted).Abs())
	}
}

// complete fills in Speed and Snap. If the frames show neither, they stay as they were before.
func (s *span) complete(before loop.Config) {
	c := &s.config
	if c.Speed, c.Snap = before.Speed, before.Snap; s.offered == 0 {
		return
	}
	c.Speed, c.Snap = 1, 0
	ratio := float64(s.counted) / float64(s.offered)
	speed, rate := math.Round(ratio*1000)/1000, math.Round(1e12/float64(s.period))/1000
	switch {
	case !s.followsTime:
	case s.snapped >= leastSnapped && s.period >= loop.ShortestStep && s.period <= slowestRefresh && loop.Hz(rate) == s.period:
		c.Snap = rate
	case !s.untouched && math.Abs(speed-ratio)*float64(s.offered) <= 50*float64(s.rows): // in ns, for a game that keeps time in floats
		c.Speed = min(max(speed, loop.MinSpeed), loop.MaxSpeed)
	}
}

func gcd(a, b time.Duration) time.Duration {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
