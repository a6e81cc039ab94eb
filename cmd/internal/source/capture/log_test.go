package capture

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// play runs a clock through uneven frames and hitches, and returns what it did
// and the log of that. If set, before is called ahead of each frame.
func play(t testing.TB, config loop.Config, frames int, before func(frame int, clock *loop.Clock)) ([]history.Record, string) {
	t.Helper()
	clock, err := loop.New(config)
	if err != nil {
		t.Fatal(err)
	}
	var (
		random, kept = rand.New(rand.NewPCG(5, 6)), history.New(frames)
		text         strings.Builder
		out          = history.NewCSV(&text)
		now          time.Duration
	)
	for i := range frames {
		if before != nil {
			before(i, clock)
		}
		if now += 16*ms + time.Duration(random.IntN(1_400_000)); i%50 == 20 {
			now += 1004 * ms
		}
		r := history.Record{Frame: clock.Advance(now), Config: clock.Config(), AnimationError: -time.Duration(i)}
		r.StepCost, r.Stall = time.Duration(r.Steps)*time.Duration(3_000_000+random.IntN(500_000)), time.Duration(i%2)*ms
		r.Edited = i > 0 && r.Config != kept.At(i-1).Config
		if err := out.Write(kept.Add(r)); err != nil {
			t.Fatal(err)
		}
	}
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	return kept.AppendFrom(nil, 0), text.String()
}

func checkLog(t *testing.T, text string, want []history.Record) *Log {
	t.Helper()
	c := mustRead(t, text)
	log := c.Streams[0].Log
	if log == nil || log.Len() != len(want) || len(c.Warnings) > 0 {
		t.Fatalf("got a log of %v, %v and warnings %q", log, c.Streams[0].LogErr, c.Warnings)
	}
	for i, got := range slices.Collect(log.Records()) {
		if math.Abs(got.Alpha-want[i].Alpha) < 1e-6 {
			got.Alpha = want[i].Alpha
		}
		if got.Config.Overflow = want[i].Config.Overflow; got != want[i] {
			t.Fatalf("\n got %+v\nwant %+v", got, want[i])
		}
	}
	return log
}

func lastConfig(log *Log) (c loop.Config) {
	for r := range log.Records() {
		c = r.Config
	}
	return c
}

func TestALogGivesBackItsLoopsRecords(t *testing.T) {
	for _, config := range []loop.Config{
		loop.Default(),
		{Step: loop.Hz(120), Speed: 1},
		{Step: loop.Hz(30), MaxFrame: 100 * ms, Speed: 1},
		{Step: 10 * ms, MaxSteps: 3, Overflow: loop.Drop, Speed: 1},
		{Step: 10 * ms, MaxFrame: 250 * ms, MaxAccum: 300 * ms, MaxSteps: 8, Speed: 2},
		{Step: 10 * ms, MaxFrame: 250 * ms, Speed: 0.125},
		{Step: 10 * ms, Speed: 0.99},
		{Step: loop.Hz(60), MaxFrame: 250 * ms, Speed: 1, Snap: 59.94},
	} {
		want, text := play(t, config, 200, nil)
		if log := checkLog(t, text, want); !log.HasStepCosts() {
			t.Errorf("%+v: no step costs", config)
		}
	}
}

func TestALogFollowsEditsAndPauses(t *testing.T) {
	later := loop.Config{Step: 10 * ms, MaxSteps: 2, Overflow: loop.Drop, Speed: 0.5}
	want, text := play(t, loop.Default(), 300, func(frame int, clock *loop.Clock) {
		switch frame {
		case 30, 40:
			clock.SetPaused(frame == 30)
		case 100:
			_ = clock.Configure(later)
		}
	})
	checkLog(t, text, want)
}

func TestALogSurvivesASpreadsheet(t *testing.T) {
	want, text := play(t, loop.Default(), 60, nil)
	for name, save := range tableSavings {
		t.Run(name, func(t *testing.T) { checkLog(t, save(text), want) })
	}
	checkLog(t, quoteAll(strings.NewReplacer(".000000", "", ",0,0.000000,250", ",FALSE,0,250").Replace(text)), want)
	checkLog(t, eachRow(func(cells []string) []string { slices.Reverse(cells); return cells })(text), want)
}

func TestALogOfTheFirstColumnsHasItsStep(t *testing.T) {
	firstSix := eachRow(func(cells []string) []string { return cells[:6] })
	want, text := play(t, loop.Config{Step: loop.Hz(30), MaxFrame: 250 * ms, Speed: 1}, 100, nil)
	log := mustRead(t, firstSix(text)).Streams[0].Log
	if log.HasStepCosts() || lastConfig(log) != (loop.Config{Step: loop.Hz(30), Speed: 1}) {
		t.Errorf("got %+v", lastConfig(log))
	}
	for got := range log.Records() {
		if w := want[got.Number-1]; got.Steps != w.Steps || got.Step != w.Step || got.Dropped.Other != w.Dropped.MaxFrame || got.Adjusted != w.Adjusted {
			t.Fatalf("\n got %+v\nwant %+v", got, w)
		}
	}

	_, text = play(t, loop.Config{Step: loop.Hz(60), Speed: 0.6}, 100, nil)
	if s := mustRead(t, firstSix(text)).Streams[0]; s.Log != nil || !strings.Contains(s.LogErr.Error(), "no step_ms column") {
		t.Errorf("a step that the columns hide gave %v", s.LogErr)
	}
}

const shortLog = "frame,real_ms,steps,accumulator_ms,alpha,dropped_ms,step_ms,step_cost_ms\n1,17,1,7,0.7,0,10,2.5\n"

func TestABadCellCostsTheLogButNotTheFrames(t *testing.T) {
	for row, want := range map[string]string{
		"2,17,x,4,0.4,0,10,2":                     `line 3: steps is "x"; want a whole number`,
		"2,17,1.5,4,0.4,0,10,2":                   `steps is "1.5"`,
		"2,17,-2,4,0.4,0,10,2":                    `steps is "-2"`,
		"2,17,2,4,0.4,0,10,":                      `step_cost_ms is ""`,
		"2,17,2,4,0.4,0,10,#REF!":                 `step_cost_ms is "#REF!"`,
		"2,17,2,4,0.4,-1,10,2":                    `dropped_ms is "-1"; want milliseconds, 0 or more`,
		`2,17,2,4,0.4,0,10,"2,5"`:                 `step_cost_ms is "2,5"`,
		"2,17,2,4,0.4,0,0,2":                      "step_ms is 0",
		"2,17,1e12,4,0.4,0,10,2":                  "36 years",
		"3,9,0,7,0.7,0,10,0\n2,17,2,4,0.4,0,10,2": "frame 2 follows frame 3",
	} {
		c := mustRead(t, shortLog+row+"\n")
		s := c.Streams[0]
		if s.Log != nil || s.Frames[len(s.Frames)-1] != 17*ms || len(c.Warnings) > 0 || !strings.Contains(s.LogErr.Error(), want) {
			t.Errorf("%s: got %v and %q, want %s", row, s.LogErr, c.Warnings, want)
		}
	}
}

func TestOnlyAFileWithStepsHasALog(t *testing.T) {
	if s := mustRead(t, "frame,real_ms\n1,16\n").Streams[0]; s.Log != nil || s.LogErr != nil {
		t.Errorf("got %v, %v", s.Log, s.LogErr)
	}
	if s := mustRead(t, "real_ms,steps\n16,1\n").Streams[0]; s.Log != nil || s.LogErr == nil {
		t.Errorf("got %v, %v", s.Log, s.LogErr)
	}
	if log := mustRead(t, shortLog+"2,17,2,4,0.4,0,10,").Streams[0].Log; log == nil || log.Len() != 2 {
		t.Errorf("a log cut in its last cell gave %v", log)
	}
}

func TestAVariableTimestepIsRecognised(t *testing.T) {
	log := mustRead(t, "real_ms,steps,accumulator_ms,alpha,dropped_ms,step_ms\n17,1,0,1,0,17\n9,1,0,1,0,9\n30,1,0,1,0,30\n").Streams[0].Log
	if records := slices.Collect(log.Records()); lastConfig(log).Step != loop.Default().Step || records[1].Step != 9*ms {
		t.Errorf("got %+v", records)
	}
}

func TestALogTakesAFewBytesAFrame(t *testing.T) {
	_, text := play(t, loop.Default(), 5000, nil)
	log, size := mustRead(t, text).Streams[0].Log, 0
	for _, b := range log.blocks {
		size += cap(b.packed)
	}
	if size > 30*log.Len() || len(log.spans) != 1 {
		t.Errorf("%d bytes in %d spans for %d frames", size, len(log.spans), log.Len())
	}
}

func TestALogCanBeReadFromAnyFrame(t *testing.T) {
	want, text := play(t, loop.Config{Step: 10 * ms, Speed: 1}, 5*blockRows, func(frame int, clock *loop.Clock) {
		switch frame {
		case blockRows - 3, 2*blockRows + 2:
			clock.SetPaused(frame < blockRows)
		case 2*blockRows - 1, 2 * blockRows: // either side of a block's edge
			clock.SingleStep()
		case 3 * blockRows, 3*blockRows + 9:
			_ = clock.Configure(loop.Config{Step: time.Duration(frame) * ms / 10, Speed: 1})
		}
	})
	log := mustRead(t, text).Streams[0].Log
	all := slices.Collect(log.Records())
	if !slices.EqualFunc(all, want, func(a, b history.Record) bool {
		return a.Adjusted == b.Adjusted && a.Config == b.Config && a.Time == b.Time
	}) {
		t.Error("the records are not those that were written")
	}
	for skip := range len(all) + 1 {
		if !slices.Equal(slices.Collect(log.RecordsAfter(skip)), all[skip:]) {
			t.Fatalf("the records after %d differ", skip)
		}
	}
}

func TestAWatchedGamesSpeedShowsThroughItsRounding(t *testing.T) {
	text := "real_ms,steps,accumulator_ms,dropped_ms,step_ms,adjusted_ms\n20,1,9.4,0,10,0.600004\n40,4,8.2,0,10,1.200003\n"
	if got := lastConfig(mustRead(t, text).Streams[0].Log); got.Speed != 0.97 {
		t.Errorf("got %+v", got)
	}
}

func TestTimeThatAGameAddsIsNoSpeedOrSnap(t *testing.T) {
	for name, rows := range map[string]string{
		"a head start":               "1,0,1.2,0,10,-0.2\n" + strings.Repeat("10,1,1.2,0,10,0\n", 20),
		"one nudge":                  "10,1,0,0,10,0\n9.9,1,0,0,10,-0.1\n10,1,0,0,10,0\n",
		"rounding, on a whole clock": "11,1,1,0,10,0\n" + strings.Repeat("10.000001,1,1,0,10,0.000001\n", 5),
		"a clamp, just reached":      strings.Repeat("100.02,10,0,0,10,0.02\n100.04,10,0,0,10,0.04\n", 3),
		"one step a frame, in time":  strings.Repeat("10.02,1,0,0,10,0.02\n9.98,1,0,0,10,-0.02\n10.3,1,0,0.3,10,0\n", 3),
		"an accumulator given as 0":  strings.Repeat("8,0,0,8,10,0\n8,1,0,0,10,-2\n", 3) + "8,0,0,8,10,0\n",
		"one step in every frame":    strings.Repeat("4,1,0,0,10,-6\n", 5),
	} {
		log := mustRead(t, "real_ms,steps,accumulator_ms,dropped_ms,step_ms,adjusted_ms\n"+rows).Streams[0].Log
		if got := lastConfig(log); got.Speed != 1 || got.Snap != 0 {
			t.Errorf("%s: %+v", name, got)
		}
	}
}
