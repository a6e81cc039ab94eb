package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/report/plot"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
	"github.com/stepscope/stepscope/loop/history"
)

const listedEpisodes = 10

// loggedLoop is what a log says of the loop that wrote it.
type loggedLoop struct {
	log          *capture.Log
	result       study.Result
	model        model.Model
	episodeCount int
	episodes     []study.Episode // the worst: longest frame first, then earliest
}

// reviewLog goes through a log's frames, and adds them to a picture's series.
func reviewLog(log *capture.Log, median time.Duration, series *plot.Series) *loggedLoop {
	l := &loggedLoop{log: log, model: model.OfLog(log)}
	frames := history.New(rig.VerdictFrames)
	var meter study.Meter
	measured := func(yield func(history.Record) bool) {
		for r := range l.model.Explain(log.Records()) {
			r = frames.Add(r)
			series.Add(r)
			if meter.Add(&r); !yield(r) {
				return
			}
		}
	}
	for e := range study.Episodes(measured, median) {
		l.episodeCount++
		l.episodes = append(l.episodes, e)
		slices.SortStableFunc(l.episodes, func(a, b study.Episode) int { return cmp.Compare(b.Longest.Length, a.Longest.Length) })
		l.episodes = l.episodes[:min(len(l.episodes), listedEpisodes)]
	}
	l.result = meter.Result(rig.Measure(frames), l.model.Inform(findings.Loop{CostsUnseen: !log.HasStepCosts()}))
	return l
}

// addTo lists each episode as one hitch, its longest frame.
func (l *loggedLoop) addTo(in *inspection) {
	in.Model = &l.model
	in.Loop, in.EpisodeCount, in.Hitches = &l.result, &l.episodeCount, in.Hitches[:0]
	for _, e := range l.episodes {
		in.Hitches = append(in.Hitches, hitchSummary{e.Longest.Frame, rig.Ms(e.Longest.At), rig.Ms(e.Longest.Length), &episodeSummary{
			e.First, e.Frames, rig.Ms(e.At), rig.Ms(e.Length), e.MostSteps, rig.Ms(e.Dropped), rig.Ms(e.StepCost),
		}})
	}
}

func (l *loggedLoop) rows() [][]string {
	summary := slices.DeleteFunc(summaryRows(l.result), func(row []string) bool { return row[0] == "Frames" }) // inspect has its own
	return append(modelRows(l.model), summary...)
}

// modelRows names a game's loop, in a summary of two columns.
func modelRows(m model.Model) [][]string {
	const labels = 16 // the width of the first column, and its margins
	rows := [][]string{{"Its loop:", wrap(m.Account(), proseWidth-labels)}}
	if m.Fits() {
		rows = append(rows, []string{"As flags", strings.Join(m.Flags(), " ")})
	}
	return rows
}

func (l *loggedLoop) episodeTable() (header []string, rows [][]string) {
	header = []string{"Worst episodes", "Longest", "At", "Lasted", "Most steps", "Dropped", "Spent in steps"}
	if !l.log.HasStepCosts() {
		header = header[:len(header)-1]
	}
	for _, e := range l.episodes {
		frames := "frame " + strconv.FormatInt(e.First, 10)
		if e.Frames > 1 {
			frames = fmt.Sprintf("frames %d to %d", e.First, e.First+e.Frames-1)
		}
		rows = append(rows, []string{
			frames, phrase.Time(e.Longest.Length), fmt.Sprintf("%.3f s", e.At.Seconds()), phrase.Time(e.Length),
			strconv.Itoa(e.MostSteps), phrase.Time(e.Dropped), fmt.Sprintf("%.0f%%", 100*float64(e.StepCost)/float64(e.Length)),
		}[:len(header)])
	}
	return header, rows
}
