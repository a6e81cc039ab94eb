package loop_test

import (
	"encoding/csv"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

func preset(t *testing.T, name string) loop.Preset {
	t.Helper()
	presets := loop.Presets()
	i := slices.IndexFunc(presets, func(p loop.Preset) bool { return p.Name == name })
	if i < 0 {
		t.Fatalf("no preset is called %s", name)
	}
	return presets[i]
}

func TestEachPresetHasItsEnginesRuleAndStepsThroughAHitch(t *testing.T) {
	const sixty, quarter = 16_666_666, 250 * ms
	cases := map[string]struct {
		step, maxFrame, maxAccum time.Duration
		maxSteps                 int
		overflow                 loop.Overflow
		steps                    []int
	}{
		"default":     {sixty, quarter, quarter, 8, loop.Carry, []int{1, 1, 8, 8, 1}},
		"unguarded":   {sixty, 0, 0, 0, loop.Carry, []int{1, 1, 60, 1, 1}},
		"frame-clamp": {sixty, quarter, 0, 8, loop.Carry, []int{1, 1, 8, 8, 1}},
		"accum-clamp": {sixty, 0, quarter, 0, loop.Carry, []int{1, 1, 15, 1, 1}},
		"mainloop-js": {sixty, 0, 0, 240, loop.Carry, []int{1, 1, 60, 1, 1}},
		"bullet":      {sixty, 0, 0, 1, loop.Drop, []int{1, 1, 1, 1, 1}},
		"gaffer":      {10 * ms, quarter, 0, 0, loop.Carry, []int{1, 2, 25, 2, 1}},
		"bevy":        {15_625_000, quarter, 0, 0, loop.Carry, []int{1, 1, 16, 1, 1}},
		"godot":       {sixty, 0, 0, 8, loop.Drop, []int{1, 1, 8, 1, 1}},
		"unity":       {20 * ms, 333_333_333, 0, 0, loop.Carry, []int{0, 1, 17, 1, 1}},
		"monogame":    {16_666_700, 0, 500 * ms, 0, loop.Carry, []int{1, 1, 29, 2, 1}},
	}
	if n := len(loop.Presets()); n != len(cases) {
		t.Errorf("%d presets, but %d are checked", n, len(cases))
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			p := preset(t, name)
			want := loop.Config{Step: c.step, MaxFrame: c.maxFrame, MaxAccum: c.maxAccum, MaxSteps: c.maxSteps, Overflow: c.overflow, Speed: 1}
			if p.Config != want {
				t.Errorf("config %+v, want %+v", p.Config, want)
			}
			if original := name == "default" || name == "unguarded"; p.About == "" || (p.Evidence == "") != original {
				t.Errorf("about %q, evidence %q", p.About, p.Evidence)
			}
			wantSteps(t, newPlayer(t, p.Config).play(millis(17, 17, 1004, 17, 17)), c.steps...)
		})
	}
}

// steps.csv has 240 frame times, and the steps that four real loops took on them.
func TestPresetsMatchRunsOfTheRealLoopsRowForRow(t *testing.T) {
	file, err := os.Open("testdata/steps.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil || len(rows) != 241 || len(rows[0]) != 5 {
		t.Fatalf("%d rows, error %v; want a header of 5 and 240 frames", len(rows), err)
	}

	for column, name := range rows[0][1:] {
		p := newPlayer(t, preset(t, name).Config)
		for i, row := range rows[1:] {
			frame, err := time.ParseDuration(row[0] + "ms")
			if err != nil {
				t.Fatal(err)
			}
			if got := strconv.Itoa(p.frame(frame).Steps); got != row[column+1] {
				t.Fatalf("%s, frame %d of %v: %s steps, want %s", name, i+1, frame, got, row[column+1])
			}
		}
	}
}
