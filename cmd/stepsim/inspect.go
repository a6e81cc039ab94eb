package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// playedFrames of a capture are plenty to show how fine its clock is.
const playedFrames = 100_000

func inspectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inspect FILE",
		Short: "Read a frame-time capture and summarise it",
		Long: "Summarise a capture from PresentMon, OCAT, CapFrameX, FrameView, MangoHud, Fraps, Unreal or\n" +
			"Stepscope, or a plain list of milliseconds. The format is told from the content. For a log, which\n" +
			"has steps too, also say what its loop did.",
		Example: `  stepsim inspect game.csv
  stepsim inspect game.csv --stream game.exe --json
  stepsim inspect log.csv --plot log.png`,
	}
	flags := settings.Bind(cmd.Flags(), settings.Headless(), "capture", "stream", "json", "plot")
	cmd.Flags().Lookup("capture").Hidden = true // for those who bring it from the other commands

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch flagged := cmd.Flags().Changed("capture"); {
		case len(args) == 0 && flagged:
		case len(args) != 1 || flagged || args[0] == "":
			return fmt.Errorf("want one capture file, as in: %s game.csv", cmd.CommandPath())
		default:
			if err := cmd.Flags().Set("capture", args[0]); err != nil {
				return err
			}
		}
		o, err := flags.Options()
		if err != nil {
			return err
		}
		return runInspect(cmd, o)
	}
	return cmd
}

func runInspect(cmd *cobra.Command, o settings.Options) error {
	picture, err := openPicture(cmd, o)
	if err != nil {
		return err
	}
	frames, err := reading(cmd, func(progress source.Progress) (source.Frames, error) { return source.Read(o, progress) })
	if err != nil {
		return err
	}
	file, stream := frames.Capture, frames.Stream
	summary, series := capture.Summarize(stream.Frames), picture.Series("")
	var logged *loggedLoop
	var result rig.Sums
	var found []findings.Finding
	if stream.Log != nil {
		picture.SetSource("Log " + o.Capture)
		logged = reviewLog(stream.Log, summary.P50, series)
		result, found = logged.result.Sums, logged.result.Findings
	} else {
		for _, frame := range stream.Frames {
			series.Add(history.Record{Frame: loop.Frame{Real: frame}})
		}
		if found, err = captureFindings(cmd.Context(), stream.Frames, summary.P50); err != nil {
			return err
		}
	}

	if o.JSON {
		err = cli.PrintJSON(cmd.OutOrStdout(), inspect(file, stream, summary, logged, found))
	} else {
		err = cmp.Or(printFindings(cmd.OutOrStdout(), found), printInspection(cmd.OutOrStdout(), file, stream, summary, logged))
	}
	return cmp.Or(cli.Failed(picture.Save(result)), err)
}

// captureFindings plays frames that have no steps through the default loop. Only
// a coarse clock is the frames' own fault, rather than that loop's.
func captureFindings(ctx context.Context, frames []time.Duration, median time.Duration) ([]findings.Finding, error) {
	if median%time.Millisecond != 0 {
		return []findings.Finding{}, nil
	}
	row, err := compare.Measure(ctx, compare.Candidate{Settings: rig.Defaults()}, rig.Plan{Frames: frames[:min(len(frames), playedFrames)]}, nil)
	return slices.DeleteFunc(row.Findings, func(f findings.Finding) bool { return f.ID != findings.CoarseClock }), err
}

func printInspection(w io.Writer, file *capture.Capture, stream *capture.Stream, s capture.Summary, logged *loggedLoop) error {
	type section struct {
		header []string
		rows   [][]string
	}
	hitches := fmt.Sprintf("%d over %s, which is 1.5 times the median", s.HitchCount, phrase.Time(s.HitchOver))
	if logged != nil && s.HitchCount > 0 {
		hitches += ", in " + phrase.Count(logged.episodeCount, "episode")
	}
	overview := [][]string{
		{"Format", file.Format},
		{"Stream", stream.Name()},
		{"Frames", fmt.Sprintf("%d in %s", s.Count, phrase.Time(s.Total))},
		{"Mean", withRate(s.Mean)},
		{"1% low", withRate(s.Low1) + ", the mean of the worst 1% of frames"},
		{"Hitches", hitches},
	}
	if logged == nil || !stream.Log.HasStepCosts() {
		overview = append(overview, []string{"Step costs", "none, so the frames cannot be taken apart into steps and other work"})
	}
	if logged != nil {
		overview = append(overview, logged.rows()...)
	}
	sections := []section{{nil, overview}}
	sections = append(sections, []section{
		{[]string{"Percentile", "Least", "50", "90", "95", "99", "99.9", "Most"}, [][]string{
			{"Frame time", phrase.Time(s.Min), phrase.Time(s.P50), phrase.Time(s.P90), phrase.Time(s.P95), phrase.Time(s.P99), phrase.Time(s.P999), phrase.Time(s.Max)},
		}},
		{[]string{"Frame time, ms", "Frames", ""}, histogramRows(s.Histogram)},
	}...)
	switch {
	case s.HitchCount == 0:
	case logged != nil:
		header, rows := logged.episodeTable()
		sections = append(sections, section{header, rows})
	default:
		sections = append(sections, section{[]string{"Worst hitches", "Length", "At"}, hitchRows(s.Hitches)})
	}
	if len(file.Streams) > 1 {
		sections = append(sections, section{[]string{"Stream", "Process", "Frames", "Time", ""}, streamRows(file, stream)})
	}

	for i, section := range sections {
		if i > 0 {
			if err := printProse(w, ""); err != nil {
				return err
			}
		}
		if err := cli.PrintTable(w, section.header, section.rows); err != nil {
			return err
		}
	}
	return nil
}

// histogramRows gives even one frame a mark, since the rare frames are the interesting ones.
func histogramRows(bins []capture.Bin) (rows [][]string) {
	const width = 50
	eighths := []rune("▏▎▍▌▋▊▉")
	tallest := slices.MaxFunc(bins, func(a, b capture.Bin) int { return cmp.Compare(a.Count, b.Count) }).Count
	for _, bin := range bins {
		length := int((int64(bin.Count)*width*8 + int64(tallest) - 1) / int64(tallest))
		bar := strings.Repeat("█", length/8)
		if length%8 > 0 {
			bar += string(eighths[length%8-1])
		}
		span := strconv.FormatFloat(rig.Ms(bin.From), 'f', -1, 64) + " to " + strconv.FormatFloat(rig.Ms(bin.To), 'f', -1, 64)
		rows = append(rows, []string{span, strconv.Itoa(bin.Count), bar})
	}
	return rows
}

func hitchRows(hitches []history.Hitch) (rows [][]string) {
	for _, hitch := range hitches {
		rows = append(rows, []string{"frame " + strconv.FormatInt(hitch.Frame, 10), phrase.Time(hitch.Length), fmt.Sprintf("%.3f s", hitch.At.Seconds())})
	}
	return rows
}

func streamRows(file *capture.Capture, stream *capture.Stream) (rows [][]string) {
	for _, s := range summarizeStreams(file.Streams) {
		var process, mark string
		if s.ProcessID != 0 {
			process = strconv.Itoa(s.ProcessID)
		}
		if s.Name == stream.Name() {
			mark = "shown above; --stream picks another"
		}
		rows = append(rows, []string{s.Name, process, strconv.Itoa(s.Frames), phrase.Ms(s.TotalMs), mark})
	}
	return rows
}

func withRate(frame time.Duration) string {
	if frame == 0 {
		return phrase.Time(frame)
	}
	return fmt.Sprintf("%s (%.1f fps)", phrase.Time(frame), 1/frame.Seconds())
}
