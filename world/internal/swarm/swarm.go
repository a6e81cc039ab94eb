// Package swarm is the scene of many colliding discs.
//
// Lengths are in diameters. The bodies lie in parallel arrays, which each step
// sorts by grid cell, so that neighbours in the box are neighbours in memory.
// The grid's rows are grouped into bands, and a step is two passes over them:
//
//  1. Sort a band's bodies, then bounce and move them while they are in cache.
//     The sorted copy of the old positions is the previous state.
//  2. Bounce and move the bodies along the seams between bands.
//
// Within a pass no band writes what another reads, and the bands depend only on
// the body count, so any number of workers gives the same bits. For the same
// reason each product that feeds a sum is wrapped in a conversion, which stops
// the compiler from fusing the two on machines that can.
package swarm

import (
	"math"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/stepscope/stepscope/world/internal/stage"
)

const (
	radius   = 0.5
	speed    = 5    // diameters a second, at the start
	coverage = 0.25 // the share of the box under discs

	// minHeight keeps a handful of discs from filling the screen.
	minHeight = 18
	// bodiesPerWorker is the least work that repays waking a thread.
	bodiesPerWorker = 8000
)

type point = stage.Point

// revisions numbers the states of all swarms, so that a renderer never takes a
// new swarm for the one that it has uploaded.
var revisions atomic.Uint64

// state is the bodies at the end of a step.
type state struct {
	current  []point
	velocity []point
	tint     []uint8
	cell     []uint32 // of each current position
}

func newState(bodies int) state {
	return state{make([]point, bodies), make([]point, bodies), make([]uint8, bodies), make([]uint32, bodies)}
}

type swarm struct {
	width, height float32

	state
	previous []point // where the same bodies began the step
	unsorted state   // what the sort reads

	grid  grid
	bands []band
	pool  *pool

	dt       float32 // seconds, of the latest step
	marked   int     // the index of the highlighted body
	revision uint64
}

// New returns a swarm in which no two discs overlap.
func New(options stage.Options) stage.Scene {
	workers := min(runtime.GOMAXPROCS(0), options.Bodies/bodiesPerWorker)
	if options.Workers > 0 {
		workers = min(workers, options.Workers)
	}
	return build(options.Bodies, options.Seed, workers)
}

func build(bodies int, seed uint64, workers int) *swarm {
	area := float64(bodies) * (math.Pi * radius * radius / coverage)
	height := float32(max(math.Sqrt(area*9/16), minHeight))
	s := &swarm{
		width:    height * 16 / 9,
		height:   height,
		state:    newState(bodies),
		previous: make([]point, bodies),
		unsorted: newState(bodies),
		revision: revisions.Add(1),
	}
	s.grid = newGrid(s.width, s.height, bodies)
	s.useHugePages(true)
	s.bands = s.grid.bands()
	s.pool = newPool(workers, len(s.bands), s.stepBand, s.stepSeam)

	s.scatter(seed)
	s.begin()
	return s
}

// begin makes the unsorted bodies both the previous state and the current one,
// and marks one near the middle.
func (s *swarm) begin() {
	all := span{0, len(s.current)}
	s.sort(span{0, s.grid.rows}, all)
	s.move(all)
	middle := s.grid.cellAt(point{X: s.width / 2, Y: s.height / 2})
	s.marked = min(int(s.grid.start[middle]), all.to-1)
}

func (s *swarm) Step(dt time.Duration, _ stage.Input) {
	if len(s.current) == 0 {
		return
	}
	s.findSources()
	s.dt = float32(dt.Seconds())
	markedAt, markedCell := s.current[s.marked], s.cell[s.marked]

	s.state, s.unsorted = s.unsorted, s.state
	s.pool.run()

	first := int(s.grid.start[markedCell])
	s.marked = first + slices.Index(s.previous[first:], markedAt)
	s.revision = revisions.Add(1)
}

// stepBand bounces every row of a band but the last, whose partners lie in the
// next band, and moves the rows that have no bounce still to come.
func (s *swarm) stepBand(i int) {
	b := &s.bands[i]
	b.bounces = 0
	b.ahead = s.lookAheadTo(&s.bands[(i+s.pool.workers())%len(s.bands)])
	sorted := s.sort(b.rows, b.source)
	bounce := func(i, j int) { s.bounce(b, i, j) }

	first, last := b.rows.from, b.rows.to-1
	s.eachPair(sorted, first, &b.ahead, bounce)
	for row := first + 1; row < last; row++ {
		s.eachPair(sorted, row, &b.ahead, bounce)
		s.move(s.grid.bodies(row, row+1))
	}
}

// stepSeam finishes a band's last row and the next band's first.
func (s *swarm) stepSeam(i int) {
	b := &s.bands[i]
	last := b.rows.to - 1
	s.eachPair(s.previous, last, &b.ahead, func(i, j int) { s.bounce(b, i, j) })
	s.move(s.grid.bodies(last, last+2))
}

func (s *swarm) Hash(h *stage.Hasher) {
	// Two chains, because the processor can run them side by side.
	var positions, velocities stage.Hasher
	for i, p := range s.current {
		positions.Uint(pack(p))
		velocities.Uint(pack(s.velocity[i]))
	}
	h.Int(len(s.current))
	h.Uint(positions.Sum())
	h.Uint(velocities.Sum())
}

func pack(p point) uint64 {
	return uint64(math.Float32bits(p.X)) | uint64(math.Float32bits(p.Y))<<32
}

func (s *swarm) Readings() []stage.Reading {
	bounces := 0
	for i := range s.bands {
		bounces += s.bands[i].bounces
	}
	return []stage.Reading{{Name: "collisions", Value: float64(bounces)}}
}

func (s *swarm) Close() {
	s.pool.close()
	s.useHugePages(false)
}

func sub(a, b point) point { return point{X: a.X - b.X, Y: a.Y - b.Y} }

func dot(a, b point) float32 { return float32(a.X*b.X) + float32(a.Y*b.Y) }

// along returns from + direction × t.
func along(from, direction point, t float32) point {
	return point{X: from.X + float32(direction.X*t), Y: from.Y + float32(direction.Y*t)}
}

func touching(a, b point) bool {
	gap := sub(a, b)
	return dot(gap, gap) < 1
}
