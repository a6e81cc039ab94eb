package history_test

import (
	"encoding/csv"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

func written(t *testing.T, records ...history.Record) string {
	t.Helper()
	var text strings.Builder
	out := history.NewCSV(&text)
	for _, r := range records {
		if err := out.Write(r); err != nil {
			t.Fatal(err)
		}
	}
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestTheCSVKeepsItsColumns(t *testing.T) {
	const header = "frame,real_ms,steps,accumulator_ms,alpha,dropped_ms,time_ms,step_ms,backlog,capped,adjusted_ms," +
		"max_frame_ms,max_accum_ms,max_steps,step_cost_ms,stall_ms,edited,animation_error_ms,mark\n"
	if got := written(t); got != header {
		t.Errorf("with no frames: %q, want only the header", got)
	}

	got := written(t, history.Record{
		Frame: loop.Frame{
			Real: 1004 * ms, Steps: 8, Step: 10 * ms, Alpha: 0.25, Accumulator: 2*ms + 5, Backlog: 7, Capped: true,
			Dropped: loop.Dropped{MaxFrame: ms, MaxAccum: 2 * ms, MaxSteps: 4 * ms, CutShort: 8 * ms}, Adjusted: loop.Adjusted{Snap: -50},
		},
		Config:   loop.Config{Step: 10 * ms, MaxFrame: 250 * ms, MaxAccum: 300 * ms, MaxSteps: 9},
		StepCost: 16 * ms, Stall: 500 * ms, Edited: true, AnimationError: -1500 * time.Microsecond,
	}, history.Record{Frame: loop.Frame{Real: 1}})
	want := header +
		"1,1004.000000,8,2.000005,0.250000,15.000000,1004.000000,10.000000,7,1,-0.000050,250.000000,300.000000,9,16.000000,500.000000,1,-1.500000,\n" +
		"2,0.000001,0,0.000000,0.000000,0.000000,1004.000001,0.000000,0,0,0.000000,0.000000,0.000000,0,0.000000,0.000000,0,0.000000,\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestTheCSVsTimesAreExact(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	records := make([]history.Record, 2000)
	for i := range records {
		records[i].Adjusted.Speed = time.Duration(int64(r.Uint64()) >> r.IntN(64))
	}
	rows, err := csv.NewReader(strings.NewReader(written(t, records...))).ReadAll()
	if err != nil || len(rows) != len(records)+1 {
		t.Fatalf("%d rows, error %v", len(rows), err)
	}
	const adjusted = 10
	for i, row := range rows[1:] {
		if got, err := time.ParseDuration(row[adjusted] + "ms"); err != nil || got != records[i].Adjusted.Speed {
			t.Fatalf("%d ns was written as %s", records[i].Adjusted.Speed, row[adjusted])
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAFailedWriteIsStillReportedByFlush(t *testing.T) {
	for _, rows := range []int{0, 1000} {
		out := history.NewCSV(fullDisk{})
		for range rows {
			_ = out.Write(history.Record{})
		}
		if err := out.Flush(); !errors.Is(err, errFull) {
			t.Errorf("after %d rows Flush gave %v, want %v", rows, err, errFull)
		}
	}
}
