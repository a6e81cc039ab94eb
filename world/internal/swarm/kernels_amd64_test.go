package swarm

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/world/internal/stage"
)

// withoutVectors runs f on the portable kernels, which the race detector can see into.
func withoutVectors(f func()) {
	defer func(had bool) { vectors = had }(vectors)
	vectors = false
	f()
}

func TestVectorsGiveTheSameBitsAsGo(t *testing.T) {
	if !vectors {
		t.Skip("this processor has no AVX2")
	}
	random := rand.New(rand.NewPCG(9, 10))
	for _, bodies := range []int{1, 3, 4, 5, 64, 333, 12_000} {
		fast, portable := running(t, bodies, 1, 0), running(t, bodies, 3, 0)
		for step := range 60 {
			dt := []time.Duration{tick, tick, time.Second / 4, anyStep(random)}[step%4]
			fast.Step(dt, stage.Input{})
			withoutVectors(func() { portable.Step(dt, stage.Input{}) })
			if hash(fast) != hash(portable) || !slices.Equal(fast.cell, portable.cell) {
				t.Fatalf("%d bodies: the kernels differ at step %d, of %v", bodies, step, dt)
			}
		}
	}
}

func BenchmarkStepWithoutVectors(b *testing.B) { withoutVectors(func() { BenchmarkStep(b) }) }
