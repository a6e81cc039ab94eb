package main

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
)

const bossLog = "../internal/source/workload/testdata/boss-unguarded.csv"

func TestEachComparedRowIsThatPresetsRun(t *testing.T) {
	for _, flags := range []string{
		"--step-cost 20ms --duration 30s",
		"--frames 17,17,1004,17,17 --speed 2 --snap 60",
		"--workload " + bossLog,
		"--jitter 5ms --stall 1s --step-cost 5ms --seed 4 --steps 100 --scene swarm --bodies 10",
	} {
		rows := decoded[[]compare.Row](t, "compare "+flags)
		if len(rows) != len(engine.Presets()) {
			t.Errorf("%s: %d rows, want one for each preset", flags, len(rows))
		}
		for _, row := range rows {
			if want := decoded[rig.Sums](t, "run --preset "+row.Preset+" "+flags); row.Sums != want {
				t.Errorf("%s, %s: %+v, want %+v", flags, row.Preset, row.Sums, want)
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
		if !slices.Equal(labels, []string{"custom (yours)", "godot", "bevy"}) || rows[0].Sums != decoded[rig.Sums](t, "run"+own) {
			t.Errorf("%s: %+v", choice, rows)
		}
	}
}

func TestTheComparisonIsOneTableAndItsLegendIsInTheHelp(t *testing.T) {
	wantIn(t, printed(t, "compare godot --frames 17,17,1004,17,17"),
		"Preset Hz Speed Dropped p99 frame Longest Most steps Recovery Worst verdict",
		"default (yours) 60 29.5% 755 ms 1 s 1 s 8 17 ms guard-holding",
		"godot 60 18.7% 867 ms 1 s 1 s 8 0 ms guard-holding")
	wantIn(t, printed(t, "compare --help"), compare.Legend)
	wantIn(t, printed(t, "compare unguarded --step-cost 50ms --duration 1h"), "never spiral, given up")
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

func TestEveryPresetFitsATerminalInGroups(t *testing.T) {
	long := "--max-steps 3 --max-frame 100ms --max-accum 200ms"
	text := printed(t, "compare --engines --step-cost 20ms --preset godot-default", "--try", long, "--try", "--hz 30")
	wantIn(t, text, "try 1: "+long)
	var names []string
	for line := range strings.Lines(text) {
		if width := len([]rune(line)); width > 110 {
			t.Errorf("%d wide: %s", width, line)
		}
		name, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		names = append(names, name)
	}
	if got, want := strings.Join(names[2:16], ","), "godot-default,try,--hz,,default,frame-clamp,accum-clamp,unguarded,gaffer,per-frame,reset,variable,,mainloop-js"; got != want {
		t.Errorf("the rows are %s, want %s", got, want)
	}
}

func TestOneLoopsSlowFramesAreNotChargedToAnother(t *testing.T) {
	log := filepath.Join(t.TempDir(), "a.csv")
	printed(t, "run --step-cost 20ms --csv", log)
	for _, flags := range []string{"", " --step-cost 20ms"} {
		if row := decoded[[]compare.Row](t, "compare bullet"+flags, "--capture", log)[1]; math.Abs(row.EffectiveSpeed-0.833) > 0.005 {
			t.Errorf("%q: %s runs at %.3f, want 0.833 as with no file", flags, row.Preset, row.EffectiveSpeed)
		}
	}
}

func TestEachTryIsTheRunOfItsFlagsOnTopOfTheOthers(t *testing.T) {
	config := scratchFile(t, "my loop.toml", "hz = 30\nmax-steps = 2\n")
	for _, base := range []string{"--step-cost 12ms --stall 1s --max-frame 100ms --vsync", "--workload " + bossLog} {
		tries := [][2]string{
			{"--max-steps 3", "--max-steps 3"},
			{"--max-frame=50ms\t--overflow drop", "--max-frame 50ms --overflow drop"},
			{"--config '" + config + "'", "--hz 30 --max-steps 2"},
			{"--step-cost 0", "--step-cost 0"},
			{"--fps 144 --duration 3s", "--fps 144 --duration 3s"},
		}
		var args []string
		for _, try := range tries {
			args = append(args, "--try", try[0])
		}
		rows := decoded[[]compare.Row](t, "compare default "+base, args...)
		if strings.Contains(base, bossLog) {
			base += " --preset unguarded" // its own loop, which run does not start from
		}
		for i, row := range rows[len(rows)-len(tries):] {
			if want := decoded[rig.Sums](t, "run "+base+" "+tries[i][1]); row.Preset != tries[i][0] || row.Sums != want {
				t.Errorf("%s, trying %s: %+v, want %+v", base, tries[i][0], row, want)
			}
		}
	}
}

func TestASnapThatMovesTheClockIsInTheSummary(t *testing.T) {
	wantIn(t, printed(t, "run --snap 144 --fps 138 --duration 120s"), "snap slows the game's clock by 4.2%")
}

func TestTheSummaryDoesNotDependOnWhenTheRunStops(t *testing.T) {
	first, _, _ := strings.Cut(printed(t, "run --stall 800ms --stall-every 2s --duration 59.9s"), "\n")
	wantIn(t, first, "guard-holding", "73.", "16 s dropped")
}

func TestABadTryIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                   "it sets nothing",
		"max-steps 3":        "max-steps is not a flag",
		"--max-steps":        "needs an argument",
		"--max-step 3":       "nearest is --max-steps",
		"--hz 0":             "1 to 10000",
		"--csv a.csv":        "no setting of one row",
		"--help":             "want flags in quotes",
		"--config 'a b":      "not closed",
		"--config no.toml":   "no.toml",
		"--workload no.toml": "no.toml",
	} {
		if got := invoke(t.Context(), "compare", "--try", text); got.code != 2 || !strings.Contains(got.stderr, "--try") || !strings.Contains(got.stderr, want) {
			t.Errorf("%q: %+v, want exit 2 and %q", text, got, want)
		}
	}
}

func TestAComparisonIsDrawnWithEveryRowsName(t *testing.T) {
	picture := filepath.Join(t.TempDir(), "a.svg")
	printed(t, "compare unity --step-cost 20ms --plot", picture, "--try", "--max-steps 3")
	svg, err := os.ReadFile(picture)
	if err != nil {
		t.Fatal(err)
	}
	wantIn(t, string(svg), "default (yours)", "unity", "--max-steps 3")

	config := scratchFile(t, "settings.svg", "hz = 30\n")
	if got := invoke(t.Context(), "compare --plot", config, "--try", "--config "+config); got.code != 2 {
		t.Errorf("drawing over a tried settings file: %+v", got)
	}
}
