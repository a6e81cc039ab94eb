package main

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
)

// summaryRows is a result as people read it. It leads with the whole run, since
// the state at the end depends on when the run happened to stop.
func summaryRows(result study.Result) [][]string {
	if result.StepsUnseen {
		return [][]string{
			{"Frames", fmt.Sprintf("%d in %s: %s", result.Frames, phrase.Ms(result.RealMs), frameTimes(result))},
			{"Update", "at most " + phrase.Ms(result.SteppingMs) + " in a frame"},
			{"Steps", "unknown, and so are speed and dropped time: the game told only its frame times"},
		}
	}
	steps := fmt.Sprintf("%d, at most %d in a frame", result.Steps, result.MostSteps)
	if result.UnevenFrames > 0 {
		steps += ", and " + phrase.Count(int(result.UnevenFrames), "frame") + " with one too many or too few"
	}
	simulated := phrase.Ms(result.SimulatedMs) + ", with " + phrase.Ms(result.AccumulatorMs) + " left in the accumulator"
	rows := [][]string{
		{"Whole run", fmt.Sprintf("%s: %s speed and %s dropped, in %s of real time",
			phrase.Worst(result.WorstVerdict), phrase.Percent(result.EffectiveSpeed), phrase.Ms(result.DroppedMs), phrase.Ms(result.RealMs))},
		{"At the end", result.Status},
		{"Frames", fmt.Sprintf("%d: %s", result.Frames, frameTimes(result))},
		{"Steps", steps},
		{"Simulated", simulated},
		{"Dropped", phrase.Ms(result.DroppedMs)},
	}
	if phrase.Ms(math.Abs(result.AdjustedMs)) != phrase.Ms(0) { // a game's rounding may be too small to show
		rows = append(rows, []string{"Adjusted", phrase.Ms(result.AdjustedMs) + ", by speed, snap, smoothing or rounding"})
	}
	return rows
}

func frameTimes(result study.Result) string {
	return fmt.Sprintf("median %s, 99th percentile %s, the longest %s",
		phrase.Ms(result.MedianFrameMs), phrase.Ms(result.P99FrameMs), phrase.Ms(result.LongestFrameMs))
}

// printFindings leads a command's output, and prints nothing if there are none.
func printFindings(w io.Writer, found []findings.Finding) error {
	for _, f := range found {
		text := wrap(f.Text, proseWidth-2) + "\n" + wrap("Fix: "+f.Fix, proseWidth-2)
		if err := printProse(w, "Finding: "+f.ID+"\n  "+strings.ReplaceAll(text, "\n", "\n  ")+"\n"); err != nil {
			return err
		}
	}
	return nil
}
