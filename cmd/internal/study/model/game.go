package model

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// game is what naming a loop needs to know of its frames.
type game struct {
	spans  []span
	room   []frame // empty, with the capacity that the next span may use
	frames int
	engine string // the preset that the game says it runs on, or ""
	broken bool   // by a pause, since the latest frame

	// lowest is the least accumulator, if that is below zero. A loop that steps
	// ahead of time is an accumulator that counts from there.
	lowest time.Duration
}

// span is frames in a row, under one set of declared settings.
type span struct {
	declared loop.Config
	before   time.Duration // the accumulator before the first
	frames   []frame
}

type frame struct{ real, simulated, accumulator, stepCost time.Duration }

// add reports whether the frame was kept, which a paused one is not.
func (g *game) add(r *history.Record) bool {
	if r.Adjusted.Pause > 0 {
		g.broken = true
		return false
	}
	// Godot's time scale shortens the step, and leaves the loop as it is at speed 1.
	if speed := r.Config.Speed; g.engine != "" && r.Step != r.Config.Step && r.Step == offered(r.Config.Step, &r.Config) {
		plain := *r
		plain.Step, plain.Accumulator, plain.Config.Speed = r.Config.Step, time.Duration(float64(r.Accumulator)/speed), 1
		r = &plain
	}
	if n := len(g.spans); n == 0 || g.broken || r.Config != g.spans[n-1].declared {
		// A log may begin in the middle of a run, and a game with time in hand.
		before := r.Accumulator + r.Simulated() + r.Dropped.Total() - offered(r.Real, &r.Config)
		g.spans, g.broken = append(g.spans, span{declared: r.Config, before: before, frames: g.room}), false
	}
	last := &g.spans[len(g.spans)-1]
	last.frames = append(last.frames, frame{r.Real, r.Simulated(), r.Accumulator, r.StepCost})
	g.room = last.frames[len(last.frames):]
	g.frames++
	g.lowest = min(g.lowest, r.Accumulator)
	return true
}

// offered returns the simulated time that a frame stands for.
func offered(real time.Duration, c *loop.Config) time.Duration {
	return time.Duration(math.Round(float64(real) * cmp.Or(c.Speed, 1)))
}

// model completes what a player has found out.
func (g *game) model(p *player) Model {
	m := p.model()
	lasted := map[loop.Config]int{}
	for _, s := range g.spans {
		if lasted[s.declared] += len(s.frames); lasted[s.declared] >= lasted[m.declared] {
			m.declared = s.declared
		}
	}
	m.edited, m.told = len(lasted) > 1, g.engine != ""
	return m
}

// Rules are chosen on an excerpt of a long game, so that trying many of them
// costs no more than on a short one.
const (
	pieceFrames = 512 // enough for any engine's smoothing to settle
	mostPieces  = 32
)

// excerpt returns the game's start, and the pieces around the given frames, in
// which some rule went wrong.
func (g *game) excerpt(wrong []int) game {
	if g.frames <= pieceFrames*mostPieces {
		return *g
	}
	var pieces []int
	for _, frame := range wrong {
		pieces = append(pieces, frame/pieceFrames)
	}
	wanted := func(piece int) bool { return piece < mostPieces/4 || slices.Contains(pieces, piece) }

	short := game{engine: g.engine, lowest: g.lowest}
	first := 0 // the span's first frame
	for _, s := range g.spans {
		for from, to := 0, 0; from < len(s.frames); from = to {
			piece := (first + from) / pieceFrames
			to = min((piece+1)*pieceFrames-first, len(s.frames))
			switch {
			case !wanted(piece):
				continue
			case from == 0:
				short.spans = append(short.spans, span{s.declared, s.before, s.frames[:to]})
			case wanted(piece - 1):
				last := &short.spans[len(short.spans)-1]
				last.frames = last.frames[:len(last.frames)+to-from]
			default:
				short.spans = append(short.spans, span{s.declared, s.frames[from-1].accumulator, s.frames[from:to]})
			}
			short.frames += to - from
		}
		first += len(s.frames)
	}
	return short
}
