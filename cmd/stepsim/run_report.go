package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/report/output"
	"github.com/stepscope/stepscope/cmd/internal/report/plot"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/expect"
	"github.com/stepscope/stepscope/loop/history"
)

// report is all that comes of one run, whether simulated or an attached game's:
// its files, its picture, its summary and its exit code.
type report struct {
	cmd      *cobra.Command
	options  settings.Options
	expected expect.List
	files    *output.Files
	picture  *plot.Picture
	series   *plot.Series
}

// openReport refuses, before the run, whatever could not be done after it. Only
// --record needs the rig, which may otherwise be nil.
func openReport(cmd *cobra.Command, o settings.Options, r *rig.Rig) (rep *report, err error) {
	rep = &report{cmd: cmd, options: o}
	if rep.expected, err = expect.Parse(o.Expect); err != nil {
		return nil, err
	}
	if rep.picture, err = openPicture(cmd, o); err != nil {
		return nil, err
	}
	rep.series = rep.picture.Series("")
	if rep.files, err = output.Open(o, r, cmd.OutOrStdout()); err != nil {
		return nil, err
	}
	return rep, nil
}

// openPicture is [plot.Open] at the terminal.
func openPicture(cmd *cobra.Command, o settings.Options, inputs ...string) (*plot.Picture, error) {
	picture, err := plot.Open(o, cmd.OutOrStdout(), inputs...)
	picture.SetRelease(cli.Release())
	return picture, err
}

// takesFrames reports whether any output is of single frames. A long run is a
// tenth faster for not handing them over.
func (rep *report) takesFrames() bool {
	o := &rep.options
	return cmp.Or(o.CSV, o.Trace, o.Record, o.Plot) != ""
}

// add takes the next frame. After an error the run should end, and finish says why.
func (rep *report) add(record history.Record) error {
	rep.series.Add(record)
	err := rep.files.Add(record)
	if output.ClosedPipe(err) && (len(rep.expected) > 0 || rep.picture != nil) {
		return nil // they are about the whole run, even if head has read enough of it
	}
	return err
}

// mark labels the end of the latest frame.
func (rep *report) mark(text string) {
	rep.series.Mark(text)
	rep.files.Mark(text)
}

// discard is finish for a run that never began.
func (rep *report) discard() { rep.files.Discard() }

// finish saves the files, prints the result and checks it. The summary ends
// with any more rows. A miss comes last, so that the picture is there to explain it.
func (rep *report) finish(result study.Result, more ...[]string) error {
	closed := rep.files.Close()
	if closed != nil && !output.ClosedPipe(closed) {
		return cli.Failed(closed)
	}
	saved := rep.picture.Save(result.Sums)

	var printed error
	switch out := rep.cmd.OutOrStdout(); {
	case rep.options.JSON:
		printed = cli.PrintResultJSON(out, result)
	case rep.options.CSV != "-":
		printed = cmp.Or(printFindings(out, result.Findings), cli.PrintTable(out, nil, append(summaryRows(result), more...)))
	}
	return cli.Failures(saved, printed, rep.expected.Check(result))
}
