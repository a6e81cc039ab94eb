package settings

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
)

func withFlags(t *testing.T, pairs ...string) Options {
	t.Helper()
	var entries []Entry
	for i := 0; i < len(pairs); i += 2 {
		entries = append(entries, Entry{Name: pairs[i], Text: pairs[i+1]})
	}
	o, err := Resolve(Headless(), entries)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestMaskedGuardSaysWhy(t *testing.T) {
	for _, c := range []struct {
		guard, want string
		flags       []string
	}{
		{"max-frame", "", nil},
		{"max-accum", "", nil},
		{"max-steps", "", nil},
		{"max-steps", "", []string{"max-steps", "14"}},
		{"max-steps", "no effect, since MAX_ACCUM stops a frame at 15 steps", []string{"max-steps", "64"}},
		{"max-steps", "no effect, since MAX_FRAME stops a frame at 6 steps", []string{"max-accum", "off", "max-frame", "90ms"}},
		{"max-steps", "no effect under a variable timestep", []string{"timestep", "variable"}},
		{"max-frame", "no effect, since MAX_ACCUM cuts a frame to 100ms", []string{"max-accum", "100ms"}},
		{"max-frame", "no effect, since the step cap drops all past 8 steps", []string{"overflow", "drop"}},
		{"max-accum", "no effect, since MAX_FRAME cuts a frame to 250ms", []string{"max-accum", "1s", "max-steps", "off"}},
		{"max-accum", "acts as two steps: 2s", []string{"hz", "1"}},
	} {
		if got := Masked(c.guard, withFlags(t, c.flags...).Settings); got != c.want {
			t.Errorf("%s with %v: %q, want %q", c.guard, c.flags, got, c.want)
		}
	}
}

// A guard masked by a dropping cap is left out: it still decides the fraction kept.
func TestSwitchingOffAMaskedGuardChangesNoStep(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	guard := func() time.Duration { return time.Duration(random.IntN(5)*random.IntN(150)) * time.Millisecond }
	masked := 0
	for range 2000 {
		s := rig.Settings{Clock: loop.Config{
			Step: loop.Hz(float64(10 + random.IntN(200))), MaxFrame: guard(), MaxAccum: guard(),
			MaxSteps: random.IntN(30), Speed: []float64{0.5, 1, 3}[random.IntN(3)],
		}}
		for _, name := range []string{"max-frame", "max-accum", "max-steps"} {
			if !strings.HasPrefix(Masked(name, s), NeverReached) {
				continue
			}
			masked++
			without := Options{Settings: s}
			if setting, _ := Find(name); setting.Set(&without, Off) != nil {
				t.Fatalf("%s cannot be switched off", name)
			}
			a, _ := loop.New(s.Config())
			b, _ := loop.New(without.Config())
			var now time.Duration
			for range 50 {
				now += time.Duration(random.Int64N(int64(time.Second) >> random.IntN(6)))
				if x, y := a.Advance(now).Steps, b.Advance(now).Steps; x != y {
					t.Fatalf("%s in %+v is called masked, yet makes %d steps of %d", name, s.Clock, x, y)
				}
			}
		}
	}
	if masked < 500 {
		t.Errorf("only %d masked guards were tried", masked)
	}
}
