package export

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/loop/history"
)

// sampleRun made the files in testdata.
const sampleRun = "--frames 17,17,1004,17,17 --step-cost 1ms --stall 5ms"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parseFlags(defaults settings.Options, args string) settings.Options {
	var set pflag.FlagSet
	flags := settings.Bind(&set, defaults, settings.In(settings.Clock, settings.World, settings.Drawing, settings.Load, settings.Frames, settings.End)...)
	must(0, set.Parse(strings.Fields(args)))
	return must(flags.Options())
}

func framesOf(args string) []history.Record {
	o := parseFlags(settings.Headless(), args)
	r := must(rig.NewVirtual(o.Settings, o.Plan))
	defer r.Close()
	r.Run(context.Background(), nil)
	return r.History.AppendFrom(nil, 0)
}

// traceEvent fails to decode unless times are whole and counters are numbers.
type traceEvent struct {
	Name, Ph string
	Ts       int64
	Dur      *int64
	Args     map[string]json.RawMessage
}

func (e traceEvent) arg(name string) (n float64) {
	must(0, json.Unmarshal(e.Args[name], &n))
	return n
}

func decodeTrace(text []byte) []traceEvent {
	var file struct{ TraceEvents []traceEvent }
	must(0, json.Unmarshal(text, &file))
	return slices.DeleteFunc(file.TraceEvents, func(e traceEvent) bool { return e.Ph == "M" })
}

func traceOf(records []history.Record) []traceEvent {
	var text bytes.Buffer
	must(0, WriteAll(NewTrace(&text), records, Notes{}))
	return decodeTrace(text.Bytes())
}

func TestFramesTileTheTraceAndHoldTheirSteps(t *testing.T) {
	for _, args := range []string{
		sampleRun,
		"--fps 144 --jitter 20ms --duration 2s",
		"--preset unguarded --step-cost 20ms --duration 30s",
		"--timestep variable --frames 0,0.0001,5",
	} {
		records := framesOf(args)
		var frame, steps int
		var frameEnd, stepEnd int64
		for _, e := range traceOf(records) {
			switch e.Name {
			case "frame":
				if e.Ts != frameEnd || e.Ts+*e.Dur != records[frame].Time.Microseconds() || steps != 0 {
					t.Fatalf("%s: frame %d is %+v, after %d missing steps", args, frame, e, steps)
				}
				frameEnd, stepEnd, steps = e.Ts+*e.Dur, e.Ts, records[frame].Steps
				frame++
			case "step", "steps":
				if e.Ts != stepEnd || e.Ts+*e.Dur > frameEnd {
					t.Fatalf("%s: %+v sticks out of frame %d", args, e, frame)
				}
				if stepEnd, steps = e.Ts+*e.Dur, steps-1; e.Name == "steps" {
					steps -= int(e.arg("steps")) - 1
				}
			case "alpha":
				if e.Ph != "C" || e.arg("value") != records[frame-1].Alpha {
					t.Fatalf("%s: frame %d has %+v", args, frame, e)
				}
			case "accumulator":
				if e.Ph != "C" || e.arg("ms") != rig.Ms(records[frame-1].Accumulator) {
					t.Fatalf("%s: frame %d has %+v", args, frame, e)
				}
			}
		}
		if frame != len(records) || steps != 0 {
			t.Errorf("%s: %d frames of %d, and %d steps missing", args, frame, len(records), steps)
		}
	}
}

func TestGuardsAndStallsAreInstants(t *testing.T) {
	var got []string
	for _, e := range traceOf(framesOf(sampleRun)) {
		if e.Ph == "i" {
			got = append(got, e.Name)
		}
		if e.Name == "MAX_FRAME" && e.arg("dropped_ms") != 1004-250 {
			t.Errorf("got %+v", e)
		}
	}
	if want := []string{"MAX_FRAME", "MAX_ACCUM", "step cap", "stall"}; !slices.Equal(got, want) {
		t.Errorf("got %q; want %q", got, want)
	}
}

func TestMillionsOfStepsAreOneSpan(t *testing.T) {
	events := traceOf(framesOf("--preset unguarded --hz 10000 --frames 3600000"))
	if len(events) != 4 || events[1].arg("steps") != 36e6 {
		t.Errorf("got %+v", events)
	}
}

func TestNoFramesAreAnEmptyTrace(t *testing.T) {
	if events := traceOf(nil); len(events) != 0 {
		t.Errorf("got %+v", events)
	}
}

func TestTheSampleTraceIsStillWhatWeWrite(t *testing.T) {
	got := traceOf(framesOf(sampleRun))
	for _, want := range decodeTrace(must(os.ReadFile("testdata/v1.trace.json"))) {
		if !slices.ContainsFunc(got, func(e traceEvent) bool {
			for key, value := range want.Args {
				if !bytes.Equal(e.Args[key], value) {
					return false
				}
			}
			return e.Name == want.Name && e.Ph == want.Ph && e.Ts == want.Ts
		}) {
			t.Errorf("%+v is gone", want)
		}
	}
}

func TestTheSampleCSVStillOpensAndItsColumnsStay(t *testing.T) {
	const path = "testdata/v1.csv"
	frames := must(must(capture.ReadFile(path, func(int64, int64) {})).Select("")).Frames
	if len(frames) != 5 || frames[2] != 1004*time.Millisecond {
		t.Errorf("read %v", frames)
	}
	var text strings.Builder
	must(0, WriteAll(NewCSV(&text), framesOf(sampleRun), Notes{}))
	got := strings.Fields(text.String())
	for i, want := range strings.Fields(string(must(os.ReadFile(path)))) {
		if !strings.HasPrefix(got[i]+",", want+",") {
			t.Errorf("line %d is %s; want it to start with %s", i+1, got[i], want)
		}
	}
}

var someSettings = []string{
	"",
	"--preset godot-default --jitter-fix 1.5 --delta-smoothing=false --hz 120",
	"--preset ebitengine --max-steps 2",
	"--preset unity --scene platformer --fps 144",
	"--preset bullet --step 1234567ns --max-frame 1500us --max-accum 2s --speed 0.25 --snap 59.94",
	"--hz 59.94 --timestep variable --latch=false --vsync=false --stall 1s --seed 18446744073709551615",
}

func TestTheCommandLineGivesTheSettingsBack(t *testing.T) {
	for command, defaults := range map[string]settings.Options{"stepscope": settings.Windowed(), "stepsim run": settings.Headless()} {
		for _, args := range someSettings {
			want := parseFlags(defaults, args).Settings
			if command != "stepscope" {
				want.Scene = ""
			}
			line := CommandLine(want)
			flags, found := strings.CutPrefix(line, command)
			if got := parseFlags(defaults, flags).Settings; !found || got != want {
				t.Errorf("%s gives %+v; want %+v", line, got, want)
			}
		}
	}
}
