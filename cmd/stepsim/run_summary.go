package main

import (
	"fmt"
	"math"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

// summaryRows is a result as people read it. It leads with the whole run, since
// the state at the end depends on when the run happened to stop.
func summaryRows(result rig.Result) [][]string {
	rows := [][]string{
		{"Whole run", fmt.Sprintf("At worst %s: %s speed and %s dropped, in %s of real time",
			result.WorstVerdict, phrase.Percent(result.EffectiveSpeed), phrase.Ms(result.DroppedMs), phrase.Ms(result.RealMs))},
		{"At the end", result.Status},
		{"Frames", fmt.Sprintf("%d, the longest %s", result.Frames, phrase.Ms(result.LongestFrameMs))},
		{"Steps", fmt.Sprintf("%d, at most %d in a frame", result.Steps, result.MostSteps)},
		{"Simulated", phrase.Ms(result.SimulatedMs)},
		{"Dropped", phrase.Ms(result.DroppedMs)},
	}
	if phrase.Ms(math.Abs(result.AdjustedMs)) != phrase.Ms(0) { // a game's rounding may be too small to show
		rows = append(rows, []string{"Adjusted", phrase.Ms(result.AdjustedMs) + ", by speed, snap, smoothing or rounding"})
	}
	return append(rows, []string{"Accumulator", phrase.Ms(result.AccumulatorMs)})
}

func lastFrameRow(last history.Record) []string {
	return []string{"Last frame", phrase.Time(last.Real) + ", with " + phrase.Count(last.Steps, "step")}
}
