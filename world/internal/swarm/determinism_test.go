package swarm

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/world/internal/stage"
)

// Recordings store hashes, so a change to these breaks every saved one.
func TestHashIsPinned(t *testing.T) {
	for _, c := range []struct {
		bodies, steps int
		dt            time.Duration
		want          uint64
	}{
		{10, 600, tick, 0x43324b5aeb2c705b},
		{2000, 0, tick, 0xbb443d073b87c549},
		{2000, 600, tick, 0x75c55eac031a7030},
		{2000, 20, time.Second, 0xa313b02a5fd030b7},
		{2000, 5, 1000 * time.Hour, 0xbc8d1b9d2d9cefcd},
		{20_000, 30, tick, 0xd6297d1d8b2ba7a8},
	} {
		for _, workers := range []int{1, 2, 3, 8} {
			s := running(t, c.bodies, workers, 0)
			for range c.steps {
				s.Step(c.dt, stage.Input{})
			}
			if got := hash(s); got != c.want {
				t.Errorf("%d bodies, %d steps of %v, %d workers: hash %#016x, want %#016x", c.bodies, c.steps, c.dt, workers, got, c.want)
			}
		}
	}
}

func TestWorkersAgreeAtEveryStepOfAnySize(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	alone, crowd := running(t, 15_000, 1, 0), running(t, 15_000, 8, 0)
	for step := range 60 {
		dt := []time.Duration{tick, time.Second / 3, anyStep(random)}[step%3]
		alone.Step(dt, stage.Input{})
		crowd.Step(dt, stage.Input{})
		if hash(alone) != hash(crowd) || alone.marked != crowd.marked || !slices.Equal(alone.Readings(), crowd.Readings()) {
			t.Fatalf("one worker and eight differ at step %d, of %v", step, dt)
		}
	}
}

func TestFramePatternAndDrawingLeaveTheHashAlone(t *testing.T) {
	const steps = 100
	want := hash(running(t, 500, 1, steps))
	random := rand.New(rand.NewPCG(7, 8))
	for _, longest := range []time.Duration{3 * time.Millisecond, 40 * time.Millisecond, time.Second} {
		s := running(t, 500, 2, 0)
		var owed time.Duration
		for done := 0; done < steps; {
			for owed += time.Duration(random.Int64N(int64(longest))); owed >= tick && done < steps; owed -= tick {
				s.Step(tick, stage.Input{})
				done++
			}
			s.Draw(&stage.Picture{}, stage.View{Alpha: random.Float64(), Ghosts: true})
		}
		if got := hash(s); got != want {
			t.Errorf("frames of up to %v: hash %#x, want %#x", longest, got, want)
		}
	}
}

func TestHashCoversTheSeedAndEveryCoordinate(t *testing.T) {
	s := running(t, 20, 1, 0)
	before := hash(s)
	if hash(New(stage.Options{Bodies: 20, Seed: 2})) == before {
		t.Error("two seeds give one hash")
	}
	for i := range s.current {
		for _, value := range []*float32{&s.current[i].X, &s.current[i].Y, &s.velocity[i].X, &s.velocity[i].Y} {
			*value = -*value
			if hash(s) == before {
				t.Errorf("the hash misses a change to body %d", i)
			}
			*value = -*value
		}
	}
}

// One machine cannot run every processor's code, but it can read it.
func TestNoProcessorFusesAMultiplyAndAnAdd(t *testing.T) {
	if testing.Short() {
		t.Skip("cross-compiles the package")
	}
	fused := regexp.MustCompile(`\sV?FN?M(ADD|SUB)`)
	drawing := regexp.MustCompile(`\.(pen|\(\*pen\))\.|\.Draw$`)
	for _, target := range [][]string{{"GOARCH=arm64"}, {"GOARCH=amd64", "GOAMD64=v3"}} {
		build := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-S", ".")
		build.Env = slices.Concat(os.Environ(), target, []string{"CGO_ENABLED=0"})
		listing, err := build.CombinedOutput()
		if err != nil || len(listing) == 0 {
			t.Fatalf("%v: no listing: %v\n%s", target, err, listing)
		}
		var function string
		for line := range strings.Lines(string(listing)) {
			if name, _, starts := strings.Cut(line, " STEXT"); starts {
				function = name
			} else if fused.MatchString(line) && !drawing.MatchString(function) {
				t.Errorf("%v: %s: %s", target, function, line)
			}
		}
	}
}
