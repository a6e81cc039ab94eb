package main

import (
	"slices"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/compare"
	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/loop"
)

func TestEachComparedRowIsThatPresetsRun(t *testing.T) {
	for _, flags := range []string{
		"--step-cost 20ms --duration 30s",
		"--frames 17,17,1004,17,17 --speed 2 --snap 60",
		"--jitter 5ms --stall 1s --step-cost 5ms --seed 4 --steps 100 --scene swarm --bodies 10",
	} {
		rows := decoded[[]compare.Row](t, "compare "+flags)
		if len(rows) != len(loop.Presets()) {
			t.Errorf("%s: %d rows, want one for each preset", flags, len(rows))
		}
		for _, row := range rows {
			if want := decoded[rig.Result](t, "run --preset "+row.Preset+" "+flags); row.Result != want {
				t.Errorf("%s, %s: %+v, want %+v", flags, row.Preset, row.Result, want)
			}
		}
	}
}

func TestChosenPresetsStandBesideTheUsersSettings(t *testing.T) {
	const own = " --hz 120 --max-steps 4 --stall 1s"
	for _, choice := range []string{"godot bevy", "godot,bevy", "--presets godot,bevy", "--presets godot bevy"} {
		rows := decoded[[]compare.Row](t, "compare "+choice+own)
		var labels []string
		for _, row := range rows {
			labels = append(labels, row.Label())
		}
		if !slices.Equal(labels, []string{"custom (yours)", "godot", "bevy"}) || rows[0].Result != decoded[rig.Result](t, "run"+own) {
			t.Errorf("%s: %+v", choice, rows)
		}
	}
}

func TestTheComparisonIsOneTableWithALegend(t *testing.T) {
	wantIn(t, printed(t, "compare godot --frames 17,17,1004,17,17"),
		"Preset Steps Dropped Speed Burst Longest frame Recovery Verdict",
		"default (yours) 19 755 ms 29.5% 8 1 s 17 ms keeping-up",
		"godot 12 867 ms 18.7% 8 1 s 0 ms keeping-up",
		compare.Legend)
	wantIn(t, printed(t, "compare unguarded --step-cost 50ms --duration 1h"), "never spiral, given up at frame")
}

func TestStudiesRefuseWhatMakesNoSenseForThem(t *testing.T) {
	for _, command := range []string{"compare", "advise"} {
		for _, flag := range []string{"--csv", "--trace", "--record"} {
			wantRefusal(t, command+" "+flag+" out", flag, "stepsim run")
		}
		wantRefusal(t, command+" --fps 0", "--fps 0")
		wantRefusal(t, command+" --capture no-such.csv", "no-such.csv")
	}
	wantRefusal(t, "compare godott", "godott", "nearest is godot")
	wantRefusal(t, "advise --timestep variable", "--timestep variable", "want fixed")
	wantRefusal(t, "advise game.csv", "game.csv", "--capture")
}
