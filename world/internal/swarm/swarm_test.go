package swarm

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/world/internal/stage"
)

const tick = time.Second / 60

// running returns a swarm that has taken some steps at 60 Hz.
func running(tb testing.TB, bodies, workers, steps int) *swarm {
	s := build(bodies, 1, workers)
	tb.Cleanup(s.Close)
	for range steps {
		s.Step(tick, stage.Input{})
	}
	return s
}

func hash(s stage.Scene) uint64 {
	var h stage.Hasher
	s.Hash(&h)
	return h.Sum()
}

func energy(s *swarm) (sum float64) {
	for _, v := range s.velocity {
		sum += float64(dot(v, v))
	}
	return sum
}

// pairsWithin finds the close pairs by trying them all.
func pairsWithin(positions []point, distance float32) (pairs [][2]int) {
	for i, p := range positions {
		for j := i + 1; j < len(positions); j++ {
			if gap := sub(p, positions[j]); dot(gap, gap) < distance*distance {
				pairs = append(pairs, [2]int{i, j})
			}
		}
	}
	return pairs
}

func checkInsideBox(t *testing.T, s *swarm) {
	t.Helper()
	for i, p := range s.current {
		if inside := p.X >= radius && p.X <= s.width-radius && p.Y >= radius && p.Y <= s.height-radius; !inside {
			t.Fatalf("body %d of %d is at %v, outside %v by %v", i, len(s.current), p, s.width, s.height)
		}
	}
}

// anyStep returns from a nanosecond to 292 years, evenly by order of magnitude.
func anyStep(random *rand.Rand) time.Duration { return math.MaxInt64 >> random.IntN(63) }

func TestStartIsTheStatedWorkload(t *testing.T) {
	for _, bodies := range []int{0, 1, 2, 3, 7, 50, 183, 184, 185, 1000, 2000, 4999} {
		s := running(t, bodies, 1, 0)
		checkInsideBox(t, s)
		if pairs := pairsWithin(s.current, 1); len(pairs) > 0 {
			t.Errorf("%d bodies: %d pairs overlap", bodies, len(pairs))
		}
		if !slices.Equal(s.previous, s.current) {
			t.Errorf("%d bodies: the previous state is not the current one", bodies)
		}
		for _, v := range s.velocity {
			if got := math.Sqrt(float64(dot(v, v))); math.Abs(got-5) > 1e-5 {
				t.Fatalf("%d bodies: one moves at %v diameters a second, want 5", bodies, got)
			}
		}
		covered := float64(bodies) * math.Pi / 4 / float64(s.width*s.height)
		if covered > 0.2501 || bodies >= 184 && covered < 0.2499 {
			t.Errorf("%d bodies cover %v of the box, want 0.25", bodies, covered)
		}
	}
}

func TestGridFindsTheSamePairsAsBruteForce(t *testing.T) {
	// Long steps let bodies pile up, which overflows the scan's windows.
	for _, dt := range []time.Duration{tick, time.Second, time.Hour} {
		for _, bodies := range []int{5, 40, 200, 2000} {
			s := running(t, bodies, 1, 0)
			for step := range 20 {
				s.Step(dt, stage.Input{})
				var got [][2]int
				for row := range s.grid.rows {
					s.eachPair(s.previous, row, &lookahead{}, func(i, j int) { got = append(got, [2]int{i, j}) })
				}
				if want := pairsWithin(s.previous, 1); !slices.Equal(got, want) {
					t.Fatalf("%d bodies, step %d of %v: found %v, want %v", bodies, step, dt, got, want)
				}
			}
		}
	}
}

func TestEnergyHoldsAndBodiesStayApartInTheBox(t *testing.T) {
	const bodies = 3000
	s := running(t, bodies, 2, 0)
	before := energy(s)
	for step := 1; step <= 600; step++ {
		s.Step(tick, stage.Input{})
		checkInsideBox(t, s)
		if step%150 != 0 {
			continue
		}
		if sunk := 2 * len(pairsWithin(s.current, 0.75)); sunk >= bodies/100 {
			t.Errorf("step %d: %d bodies overlap by over a quarter of a diameter", step, sunk)
		}
	}
	if ratio := energy(s) / before; math.Abs(ratio-1) > 1e-5 {
		t.Errorf("the energy is %v of what it was", ratio)
	}
}

func TestAnyStepKeepsEveryBodyInTheBox(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, bodies := range []int{0, 1, 9, 300, 5000} {
		s := running(t, bodies, 3, 0)
		before, tints := energy(s), slices.Sorted(slices.Values(s.tint))
		for range 200 {
			s.Step(anyStep(random), stage.Input{})
			checkInsideBox(t, s)
		}
		if after := energy(s); math.IsNaN(after) || math.Abs(after-before) > before/1e4 {
			t.Errorf("%d bodies: the energy went from %v to %v", bodies, before, after)
		}
		if !slices.Equal(tints, slices.Sorted(slices.Values(s.tint))) {
			t.Errorf("%d bodies: some were lost or doubled", bodies)
		}
	}
}

func TestEachBodyKeepsItsPastItsTintAndItsMark(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	s := running(t, 2000, 2, 0)
	for step := range 100 {
		tintAt := map[point]uint8{}
		for i, p := range s.current {
			tintAt[p] = s.tint[i]
		}
		marked := s.current[s.marked]
		s.Step(time.Duration(random.Int64N(int64(time.Second)))>>random.IntN(8), stage.Input{})
		for i, p := range s.previous {
			if tint, ok := tintAt[p]; !ok || tint != s.tint[i] {
				t.Fatalf("step %d: no body with tint %d was at %v", step, s.tint[i], p)
			}
			delete(tintAt, p)
		}
		if s.previous[s.marked] != marked {
			t.Fatalf("step %d: the mark moved to another body", step)
		}
	}
}

// arranged returns a swarm of the given bodies, in the smallest box.
func arranged(t *testing.T, positions, velocities []point) *swarm {
	s := running(t, len(positions), 1, 0)
	for i, p := range positions {
		s.unsorted.current[i], s.unsorted.velocity[i], s.unsorted.cell[i] = p, velocities[i], s.grid.cellAt(p)
	}
	s.begin()
	return s
}

func TestOnlyClosingPairsBounceAndAreCounted(t *testing.T) {
	// Rows 15 and 16 of the grid meet at y = 15, so the second place is on a seam.
	for _, y := range []float32{3.25, 14.25} {
		for _, c := range []struct {
			name          string
			gap           float32
			before, after []point
			collisions    float64
		}{
			{"head on", 0.75, []point{{X: 1, Y: 4}, {Y: -2}}, []point{{X: 1, Y: -2}, {Y: 4}}, 1},
			{"parting", 0.75, []point{{Y: -4}, {Y: 2}}, []point{{Y: -4}, {Y: 2}}, 0},
			{"apart", 1, []point{{Y: 4}, {Y: -2}}, []point{{Y: 4}, {Y: -2}}, 0},
			{"coincident", 0, []point{{Y: 4}, {Y: -2}}, []point{{Y: 4}, {Y: -2}}, 0},
		} {
			s := arranged(t, []point{{X: 9, Y: y}, {X: 9, Y: y + c.gap}}, c.before)
			s.Step(tick, stage.Input{})
			if got := s.Readings()[0].Value; !slices.Equal(s.velocity, c.after) || got != c.collisions {
				t.Errorf("%s at y = %v: velocities %v after %v collisions, want %v after %v", c.name, y, s.velocity, got, c.after, c.collisions)
			}
		}
	}
}

func TestLongStepFoldsThePathAtTheWalls(t *testing.T) {
	// A centre has 31 diameters of room across the smallest box.
	for seconds, want := range map[time.Duration][2]float32{10: {20.5, 1}, 25: {27.5, -1}, 62: {10.5, 1}, 62_025: {27.5, -1}} {
		s := arranged(t, []point{{X: 10.5, Y: 9}}, []point{{X: 1}})
		s.Step(seconds*time.Second, stage.Input{})
		if got := [2]float32{s.current[0].X, s.velocity[0].X}; got != want {
			t.Errorf("after %d s the position and velocity are %v, want %v", seconds, got, want)
		}
	}
}
