package history_test

import (
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// A game would write to a file, for stepsim to read. This prints the first six
// columns.
func ExampleCSV() {
	clock, err := loop.New(loop.Default())
	if err != nil {
		log.Fatal(err)
	}
	var file strings.Builder
	frames := history.NewCSV(&file)
	for _, now := range []time.Duration{10, 20, 520} {
		frame := clock.Advance(now * time.Millisecond)
		_ = frames.Write(history.Record{Frame: frame, Config: clock.Config()}) // Flush reports any error
	}
	if err := frames.Flush(); err != nil {
		log.Fatal(err)
	}

	for row := range strings.Lines(file.String()) {
		fmt.Println(strings.Join(strings.Split(row, ",")[:6], ","))
	}
	// Output:
	// frame,real_ms,steps,accumulator_ms,alpha,dropped_ms
	// 1,10.000000,0,10.000000,0.600000,0.000000
	// 2,10.000000,1,3.333334,0.200000,0.000000
	// 3,500.000000,8,116.666672,1.000000,253.333334
}

// Steps of 16.7 ms cost first 5 ms each, then 20 ms, then 5 ms again.
func ExampleHistory_Diagnose() {
	clock, err := loop.New(loop.Default())
	if err != nil {
		log.Fatal(err)
	}
	recent := history.New(600)

	var now time.Duration
	for _, cost := range []time.Duration{5, 20, 5} {
		for range 120 {
			frame := clock.Advance(now)
			stepping := time.Duration(frame.Steps) * cost * time.Millisecond
			recent.Add(history.Record{Frame: frame, Config: clock.Config(), StepCost: stepping})
			now += max(stepping, loop.Hz(60))
		}
		fmt.Println(recent.Diagnose())
	}
	// Output:
	// Keeping up
	// Guard holding at 83% speed: the step cap and MAX_ACCUM
	// Keeping up
}
