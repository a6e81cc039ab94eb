package main

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

// outcome is what a command left behind.
type outcome struct {
	stdout, stderr string
	code           int
}

// invoke runs the words of a line, and then any arguments that may hold spaces.
func invoke(ctx context.Context, line string, more ...string) outcome {
	var stdout, stderr strings.Builder
	root := rootCommand()
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	code := cli.Run(ctx, root, append(strings.Fields(line), more...))
	return outcome{stdout.String(), stderr.String(), code}
}

func printed(t *testing.T, line string, more ...string) string {
	t.Helper()
	got := invoke(t.Context(), line, more...)
	if got.code != 0 {
		t.Fatalf("%s %q: exit %d: %s", line, more, got.code, got.stderr)
	}
	return got.stdout
}

func decoded[T any](t *testing.T, line string, more ...string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(printed(t, line, append(slices.Clone(more), "--json")...)), &value); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return value
}

// wantRefusal wants exit 2, and one line on stderr alone that has each fragment.
func wantRefusal(t *testing.T, line string, fragments ...string) {
	t.Helper()
	got := invoke(t.Context(), line)
	if got.code != 2 || got.stdout != "" || strings.Count(got.stderr, "\n") != 1 {
		t.Errorf("%s: %+v, want exit 2 and one line on stderr", line, got)
	}
	wantIn(t, got.stderr, fragments...)
}

// wantIn looks for fragments in text, however that is wrapped or padded.
func wantIn(t *testing.T, text string, fragments ...string) {
	t.Helper()
	for _, fragment := range fragments {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), fragment) {
			t.Errorf("%q is missing from:\n%s", fragment, text)
		}
	}
}

func scratchFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func columnsOf(t *testing.T, text string) map[string][]float64 {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	columns := map[string][]float64{}
	for _, row := range rows[1:] {
		for i, cell := range row {
			if cell == "" { // a column of text, such as mark
				continue
			}
			n, err := strconv.ParseFloat(cell, 64)
			if err != nil {
				t.Fatal(err)
			}
			columns[rows[0][i]] = append(columns[rows[0][i]], n)
		}
	}
	return columns
}

func TestSlowStepsEndAsEachGuardPredicts(t *testing.T) {
	for _, c := range []struct {
		preset                 string
		verdict                history.Verdict
		steps, frameMs, leftMs [2]float64 // from and to, in the last frame
	}{
		{"default", history.GuardHolding, [2]float64{8, 8}, [2]float64{160, 160}, [2]float64{116.5, 117.5}},
		{"frame-clamp", history.BacklogGrowing, [2]float64{8, 8}, [2]float64{160, 160}, [2]float64{4850, 4950}},
		{"accum-clamp", history.GuardHolding, [2]float64{15, 15}, [2]float64{300, 300}, [2]float64{0, 16.7}},
		{"unguarded", history.Spiral, [2]float64{301, 400}, [2]float64{5001, 7000}, [2]float64{0, 16.7}},
	} {
		line := "run --fps 60 --step-cost 20ms --duration 30s --preset " + c.preset
		columns := columnsOf(t, printed(t, line+" --csv -"))
		for name, span := range map[string][2]float64{"steps": c.steps, "real_ms": c.frameMs, "accumulator_ms": c.leftMs} {
			if last := columns[name][len(columns[name])-1]; last < span[0] || last > span[1] {
				t.Errorf("%s ends with %s of %v, want %v", c.preset, name, last, span)
			}
		}

		const speed = 0.83 // even for the spiral, which drops nothing
		if got := decoded[rig.Sums](t, line); got.Verdict != c.verdict || math.Abs(got.EffectiveSpeed-speed) > 0.01 {
			t.Errorf("%s: %s at speed %v, want %s at %v", c.preset, got.Verdict, got.EffectiveSpeed, c.verdict, speed)
		}
	}
}

func TestRunGivesTheStepsOfTheRealLoops(t *testing.T) {
	text, err := os.ReadFile("../../loop/testdata/steps.csv")
	if err != nil {
		t.Fatal(err)
	}
	want := columnsOf(t, string(text))
	var frames []string
	for _, frame := range want["frame_ms"] {
		frames = append(frames, strconv.FormatFloat(frame, 'f', -1, 64))
	}
	for _, preset := range []string{"frame-clamp", "accum-clamp", "mainloop-js", "bullet"} {
		got := columnsOf(t, printed(t, "run --csv - --preset "+preset, "--frames", strings.Join(frames, ",")))
		if !slices.Equal(got["steps"], want[preset]) || !slices.Equal(got["real_ms"], want["frame_ms"]) {
			t.Errorf("%s: steps %v, want %v", preset, got["steps"], want[preset])
		}
	}
}

func TestEachFlagShapesTheRows(t *testing.T) {
	for _, c := range []struct {
		flags, column string
		want          []float64
	}{
		{"--frames 17,0,1004", "frame", []float64{1, 2, 3}},
		{"--frames 17,0,604800000", "real_ms", []float64{17, 0, 604800000}},
		{"--duration 30ms", "real_ms", []float64{16.666666, 16.666666}},
		{"--fps 59.94 --duration 1ns", "real_ms", []float64{16.68335}},
		{"--frames 20,20,20,40 --step-cost 12ms --draw-cost 1ms", "real_ms", []float64{20, 25, 25, 40}},
		{"--fps 100 --draw-cost 11ms --vsync --duration 50ms", "real_ms", []float64{10, 20, 20}},
		{"--fps 100 --draw-cost 10ms --vsync --duration 30ms", "real_ms", []float64{10, 10, 10}},
		{"--fps 100 --jitter 5ms --vsync --duration 40ms", "real_ms", []float64{20, 20}},
		{"--fps 2 --stall 700ms --draw-cost 1ms --duration 2.5s", "real_ms", []float64{500, 500, 701, 500, 500}},
		{"--fps 2 --stall 700ms --stall-every 1s --duration 2.5s", "real_ms", []float64{500, 500, 700, 500, 700}},
		{"--frames 35,35,35 --steps 5", "steps", []float64{3, 2}},
		{"--frames 35,35,35 --steps 5", "accumulator_ms", []float64{5, 20}},
		{"--frames 25,1000,0", "alpha", []float64{0.5, 1, 1}},
		{"--frames 10,5000,10 --max-steps 0", "dropped_ms", []float64{0, 4750, 0}},
		{"--frames 5000 --max-steps off --max-frame 1s", "steps", []float64{100}},
		{"--frames 5000 --max-steps off --max-frame 1s --max-accum 300ms", "steps", []float64{30}},
		{"--frames 5000 --max-steps off --max-frame 0", "steps", []float64{500}},
		{"--frames 105,0 --overflow drop", "steps", []float64{8, 0}},
		{"--frames 10,10 --speed 2.5", "steps", []float64{2, 3}},
		{"--frames 9.6,10.4 --snap 100", "steps", []float64{1, 1}},
		{"--frames 4,35 --timestep variable", "steps", []float64{1, 1}},
	} {
		if got := columnsOf(t, printed(t, "run --step=10ms --csv - "+c.flags))[c.column]; !slices.Equal(got, c.want) {
			t.Errorf("%s: %s = %v, want %v", c.flags, c.column, got, c.want)
		}
	}
}

func TestTheResultHasItsKeysAndAHashOnlyWithAWorld(t *testing.T) {
	const line = "run --step 10ms --frames 25,1000,20"
	got := decoded[map[string]json.RawMessage](t, line)
	for key, want := range map[string]string{
		"frames": "3", "steps": "18", "real_ms": "1045", "simulated_ms": "180", "dropped_ms": "755", "accumulator_ms": "110",
		"effective_speed": "0.1722488038277512", "most_steps": "8", "longest_frame_ms": "1000", "verdict": `"catching-up"`, "hash": "",
	} {
		if string(got[key]) != want {
			t.Errorf("%s = %s, want %s", key, got[key], want)
		}
	}
	if hash := decoded[rig.Sums](t, line+" --scene swarm --bodies 10").Hash; len(hash) != 16 {
		t.Errorf("with a scene the hash is %q", hash)
	}
	wantIn(t, printed(t, line), "Catching up: 11 steps owed", "18, at most 8 in a frame", "Dropped 755 ms")
}

func TestARunLastsTenSecondsOnlyIfNothingElseEndsIt(t *testing.T) {
	for flags, want := range map[string]float64{"": 10_000, "--steps 1200": 20_000, "--frames 9000,9000,9000": 27_000} {
		if got := decoded[rig.Sums](t, "run --fps 50 "+flags).RealMs; got != want {
			t.Errorf("%q ran for %v ms, want %v", flags, got, want)
		}
	}
}

func TestAHopelessSpiralEndsEarlyAndSaysSo(t *testing.T) {
	got := invoke(t.Context(), "run --preset unguarded --step-cost 50ms --duration 1000h --json")
	if got.code != 0 {
		t.Errorf("exit %d, want 0", got.code)
	}
	wantIn(t, got.stdout, `"verdict": "spiral"`)
	wantIn(t, got.stderr, "ended early")
}

func TestBodiesWithNoSceneGetAWarning(t *testing.T) {
	wantIn(t, invoke(t.Context(), "run --bodies 10").stderr, "--bodies", "--scene swarm")
}

func TestARunEndsBeforeItsTotalsOverflow(t *testing.T) {
	const century = 100 * 365 * 24 * 3600e3
	got := decoded[rig.Sums](t, "run --speed 100 --fps 0.01 --max-frame off --max-accum 250ms --steps 1e12")
	if share := got.DroppedMs / century; share < 0.99 || share > 1.01 {
		t.Errorf("%v ms were dropped, want about a century", got.DroppedMs)
	}
}

func TestTheSameArgumentsGiveTheSameBytes(t *testing.T) {
	const line = "run --jitter 9ms --stall-every 1s --step-cost 3ms --duration 3s --scene swarm --bodies 20"
	for _, output := range []string{"", " --json", " --csv -"} {
		first := printed(t, line+output)
		if again, other := printed(t, line+output), printed(t, line+output+" --seed 2"); again != first || other == first {
			t.Errorf("%q: the output does not follow from the arguments and the seed", output)
		}
	}
}

func TestFlagsBeatTheFileWhichBeatsThePresetInAnyOrder(t *testing.T) {
	preset := []string{"--preset", "unity"}
	file := []string{"--config", scratchFile(t, "loop.toml", "max-steps = 3\nmax-frame = \"1s\"\n")}
	flag := []string{"--max-steps=5"}
	for _, args := range [][]string{
		slices.Concat(preset, file, flag), slices.Concat(flag, file, preset), slices.Concat(file, flag, preset), slices.Concat(flag, preset, file),
	} {
		got := columnsOf(t, printed(t, "run --frames 17 --csv -", args...))
		for column, want := range map[string]float64{"step_ms": 20, "max_accum_ms": 0, "max_frame_ms": 1000, "max_steps": 5} {
			if got[column][0] != want {
				t.Errorf("%q: %s = %v, want %v", args, column, got[column][0], want)
			}
		}
	}
}

func TestBadUsageNamesTheFlagAndWhatIsAllowed(t *testing.T) {
	for flags, fragments := range map[string][]string{
		"--hz 0":                  {"--hz 0", "1 to 10000"},
		"--max-frame -1s":         {"--max-frame -1s", "want a duration from", "or off"},
		"--max-frame 250":         {"--max-frame 250", "no unit", "want a duration from"},
		"--bodies 1e12":           {"--bodies 1e12", "2000000"},
		"--speed NaN":             {"--speed NaN", "0.01 to 100"},
		"--preset nope":           {"--preset nope", "default, frame-clamp, accum-clamp, unguarded"},
		"--preset godott":         {"nearest is godot"},
		"--fps 0":                 {"--fps 0", "want a number from"},
		"--max-steps 1.5":         {"--max-steps 1.5", "whole number"},
		"--stall 61s":             {"--stall 61s", "60s"},
		"--frames 17,x":           {"--frames", "frame 2, x,"},
		"--hz 60 --step 10ms":     {"--hz 60", "--step 10ms", "one or the other"},
		"--frames 17 --capture a": {"--frames 17", "--capture a"},
		"--stream game":           {"--stream game", "--capture"},
		"--csv - --json":          {"--csv -", "--json"},
		"--capture no-such.csv":   {"no-such.csv"},
		"--maxframe 1s":           {"--maxframe", "nearest is --max-frame"},
		"--size 640x480":          {"--size", "does not apply to stepsim run"},
		"--hz":                    {"--hz", "needs an argument"},
		"--vsync false":           {"--vsync=false"},
	} {
		wantRefusal(t, "run "+flags, fragments...)
	}
}

func TestMessagesCannotMoveTheCursor(t *testing.T) {
	const escape = "\x1b[2J"
	for _, line := range []string{"run --hz ", "run --preset ", "run --capture ", "run --config ", "run --", "run -", "run ", "compare ", "inspect ", ""} {
		if got := invoke(t.Context(), line+escape); got.code != 2 || strings.Contains(got.stderr, "\x1b") {
			t.Errorf("%s: exit %d, %q", line, got.code, got.stderr)
		}
	}
}

func TestACSVFileHasTheRowsAndFeedsAnotherRun(t *testing.T) {
	const line = "run --jitter 30ms --stall 1s --duration 3s"
	path := filepath.Join(t.TempDir(), "frames.csv")
	first := decoded[rig.Sums](t, line, "--csv", path)
	if text, err := os.ReadFile(path); err != nil || string(text) != printed(t, line+" --csv -") {
		t.Errorf("the file differs from standard output, error %v", err)
	}
	if again := decoded[rig.Sums](t, "run", "--capture", path); again != first {
		t.Errorf("its own frames gave %+v, want %+v", again, first)
	}
}

func TestAnInterruptedCommandFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, command := range []string{"run", "compare", "advise"} {
		if got := invoke(ctx, command+" --duration 1000h"); got.code != 1 || got.stderr != "stepsim: interrupted\n" {
			t.Errorf("%s: %+v, want exit 1", command, got)
		}
	}
}

func TestEveryCommandHasHelpWithExamples(t *testing.T) {
	for _, command := range rootCommand().Commands() {
		wantIn(t, printed(t, "--help"), command.Name())
		wantIn(t, printed(t, command.Name()+" --help"), "Examples: stepsim ")
	}
	wantIn(t, printed(t, "--version"), "stepsim version")
	wantRefusal(t, "frobnicate", "frobnicate")
}
