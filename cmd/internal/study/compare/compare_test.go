package compare_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const ms = time.Millisecond

func TestTheUsersSettingsAreARowExactlyOnce(t *testing.T) {
	custom, variable, fast := rig.Defaults(), rig.Defaults(), rig.Defaults()
	custom.Clock.MaxSteps, variable.Variable, fast.Clock.Speed = 3, true, 2
	for _, c := range []struct {
		base    rig.Settings
		presets []string
		want    string
	}{
		{rig.Defaults(), []string{"godot", "bevy"}, "default (yours), godot, bevy"},
		{rig.Defaults(), []string{"Godot", "default", "godot"}, "godot, default (yours)"},
		{fast, []string{"default"}, "default (yours)"},
		{custom, []string{"default"}, "custom (yours), default"},
		{variable, []string{"default"}, "custom (yours), default"},
	} {
		candidates, err := compare.Candidates(c.base, c.presets)
		if err != nil {
			t.Fatal(err)
		}
		var labels []string
		for _, candidate := range candidates {
			labels = append(labels, compare.Row{Preset: candidate.Name, Yours: candidate.Yours}.Label())
			if s := candidate.Settings; candidate.Yours != (s == c.base) || s.Clock.Speed != c.base.Clock.Speed {
				t.Errorf("%s has %+v beside %+v", candidate.Name, s, c.base)
			}
		}
		if got := strings.Join(labels, ", "); got != c.want {
			t.Errorf("%v: rows %s, want %s", c.presets, got, c.want)
		}
	}
}

func TestWatchSeesEachCandidatesFrames(t *testing.T) {
	candidates, err := compare.Candidates(rig.Defaults(), []string{"bullet", "gaffer"})
	if err != nil {
		t.Fatal(err)
	}
	var got [3][2]int
	_, err = compare.Run(t.Context(), candidates, rig.Plan{Frames: []time.Duration{17 * ms, 1004 * ms}}, func(i int, r history.Record) {
		got[i][r.Number-1] = r.Steps
	})
	if want := [3][2]int{{1, 8}, {1, 1}, {1, 25}}; err != nil || got != want {
		t.Errorf("saw %v, error %v; want %v", got, err, want)
	}
}

func TestADropInTheLastFrameIsNotALoopLeftBehind(t *testing.T) {
	s := rig.Settings{Clock: loop.Config{Step: 10 * ms, MaxSteps: 1, Overflow: loop.Drop, Speed: 1}}
	for drops, recovered := range map[int]bool{1: true, 2: false} {
		frames := slices.Concat(slices.Repeat([]time.Duration{10 * ms}, 200), slices.Repeat([]time.Duration{20 * ms}, drops))
		row, err := compare.Measure(t.Context(), compare.Candidate{Settings: s}, rig.Plan{Frames: frames}, nil)
		if err != nil || (row.RecoveryMs != nil) != recovered {
			t.Errorf("ending on %d drops: %q, error %v; recovered should be %t", drops, row.Cells(), err, recovered)
		}
	}
}

func TestRecoveryCountsOnlyTheFramesThatPayForAHitch(t *testing.T) {
	calm := slices.Repeat([]time.Duration{10 * ms}, 200)
	hitch := func(d time.Duration) []time.Duration { return append(slices.Clone(calm), d) }
	once := slices.Concat(hitch(160*ms), calm)

	for _, c := range []struct {
		why    string
		limit  int
		load   rig.Load
		frames []time.Duration
		want   string
	}{
		{"no hitch", 0, rig.Load{StepCost: 9 * ms}, calm, "0 ms"},
		{"a free burst", 0, rig.Load{}, once, "0 ms"},
		{"bursts of 16, 8 and 4 make frames late", 0, rig.Load{StepCost: 5 * ms}, once, "140 ms"},
		{"a cap of 4 owes 12, 9, 6 and 3", 4, rig.Load{}, once, "40 ms"},
		{"the longest of three", 4, rig.Load{}, slices.Concat(hitch(70*ms), once, hitch(70*ms), calm), "40 ms"},
		{"slow but settled", 0, rig.Load{StepCost: 5 * ms, DrawCost: 20 * ms}, calm, "0 ms"},
		{"over budget", 8, rig.Load{StepCost: 11 * ms}, calm, "never"},
		{"a cap of 1 cannot catch up", 1, rig.Load{}, once, "not yet"},
		{"the run ends too soon to tell", 4, rig.Load{}, append(hitch(160*ms), 10*ms), "not yet"},
		{"but it has come back from worse", 4, rig.Load{}, slices.Concat(once, hitch(160*ms), calm[:1]), "40 ms"},
	} {
		s := rig.Settings{Clock: loop.Config{Step: 10 * ms, MaxSteps: c.limit, Speed: 1}, Load: c.load}
		row, err := compare.Measure(t.Context(), compare.Candidate{Settings: s}, rig.Plan{Frames: c.frames}, nil)
		if got := row.Cells()[slices.Index(compare.Header(), "Recovery")]; err != nil || got != c.want {
			t.Errorf("%s: %s, error %v; want %s", c.why, got, err, c.want)
		}
	}
}
